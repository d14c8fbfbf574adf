import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { More } from '../design/More.tsx'
import { Markdown, type MarkdownProps } from './Markdown.tsx'

/** How many characters of a long note are rendered at first. */
const PAGE = 30_000

/** A note of any length, which is rendered as far as it has been scrolled, and at least to the offset `through`. */
export function WholeNote({ through = 0, ...props }: MarkdownProps & { through?: number }): VNode {
  const { text } = props
  const [asked, setAsked] = useState(PAGE)
  const most = Math.max(asked, through + PAGE)
  const to = Math.min(text.indexOf('\n', most) + 1 || text.length, most + PAGE)
  return (
    <>
      <Markdown {...props} range={{ from: 0, to }} />
      {to < text.length && <More shown={most} onMore={() => setAsked(most * 2)} />}
    </>
  )
}
