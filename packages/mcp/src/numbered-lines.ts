// One page of a document, as `read` prints it.
import { type Range, StockpotError } from '@stockpot/core'
import { fit } from './paging.ts'

export interface LineRange {
  offset: number
  limit: number
  column: number
}

export interface NumberedPage {
  text: string
  /** What it shows of the document's text. */
  span: Range
  /** Where the page stands, and the arguments that give the next one. */
  more?: { place: string; next: string }
}

function label(number: number): string {
  return `${String(number).padStart(6)}\t`
}

export function numberedLines(
  path: string,
  text: string,
  { offset, limit, column }: LineRange,
  room: number,
): NumberedPage {
  if (text === '') return { text, span: { from: 0, to: 0 } }
  const all = text.split('\n')
  if (text.endsWith('\n')) all.pop()
  const first = all[offset - 1]
  if (first === undefined) {
    throw new StockpotError('invalid', `${path} ends at line ${all.length}, before the offset ${offset}. Give less.`)
  }
  if (column > Math.max(first.length, 1)) {
    throw new StockpotError(
      'invalid',
      `Line ${offset} of ${path} ends at column ${first.length}. Give a smaller column.`,
    )
  }
  const skipped = (first.codePointAt(column - 2) ?? 0) > 0xffff ? column - 2 : column - 1
  function* wanted(): Generator<string> {
    for (let number = offset; number < offset + limit && number <= all.length; number++) {
      yield label(number) + (all[number - 1] as string).slice(number === offset ? skipped : 0)
    }
  }
  const startOfLine = (number: number): number =>
    all.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0)
  const { lines, cut } = fit(wanted(), room)
  const shown = lines.join('\n')
  const start = startOfLine(offset)
  if (cut) {
    const end = skipped + shown.length - label(offset).length
    const place = `Line ${offset} is longer than a page: these are its columns ${skipped + 1}-${end} of ${first.length}.`
    const span = { from: start + skipped, to: start + end }
    return { text: shown, span, more: { place, next: `offset: ${offset}, column: ${end + 1}` } }
  }
  const last = offset + lines.length - 1
  const span = { from: start + skipped, to: Math.min(startOfLine(last + 1), text.length) }
  const more = { place: `Lines ${offset}-${last} of ${all.length}.`, next: `offset: ${last + 1}` }
  return { text: shown, span, ...(last < all.length && { more }) }
}
