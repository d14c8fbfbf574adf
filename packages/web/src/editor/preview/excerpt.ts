import type { Range } from '@stockpot/core'
import { codeRanges } from '@stockpot/core'

/** Rendering more than this after each change would be felt while typing. */
export const LONGEST_PREVIEW = 20_000
const EXCERPT = 6000

/** The part of a long text to preview: from the paragraph at `offset`, and never from inside a block of code. */
export function excerptAt(text: string, offset: number): Range {
  const blank = text.lastIndexOf('\n\n', offset)
  const paragraph = offset - blank > EXCERPT / 2 ? text.lastIndexOf('\n', offset) + 1 : blank + 1
  // Only a fence changes how the paragraphs after it read, so the text between fences need not be parsed.
  const code = codeRanges(text.slice(0, offset + EXCERPT), /```/).find(({ to }) => to > paragraph)
  const from = Math.max(Math.min(paragraph, code?.from ?? paragraph), offset - LONGEST_PREVIEW + EXCERPT)
  const lineEnd = text.indexOf('\n', offset + EXCERPT)
  return { from, to: Math.min(lineEnd === -1 ? text.length : lineEnd, from + LONGEST_PREVIEW) }
}
