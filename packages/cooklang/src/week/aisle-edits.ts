import { applySplices } from '@stockpot/core'
import { productKey } from '../products.ts'
import { type Line, linesOf, oneLine, withLines } from './lines.ts'

const codeOf = ({ text }: Line): string => text.replace(/\/\/.*/, '').trim()
const isHeading = (line: Line): boolean => /^\[.*\]$/.test(codeOf(line))
const plain = (text: string): string => oneLine(text.replace(/[[\]{}|]|\/(?=\/)/g, ' '))

/** Moves a product's line of `aisle.conf`, with its other spellings, to the end of an aisle. Either may be new. */
export function moveToAisle(text: string, name: string, aisle: string): string {
  const key = productKey(plain(name))
  const names = (line: Line): boolean =>
    !isHeading(line) &&
    codeOf(line)
      .split('|')
      .some((spelling) => productKey(spelling) === key)
  const old = linesOf(text).filter(names)
  const rest = applySplices(
    text,
    old.map(({ from, to }) => ({ at: from, remove: to + 1 - from })),
  )
  const moved = old.length > 0 ? old.map((line) => line.text) : [plain(name)]
  const lines = linesOf(rest)
  const start = lines.findIndex(
    (line) => isHeading(line) && codeOf(line).slice(1, -1).trim().toLowerCase() === plain(aisle).toLowerCase(),
  )
  if (start === -1) return withLines(rest, [...(rest.trim() ? [''] : []), `[${plain(aisle)}]`, ...moved])
  const end = lines.findIndex((line, index) => index > start && isHeading(line))
  const last = lines.slice(start, end === -1 ? undefined : end).findLast(codeOf)
  return applySplices(rest, [{ at: last?.to ?? 0, insert: `\n${moved.join('\n')}` }])
}
