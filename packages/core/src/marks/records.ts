// Finds a suggestion's marks by the Yjs ids that its record holds, whatever has been typed around or inside them.
import type { CharacterId, Characters } from './characters.ts'
import { codeIn, DELIMITER_LENGTH } from './grammar.ts'

const delimiters = ['{--', '--}', '{++', '++}'] as const

/** What a pending suggestion's record says about the text. */
export interface MarkRecord {
  id: string
  old: string
  new: string
  /** The twelve characters of its four delimiters, in order. */
  anchors: CharacterId[]
  /** The edit that last made or revised it, where that differs from its two sides. Sent again, it is a repeat. */
  request?: { old: string; new: string }
  /** What its new side said before its author last revised it. */
  revised?: { previous: string; at: string }
  /** A move affected a link that runs across its edge, so it may no longer mean what its author meant. */
  crossed?: true
  /** The first and last places that saves changed or removed. It goes back to one that a later save restores. */
  places?: Place[]
}

/** A suggestion's two sides, and what stands before and after them on their lines in the authored view. */
export interface Place {
  before: string
  old: string
  new: string
  after: string
}

/** Where each of the four delimiters starts. */
export type Starts = [number, number, number, number]

/** Either all four delimiters stand whole, or only some of their characters are left. */
export type Placement = { starts: Starts } | { remains: number[] }

export function markUp(old: string, replacement: string): string {
  return `{--${old}--}{++${replacement}++}`
}

/** The delimiters of `markUp(sides.old, sides.new)` when it stands at `at`. */
export function startsAt(at: number, sides: { old: string; new: string }): Starts {
  const middle = at + DELIMITER_LENGTH + sides.old.length
  return [at, middle, middle + DELIMITER_LENGTH, middle + 2 * DELIMITER_LENGTH + sides.new.length]
}

function offsetsOf(starts: Starts): number[] {
  return starts.flatMap((start) => [start, start + 1, start + 2])
}

export function anchorsAt(characters: Characters, starts: Starts): CharacterId[] {
  return offsetsOf(starts).map((offset) => characters.idAt(offset))
}

type Found = ReturnType<Characters['find']>

export function placeRecords(path: string, characters: Characters, records: readonly MarkRecord[]): Placement[] {
  const inCode = codeIn(path, characters.text)
  const found = records.map((record) => record.anchors.map((anchor) => characters.find(anchor)))
  const claimed = new Set(found.flatMap(survivors))
  return records.map((record, index) => {
    const anchors = found[index] as Found[]
    const remains = survivors(anchors)
    const isFree = (offset: number): boolean => !claimed.has(offset) || remains.includes(offset)
    const starts =
      remains.length > 0
        ? aroundSurvivors(characters.text, record, anchors, isFree)
        : (nearestCopy(characters.text, record, anchors[0], isFree, inCode) ??
          betweenTombstones(characters.text, anchors, isFree))
    if (!starts) return { remains }
    for (const offset of offsetsOf(starts)) claimed.add(offset)
    return { starts }
  })
}

function survivors(anchors: Found[]): number[] {
  return anchors.flatMap((anchor) => (anchor?.alive ? anchor.at : []))
}

/**
 * An undo does not revive a deleted character: it puts a copy beside its tombstone. So a delimiter counts as whole when it
 * reads right and every surviving character has its place in it.
 */
function aroundSurvivors(
  text: string,
  record: MarkRecord,
  anchors: Found[],
  isFree: (offset: number) => boolean,
): Starts | undefined {
  const groups = delimiters.map((_, index) => anchors.slice(index * DELIMITER_LENGTH, (index + 1) * DELIMITER_LENGTH))
  const pinned = groups.map((group) => group.flatMap((anchor, index) => (anchor?.alive ? anchor.at - index : [])))
  const layout = startsAt(0, record)
  const starts: number[] = []
  for (const [index, delimiter] of delimiters.entries()) {
    const own = pinned[index] as number[]
    if (own.some((start) => start !== own[0])) return undefined
    const tombstone = groups[index]?.[0]?.at ?? -1
    const distance = (other: number): number => (layout[index] as number) - (layout[other] as number)
    const implied = pinned.flatMap(([start], other) => (start === undefined ? [] : start + distance(other)))
    const candidates = own.length > 0 ? own : [...implied, tombstone - DELIMITER_LENGTH, tombstone]
    const earliest = index === 0 ? 0 : (starts[index - 1] as number) + DELIMITER_LENGTH
    const start = candidates.find(
      (at) => at >= earliest && text.startsWith(delimiter, at) && [at, at + 1, at + 2].every(isFree),
    )
    if (start === undefined) return undefined
    starts.push(start)
  }
  return starts as Starts
}

/**
 * With no character left, the suggestion may have come back whole, by an undo or by cut and paste. A copy in code and
 * away from the tombstone is someone writing about the mark.
 */
function nearestCopy(
  text: string,
  record: MarkRecord,
  tombstone: Found,
  isFree: (offset: number) => boolean,
  inCode: (offset: number) => boolean,
): Starts | undefined {
  if (!tombstone) return undefined
  const copy = markUp(record.old, record.new)
  return [text.lastIndexOf(copy, tombstone.at), text.indexOf(copy, tombstone.at)]
    .filter((at) => at !== -1 && (at === tombstone.at || at + copy.length === tombstone.at || !inCode(at)))
    .sort((a, b) => Math.abs(a - tombstone.at) - Math.abs(b - tombstone.at))
    .map((at) => startsAt(at, record))
    .find((starts) => offsetsOf(starts).every(isFree))
}

/** An undo of a suggestion that someone had typed in: its text is not the record's, but it starts and ends at the tombstones. */
function betweenTombstones(text: string, anchors: Found[], isFree: (offset: number) => boolean): Starts | undefined {
  const [open, close] = [anchors[0], anchors.at(-1)].map((tombstone) => (tombstone?.at ?? 0) - DELIMITER_LENGTH) as [
    number,
    number,
  ]
  if (open < 0 || !text.startsWith('{--', open) || !text.startsWith('++}', close)) return undefined
  const inside = text.slice(open + DELIMITER_LENGTH, close).split('--}{++')
  if (inside.length !== 2) return undefined
  const starts = startsAt(open, { old: inside[0] as string, new: inside[1] as string })
  return offsetsOf(starts).every(isFree) ? starts : undefined
}
