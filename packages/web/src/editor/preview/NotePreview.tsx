import type { Projection } from '@stockpot/core'
import { frontMatterEnd } from '@stockpot/core'
import type { VNode } from 'preact'
import { useCallback, useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { may } from '../../connection/session.ts'
import { useSettled } from '../../design/useSettled.ts'
import { Markdown } from '../../markdown/Markdown.tsx'
import { percentDecoded } from '../../markdown/nodes.ts'
import { headingKey } from '../../markdown/sections.ts'
import { address } from '../../shell/router.ts'
import type { Editor } from '../Editor.ts'
import { syntaxOf } from '../text/highlighting.ts'
import { findBox, setBox } from '../text/tasks.ts'
import { excerptAt, LONGEST_PREVIEW } from './excerpt.ts'

/** It keeps pace with the text: a short note scrolls with it, and a long one shows the part that is on screen. */
export function NotePreview({ editor: { view, live, marked }, shown }: { editor: Editor; shown: Projection }): VNode {
  const long = shown.text.length > LONGEST_PREVIEW
  const root = useRef<HTMLDivElement>(null)
  const [top, setTop] = useState(0)
  useEffect(() => {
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
  }, [view, long])

  const settledTop = useSettled(top)
  const range = useMemo(
    () => (long ? excerptAt(shown.text, shown.toView(settledTop)) : { from: 0, to: shown.text.length }),
    [shown, settledTop],
  )
  // The preview trails the keystrokes, so the box may have moved since.
  const tick = useCallback(
    (at: number, done: boolean) => {
      const [box] = shown.toStored({ from: at, to: at + 1 })
      const found = box && findBox(marked.peek().text, box.from, view.state.doc.toString())
      return found !== undefined && setBox(view, found, done)
    },
    [shown],
  )
  // As a tab of its own it has no text to follow to the heading that a link names.
  useEffect(() => {
    const key = headingKey(percentDecoded(address.value.hash).split('#').at(-1) ?? '')
    if (key && !view.dom.offsetParent)
      root.current?.querySelector(`[data-heading="${CSS.escape(key)}"]`)?.scrollIntoView()
  }, [address.value])
  return (
    <div ref={root} class="stack">
      {long && <p class="small soft">This note is long, so the preview shows the part that you are at.</p>}
      {syntaxOf(live.path) === 'markdown' ? (
        <Markdown text={shown.text} range={range} path={live.path} onTick={may('recipes:suggest') ? tick : undefined} />
      ) : (
        <p class="editor-plain">{shown.text.slice(Math.max(range.from, frontMatterEnd(shown.text)), range.to)}</p>
      )}
    </div>
  )
}
