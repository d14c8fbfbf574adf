// The rules of taking a change back: from its replacements and the text as it is now to a plan, or a refusal.
import { StockpotError } from '../errors.ts'
import type { CharacterId, Characters, Insertion } from '../marks/characters.ts'
import type { IdRange } from '../marks/id-map.ts'
import type { Mark, MarkedText } from '../marks/marked-text.ts'
import { countWhile, lineAt, type Range, type Splice } from '../splices.ts'
import type { Copies } from './copies.ts'
import type { Replacement } from './replacements.ts'

/** A document as it is now. */
export interface Current {
  marked: MarkedText
  characters: Characters
  copies: Copies
}

export interface RevertPlan {
  /** Spans of the stored text. They hold only characters that the change added. */
  removals: Range[]
  /** What the change removed, each with the deleted characters that it stands for. */
  insertions: (Insertion & { originals: IdRange[] })[]
}

const DIGIT = /\d/

function refuse({ marked }: Current, at: number, cause: string, advice: string): never {
  const place = `line ${lineAt(marked.text, at)} of ${marked.path}`
  throw new StockpotError('conflict', `${cause} at ${place}. ${advice}`)
}

function refuseChanged(current: Current, at: number): never {
  refuse(current, at, 'The words of that change have been changed since,', 'Edit the text by hand instead.')
}

function refuseMarked(current: Current, mark: Mark): never {
  refuse(current, mark.from, 'A suggestion is pending on those words,', 'Decide it first.')
}

/** The last mark that starts before `to`, if it ends after `from`. */
function markAcross({ marks }: MarkedText, { from, to }: Range): Mark | undefined {
  const before = countWhile(marks, (mark) => mark.from < to)
  // A typed mark may hold recorded ones, so an earlier mark can end later.
  const reaches = (mark: Mark): boolean => mark.to > from
  const last = marks[before - 1]
  return last && reaches(last) ? last : marks.find((mark, index) => index < before && !mark.recorded && reaches(mark))
}

function locate({ characters, copies }: Current, ids: readonly IdRange[]): ReturnType<Characters['locate']> {
  return copies.latest(ids).flatMap((range) => characters.locate(range))
}

/** Where these characters stand, unbroken and clear of every suggestion. With none, where the character `at` is or was. */
export function standingRange(current: Current, ids: readonly IdRange[], at?: CharacterId): Range {
  const parts = locate(current, ids)
  const from = (parts[0] ?? (at && locate(current, [[...at, 1]])[0]))?.at ?? 0
  let to = from
  const isWhole = parts.every((part) => {
    const follows = part.alive && part.at === to
    to = part.alive ? part.at + part.ids[2] : to
    return follows
  })
  const mark = markAcross(current.marked, { from, to })
  const isPartOfIt = isWhole && mark && !mark.recorded && from <= mark.from && mark.to <= to
  if (mark && !isPartOfIt) refuseMarked(current, mark)
  if (!isWhole) refuseChanged(current, from)
  return { from, to }
}

/** Whether the text already is as taking these back would leave it. */
export function isUndone(current: Current, replacements: readonly Replacement[]): boolean {
  return replacements.every(
    ({ added, removed }) =>
      locate(current, added).every(({ alive }) => !alive) && locate(current, removed).every(({ alive }) => alive),
  )
}

export function planRevert(current: Current, replacements: readonly Replacement[]): RevertPlan {
  const plan: RevertPlan = { removals: [], insertions: [] }
  const insert = (where: Omit<Insertion, 'text'>, text: string, ids: IdRange): void => {
    const last = plan.insertions.at(-1)
    if (last?.side === where.side && `${last.of}` === `${where.of}`) {
      last.text += text
      last.originals.push(ids)
    } else plan.insertions.push({ ...where, text, originals: [ids] })
  }
  const ownIds = replacements.flatMap(({ removed }) => removed)
  for (const replacement of replacements) {
    const { added, removed, removedText } = replacement
    const range = added.length > 0 ? standingRange(current, added) : undefined
    if (range) plan.removals.push(range)
    let offset = 0
    let place = range
    for (const { ids, at, alive } of locate(current, removed)) {
      const text = removedText.slice(offset, offset + ids[2])
      offset += ids[2]
      if (alive) continue
      place ??= { from: at, to: at }
      insert(
        range ? { side: 'before', of: current.characters.idAt(range.from) } : atTombstone(current, ids, at),
        text,
        ids,
      )
    }
    if (place) checkSurroundings(current, replacement, place, ownIds)
  }
  return plan
}

/** A plan in offsets of the stored text. */
export function splicesOf(characters: Characters, { removals, insertions }: RevertPlan): Splice[] {
  const splices = new Map(removals.map(({ from, to }) => [from, { at: from, remove: to - from, insert: '' }]))
  for (const { text, side, of } of insertions) {
    const at = (characters.find(of)?.at ?? 0) + Number(side === 'after')
    const { remove = 0, insert = '' } = splices.get(at) ?? {}
    splices.set(at, { at, remove, insert: insert + text })
  }
  return [...splices.values()].sort((a, b) => a.at - b.at)
}

/** A suggestion on the words just before a tombstone has its closing marks after it. */
function atTombstone(current: Current, [client, clock]: IdRange, at: number): Omit<Insertion, 'text'> {
  const mark = markAcross(current.marked, { from: at, to: at })
  if (!mark) return { side: 'before', of: [client, clock] }
  if (mark.oldSide.at(-1)?.to !== at) refuseMarked(current, mark)
  return { side: 'after', of: current.characters.idAt(mark.to - 1) }
}

/** Refuses to put words back into a passage that is gone, or to make an amount that nobody wrote out of `1500`. */
function checkSurroundings(
  current: Current,
  { added, removedText, beside }: Replacement,
  { from, to }: Range,
  alsoRestored: readonly IdRange[],
): void {
  const { text } = current.marked
  const [left, right] = beside.map((id) => id && locate(current, [[...id, 1]])[0])
  const comesBack = (id: CharacterId | null): boolean =>
    alsoRestored.some(([client, clock, length]) => client === id?.[0] && clock <= id[1] && id[1] < clock + length)
  if (added.length === 0 && left && right && !left.alive && !right.alive && !beside.some(comesBack))
    refuseChanged(current, from)
  const sides = [text.slice(from, to), removedText]
  const joins = (offset: number, known: typeof left, edge: number): boolean =>
    DIGIT.test(text[offset] ?? '') &&
    !(known?.alive && known.at === offset) &&
    sides.some((side) => DIGIT.test(side.at(edge) ?? ''))
  if (joins(from - 1, left, 0) || joins(to, right, -1)) refuseChanged(current, from)
}
