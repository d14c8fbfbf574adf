import type { EditorView } from '@codemirror/view'
import type { Projection } from '@stockpot/core'
import { frontMatterEnd } from '@stockpot/core'
import type { VNode } from 'preact'
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { may } from '../../connection/session.ts'
import { toast } from '../../design/toasts.tsx'
import { useSettled } from '../../design/useSettled.ts'
import { Markdown } from '../../markdown/Markdown.tsx'
import { percentDecoded } from '../../markdown/nodes.ts'
import { findSection, headingKey } from '../../markdown/sections.ts'
import { WholeNote } from '../../markdown/WholeNote.tsx'
import { address } from '../../shell/router.ts'
import type { Editor } from '../Editor.ts'
import { syntaxOf } from '../text/highlighting.ts'
import { findBox, setBox } from '../text/tasks.ts'
import { excerptAt, LONGEST_PREVIEW } from './excerpt.ts'

/** Whether the preview is a tab of its own, in the place of the text. */
function useAlone({ dom }: EditorView): boolean {
  const [alone, setAlone] = useState(false)
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setAlone(!dom.offsetParent))
    observer.observe(dom)
    setAlone(dom.isConnected && !dom.offsetParent)
    return () => observer.disconnect()
  }, [dom])
  return alone
}

/** Beside the text it keeps pace: a short note scrolls with it, and a long one shows the part that is on screen. */
export function NotePreview({ editor, shown }: { editor: Editor; shown: Projection }): VNode {
  const { view, live, marked } = editor
  const isMarkdown = syntaxOf(live.path) === 'markdown'
  const whole = useAlone(view) && isMarkdown
  const long = !whole && shown.text.length > LONGEST_PREVIEW
  const root = useRef<HTMLDivElement>(null)
  const [top, setTop] = useState(0)
  useEffect(() => {
    if (whole) return undefined
    const { scrollDOM: text } = view
    const follow = (): void => {
      const pane = root.current?.parentElement
      if (long) setTop(view.lineBlockAtHeight(text.scrollTop).from)
      const share = long ? 0 : text.scrollTop / Math.max(1, text.scrollHeight - text.clientHeight)
      pane?.scrollTo({ top: share * (pane.scrollHeight - pane.clientHeight) })
    }
    follow()
    text.addEventListener('scroll', follow, { passive: true })
    return () => text.removeEventListener('scroll', follow)
  }, [view, long, whole])

  const settledTop = useSettled(top)
  const range = useMemo(
    () => (long ? excerptAt(shown.text, shown.toView(settledTop)) : { from: 0, to: shown.text.length }),
    [shown, settledTop, long],
  )
  // A reading that leaves the shown text as it was draws nothing, unless a box was clicked and may have to go back.
  const latest = useRef({ shown, clicks: 0 }).current
  latest.shown = shown
  const tick = useCallback(
    (at: number, done: boolean) => {
      latest.clicks++
      // The preview trails the keystrokes, so the box may have moved since.
      const [box] = latest.shown.toStored({ from: at, to: at + 1 })
      const found = box && findBox(marked.peek().text, box.from, view.state.doc.toString())
      const ticked = found !== undefined && setBox(view, found, done)
      const suggested = ticked && editor.mode.peek() === 'suggesting'
      if (suggested) toast('Suggested. The box changes once that is accepted.')
      else if (!ticked) toast('This box has a suggestion, or has just changed. See it in the text.')
      return ticked && !suggested
    },
    [latest.clicks],
  )
  // As a tab of its own it has no text to follow to the heading that a link names.
  const anchor = whole ? percentDecoded(address.value.hash.slice(1)) : ''
  const through = useMemo(() => (anchor ? findSection(shown.text, anchor)?.from : 0), [anchor])
  useEffect(() => {
    const key = headingKey(anchor.split('#').at(-1) ?? '')
    if (key) root.current?.querySelector(`[data-heading="${CSS.escape(key)}"]`)?.scrollIntoView()
  }, [address.value, whole])
  const note = { text: shown.text, path: live.path, onTick: may('recipes:suggest') ? tick : undefined }
  return (
    <div ref={root} class="stack">
      {long && <p class="small soft">This note is long, so the preview shows the part that you are at.</p>}
      {whole && <WholeNote {...note} through={through} />}
      {!whole && isMarkdown && <Markdown {...note} range={range} />}
      {!isMarkdown && (
        <p class="editor-plain">{shown.text.slice(Math.max(range.from, frontMatterEnd(shown.text)), range.to)}</p>
      )}
    </div>
  )
}
