import 'temml/dist/Temml-Local.css'
import './maths.css'
import { messageOf } from '@stockpot/core'
import temml from 'temml'

const LONGEST = 5000
/** A macro multiplies its text, so a formula that defines one gets fewer expansions the longer it is. */
const MOST_EXPANDED = 20_000

/** Draws MathML into `element`. Without `trust`, TeX can make no link, picture, class or style. */
export function drawMaths(element: HTMLElement, tex: string, displayMode: boolean): void {
  element.classList.remove('unrendered')
  element.removeAttribute('title')
  try {
    if (tex.length > LONGEST) throw new Error('This formula is too long to draw.')
    const defines = /\\(?:[gex]?def|[a-z]*command|let)\b/.test(tex)
    const maxExpand = defines ? Math.min(100, Math.ceil(MOST_EXPANDED / tex.length)) : 1000
    temml.render(tex, element, { displayMode, throwOnError: true, maxSize: [20, 200], maxExpand })
  } catch (error) {
    element.textContent = tex
    element.title = messageOf(error).trim()
    element.classList.add('unrendered')
  }
}
