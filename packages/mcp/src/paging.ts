import { StockpotError } from '@stockpot/core'
import { z } from 'zod'
import type { TextAnswer } from './tool.ts'

/** The most text in one answer, in UTF-16 units: about as much as hosts pass on to a model. */
export const PAGE_CHARS = 100_000

export const NO_MATCHES = 'No matches found.'

export const skippedLines = z.int().min(0).default(0).describe('Lines of output to skip, to get the next page.')

interface FittedPage {
  lines: string[]
  /** The page is the start of one line that is longer than a page. */
  cut: boolean
}

/** The start of `text`, ending between two characters. */
export function startOf(text: string, most: number): string {
  const splitsPair = (text.codePointAt(most - 1) ?? 0) > 0xffff
  return text.slice(0, splitsPair ? most - 1 : most)
}

/** As many whole lines as a page holds. */
export function fit(all: Iterable<string>): FittedPage {
  const lines: string[] = []
  let room = PAGE_CHARS
  for (const line of all) {
    if (line.length > room) return lines.length ? { lines, cut: false } : { lines: [startOf(line, room)], cut: true }
    lines.push(line)
    room -= line.length + 1
  }
  return { lines, cut: false }
}

/** One page of a listing whose lines are all known. */
export function pageOfLines(all: readonly string[], offset: number): TextAnswer {
  if (offset >= all.length) {
    throw new StockpotError('invalid', `The offset ${offset} is past the ${all.length} lines of output. Give less.`)
  }
  const { lines, cut } = fit(all.slice(offset))
  const next = offset + lines.length
  return {
    text: lines.join('\n'),
    notes: [
      cut && `This line is cut after ${PAGE_CHARS} characters.`,
      next < all.length && `Lines ${offset + 1}-${next} of ${all.length}. For more, call again with offset: ${next}.`,
    ],
  }
}

/** The first of many lines in a summary, and one that says what was left out. */
export function firstOf(lines: readonly string[], most: number, advice = ''): string[] {
  if (lines.length <= most) return [...lines]
  return [...lines.slice(0, most), `…and ${lines.length - most} more. ${advice}`.trim()]
}

/** The length of a value as JSON. */
export function sizeOf(value: unknown): number {
  return JSON.stringify(value).length
}
