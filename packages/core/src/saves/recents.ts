// An editor may save a buffer that it opened before others typed. The recent texts of a file tell which one it was.
import { mergeLines } from '../merge/merge.ts'
import { applySplices } from '../splices.ts'
import { type Distance, distance, LEAST_EDIT } from './distance.ts'
import { findResolutions, type Resolution, resolved, writtenMarks } from './resolutions.ts'

/** A text that was in the file. In a list of them the last is the one there now. */
export interface Recent {
  text: string
  /** The latest save that started from it. One folder is one person, who is free to undo their own saves. */
  saved?: string
  /** For a text that was itself a save: the lines that its writer wrote. */
  written?: string[]
  /** When it came into the file. */
  at: number
  /** Texts between the one before and this one have been forgotten. */
  afterGap?: true
}

export interface Origin {
  /** Which of the recent texts the save started from. */
  index: number
  ancestor: string
  /** Lines that came or went by others' hands, and that the save may undo by accident. */
  doubtful: string[]
  /** The text that the file held, if the save started from an earlier one. */
  latest?: string
}

const MOST_TEXTS = 32
const MOST_CHARACTERS = 2_000_000
export const KEPT_MS = 14 * 24 * 60 * 60 * 1000
const ROUNDING = 1e-6

export function latestOf(recent: Recent | undefined): string {
  return recent?.saved ?? recent?.text ?? ''
}

/** The origin of a text whose writer knew what the file held. */
export function newestOrigin(recents: readonly Recent[]): Origin {
  return { index: recents.length - 1, ancestor: latestOf(recents.at(-1)), doubtful: [] }
}

export function findOrigin(recents: readonly Recent[], saved: string): Origin {
  const newest = recents.length - 1
  const now = latestOf(recents[newest])
  if (newest <= 0 || saved === recents[newest]?.text) return newestOrigin(recents)
  // Rejecting a mark, and nothing else, gives an earlier text too. That is a decision, not a stale buffer.
  if (resolved(now, findResolutions(now, saved)) === saved) return newestOrigin(recents)

  const own = writtenLines(recents)
  const distances = recents.map((recent) => distanceFrom(recent, saved, own))
  const closest = least(distances, 'total', 0)
  // Nobody saves a stale buffer unchanged very often, and nobody undoes exactly what others did very often.
  const { written, total } = distances[closest] as Distance
  if (closest < newest && total === 0) return doubting(recents, newest, [closest], saved)
  // Only what the writer would otherwise have had to write shows that a text was seen. What is missing shows nothing.
  const rivals = distances.flatMap((other, index) => (other.written < written + LEAST_EDIT - ROUNDING ? index : []))
  if (closest > 0 && recents[closest]?.afterGap) rivals.push(closest - 1)
  return doubting(recents, least(distances, 'written', closest), rivals, saved)
}

function distanceFrom(recent: Recent, saved: string, own?: ReadonlySet<string>): Distance {
  const first = distance(recent.text, saved, own)
  const last = recent.saved === undefined ? first : distance(recent.saved, saved, own)
  return { written: Math.min(first.written, last.written), total: Math.min(first.total, last.total) }
}

/** Of equals the oldest, against which a save can remove the least. */
function least(distances: readonly Distance[], measure: keyof Distance, from: number): number {
  let best = from
  for (let index = from + 1; index < distances.length; index++) {
    if ((distances[index] as Distance)[measure] < (distances[best] as Distance)[measure] - ROUNDING) best = index
  }
  return best
}

/** The save is merged against one text, but may as well have started from any of its `rivals`. */
function doubting(recents: readonly Recent[], likeliest: number, rivals: number[], saved: string): Origin {
  const latest = latestOf(recents.at(-1))
  const start = withOwnLines(recents, latestOf(recents[likeliest]), saved)
  const index = start === latest ? recents.length - 1 : likeliest
  const resolutions = findResolutions(start, saved)
  const plain = resolved(start, resolutions)
  const own = lastChangedByWriter(recents)
  const disputed = new Set<string>()
  const missing = new Set<Resolution>()
  for (const rival of new Set(rivals.filter((other) => other !== likeliest).map((other) => latestOf(recents[other])))) {
    for (const line of differingLines(plain, resolved(rival, findResolutions(rival, saved)))) disputed.add(line)
    for (const mark of unseenIn(rival, resolutions)) missing.add(mark)
  }
  const doubtful = differingLines(plain, saved).filter((line) => disputed.has(line) && !own.has(line))
  // Taken out of the ancestor, a missing mark decides nothing.
  return {
    index,
    ancestor: resolved(
      start,
      resolutions.filter((mark) => missing.has(mark)),
    ),
    doubtful,
    latest: start === latest ? undefined : latest,
  }
}

