import { StockpotError } from '@stockpot/core'
import { z } from 'zod'

/** The most in one answer, in UTF-16 units. Past 50,000, Claude Code shows its model only a short preview. */
export const PAGE_CHARS = 40_000
/** Kept back from a page, for what wraps its content and says how to go on. */
const MARGIN = 1000
/** What the content of a page may take, as JSON. */
export const PAGE_ROOM = PAGE_CHARS - MARGIN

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

/** The start of `text` that takes at most `room` as a JSON string. */
export function startWithin(text: string, room: number): string {
  let start = startOf(text, Math.max(Math.floor(room), 0))
  // No character takes more than six.
  for (let over = sizeOf(start) - room; over > 0 && start !== ''; over = sizeOf(start) - room)
    start = startOf(start, Math.max(0, start.length - Math.ceil(over / 6)))
  return start
}

/** As many whole lines as there is room for. */
export function fit(all: Iterable<string>, most = PAGE_ROOM): FittedPage {
  const lines: string[] = []
  let room = most
  for (const line of all) {
    const size = line.length > room ? line.length : sizeOf(line)
    if (size > room) return lines.length ? { lines, cut: false } : { lines: [startWithin(line, room)], cut: true }
    lines.push(line)
    room -= size
  }
  return { lines, cut: false }
}

/** The answer for the most items that fit, of a list whose cursors only the Library can make. */
export async function largestPage<T>(
  limit: number,
  answerFor: (limit: number) => Promise<{ answer: T; items: number; size: number }>,
  room = PAGE_ROOM,
): Promise<T> {
  const { answer, items, size } = await answerFor(limit)
  if (size <= room || items <= 1) return answer
  return largestPage(Math.max(1, Math.floor((0.95 * items * room) / size)), answerFor, room)
}

/** One page of a listing whose lines are all known. */
export function pageOfLines(all: readonly string[], offset: number): { text: string; notes: (string | false)[] } {
  if (offset >= all.length) {
    throw new StockpotError('invalid', `The offset ${offset} is past the ${all.length} lines of output. Give less.`)
  }
  const { lines, cut } = fit(all.slice(offset))
  const next = offset + lines.length
  return {
    text: lines.join('\n'),
    notes: [
      cut && 'This line is longer than a page, and is cut.',
      next < all.length && `Lines ${offset + 1}-${next} of ${all.length}. For more, call again with offset: ${next}.`,
    ],
  }
}

/** The first of many lines in a summary, and one that says what was left out. They take a fifth of a page at most. */
export function firstOf(all: readonly string[], most: number, advice = ''): string[] {
  const { lines } = fit(all.slice(0, most), PAGE_ROOM / 5)
  if (lines.length === all.length) return lines
  return [...lines, `…and ${all.length - lines.length} more. ${advice}`.trim()]
}

/** What a value takes of a JSON tool's answer, which holds it twice: as structured content, and as text. */
export function sizeTwice(value: unknown): number {
  const json = JSON.stringify(value)
  return json.length + sizeOf(json)
}

/** The length of a value as JSON. */
export function sizeOf(value: unknown): number {
  return JSON.stringify(value).length
}
