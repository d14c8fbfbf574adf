import './colors.css'
import type { Range } from '@stockpot/core'
import { common, createLowlight } from 'lowlight'
import { type ComponentChild, h } from 'preact'

const lowlight = createLowlight(common)

/** The grammars are regular expressions, some of them quadratic, so longer code stays plain. */
const LONGEST = 10_000
const LONGEST_LINE = 400

type Token = ReturnType<typeof lowlight.highlight>['children'][number]

type Element = Extract<Token, { type: 'element' }>

const lookOf = ({ properties }: Element): string => [properties.className].flat().join(' ')

function tokensOf(code: string, language: string): Token[] | undefined {
  const bounded = code.length <= LONGEST && code.split('\n').every(({ length }) => length <= LONGEST_LINE)
  return bounded && lowlight.registered(language) ? lowlight.highlight(language, code).children : undefined
}

function spanOf(token: Token): ComponentChild {
  if (token.type !== 'element') return token.type === 'text' ? token.value : ''
  return h('span', { class: lookOf(token) }, token.children.map(spanOf))
}

export function colored(code: string, language: string): ComponentChild {
  try {
    return tokensOf(code, language)?.map(spanOf) ?? code
  } catch {
    // Brackets can nest deeper than the stack.
    return code
  }
}

/** For an editor: the stretches of the code that have a colour, each with its innermost class. */
export function colorRanges(code: string, language: string): (Range & { look: string })[] {
  let at = 0
  const rangesOf = (token: Token, look: string): (Range & { look: string })[] => {
    if (token.type === 'element') return token.children.flatMap((child) => rangesOf(child, lookOf(token)))
    const from = at
    if (token.type === 'text') at += token.value.length
    return look && from < at ? [{ from, to: at, look }] : []
  }
  try {
    return tokensOf(code, language)?.flatMap((token) => rangesOf(token, '')) ?? []
  } catch {
    return []
  }
}