/** An earlier text with the writer's own later changes to the lines that they change again, which are no conflict. */
function withOwnLines(recents: readonly Recent[], start: string, saved: string): string {
  const own = writtenLines(recents)
  const kept = new Set(saved.split('\n'))
  const linesOf = (text: string): string[] => text.split('\n').filter((line) => line.trim() !== '')
  const again = mergeLines(start, start, latestOf(recents.at(-1))).changes.filter(({ from, to, insert }) => {
    const [old, fresh] = [linesOf(start.slice(from, to)), linesOf(insert)]
    return old.some((line) => !kept.has(line)) && fresh.length > 0 && fresh.every((line) => own.has(line))
  })
  return applySplices(
    start,
    again.map(({ from, to, insert }) => ({ at: from, remove: to - from, insert })),
  )
}

function writtenLines(recents: readonly Recent[]): Set<string> {
  return new Set(recents.flatMap(({ text, saved = text, written = [] }) => [...written, ...addedLines(text, saved)]))
}

/** The lines that the writer added or removed, and that nobody has removed or put back since. */
function lastChangedByWriter(recents: readonly Recent[]): Set<string> {
  const lines = new Set<string>()
  for (const [index, { text, saved = text }] of recents.entries()) {
    if (lines.size > 0) for (const line of differingLines(latestOf(recents[index - 1]), text)) lines.delete(line)
    for (const line of differingLines(text, saved)) lines.add(line)
  }
  return lines
}

function addedLines(before: string, after: string): string[] {
  const old = new Set(before === after ? [] : before.split('\n'))
  return differingLines(before, after).filter((line) => !old.has(line))
}

/** The resolutions that a writer who started from this text would seem to have made, without ever seeing their marks. */
function unseenIn(text: string, resolutions: readonly Resolution[]): Resolution[] {
  const marks = new Set(writtenMarks(text).map((mark) => mark.text))
  const lines = new Set(text.split('\n'))
  // A text has a mark's new side if the mark was made of it.
  const hasNewSide = (mark: Resolution): boolean =>
    mark.new === '' ? !text.includes(mark.old) : mark.new.split('\n').every((line) => line === '' || lines.has(line))
  return resolutions.filter((mark) => !marks.has(mark.text) && (mark.decision === 'reject' || hasNewSide(mark)))
}

/** The lines, but for blank ones, that one text has more often than the other. */
function differingLines(a: string, b: string): string[] {
  if (a === b) return []
  const balances = new Map<string, number>()
  for (const line of a.split('\n')) balances.set(line, (balances.get(line) ?? 0) + 1)
  for (const line of b.split('\n')) balances.set(line, (balances.get(line) ?? 0) - 1)
  return [...balances].filter(([line, balance]) => balance !== 0 && line.trim() !== '').map(([line]) => line)
}

/** The recent texts once a save has been merged. */
export function afterSave(
  recents: readonly Recent[],
  origin: Pick<Origin, 'index' | 'doubtful'>,
  saved: string,
  now: number,
): Recent[] {
  const start = recents[origin.index]
  if (!start) return [{ text: saved, at: now }]
  if (origin.doubtful.length > 0) {
    const doubts = new Set(origin.doubtful)
    const written = addedLines(latestOf(start), saved).filter((line) => !doubts.has(line))
    const later = afterWrite(recents, saved, now)
    return later.with(-1, { ...(later.at(-1) as Recent), written })
  }
  if (origin.index < recents.length - 1) return [...recents.toSpliced(origin.index, 1), { ...start, saved, at: now }]
  // Once the writer has knowingly undone what came after an earlier text, that text would only mislead.
  const own = recents.length > 1 ? distance(start.text, saved).total : 0
  const earlier = recents.slice(0, -1).filter((recent) => distanceFrom(recent, saved).total > own)
  return thinned([...earlier, { text: start.text, saved, at: start.at }], now)
}

/** The recent texts once the library's text has been written into the file. */
export function afterWrite(recents: readonly Recent[], text: string, now: number): Recent[] {
  return recents.length > 0 && latestOf(recents.at(-1)) === text
    ? [...recents]
    : thinned([...recents, { text, at: now }], now)
}

/** Drops texts that left the file long ago, and then those that were in it the shortest, as typing's are. */
function thinned(recents: Recent[], now: number): Recent[] {
  const kept = recents.filter((_, index) => now - (recents[index + 1]?.at ?? now) < KEPT_MS)
  const size = (): number => kept.reduce((total, { text, saved = '' }) => total + text.length + saved.length, 0)
  while (kept.length > MOST_TEXTS || (kept.length > 3 && size() > MOST_CHARACTERS)) {
    const stay = (index: number): number => (kept[index + 1] as Recent).at - (kept[index] as Recent).at
    let shortest = 1
    for (let index = 2; index < kept.length - 2; index++) if (stay(index) < stay(shortest)) shortest = index
    kept.splice(shortest, 2, { ...(kept[shortest + 1] as Recent), afterGap: true })
  }
  return kept
}
