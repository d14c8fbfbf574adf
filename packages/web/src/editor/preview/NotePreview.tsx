import type { Projection } from '@stockpot/core'
import { frontMatterEnd } from '@stockpot/core'
import type { VNode } from 'preact'
import { useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { useSettled } from '../../design/useSettled.ts'
import { Markdown } from '../../markdown/Markdown.tsx'
import type { Editor } from '../Editor.ts'
import { syntaxOf } from '../text/highlighting.ts'
import { excerptAt, LONGEST_PREVIEW } from './excerpt.ts'

/** It keeps pace with the text: a short note scrolls with it, and a long one shows the part that is on screen. */
export function NotePreview({ editor: { view, live }, shown }: { editor: Editor; shown: Projection }): VNode {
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
  const text = useMemo(() => {
    const { from, to } = long ? excerptAt(shown.text, shown.toView(settledTop)) : { from: 0, to: undefined }
    return shown.text.slice(Math.max(from, frontMatterEnd(shown.text)), to)
  }, [shown, settledTop])
  return (
    <div ref={root} class="stack">
      {long && <p class="small soft">This note is long, so the preview shows the part that you are at.</p>}
      {syntaxOf(live.path) === 'markdown' ? (
        <Markdown text={text} path={live.path} />
      ) : (
        <p class="editor-plain">{text}</p>
      )}
    </div>
  )
}
