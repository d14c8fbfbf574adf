// People and git edit lines whose suggestions they cannot see. This keeps each on its words, or out of the text.
import type { Mark, MarkedText } from '../marks/marked-text.ts'
import { project } from '../marks/marked-text.ts'
import type { MarkRecord, Place } from '../marks/records.ts'
import { diffLines } from '../merge/diff.ts'
import { areAlike } from '../merge/line-edits.ts'
import { countWhile, overlaps, type Range } from '../splices.ts'

/** How much of its line a place holds on each side. */
const CONTEXT = 200
const WORD = /[\p{L}\p{N}]/u

export interface PlacePlan {
  /** The marks to take out of the text. */
  removed: Mark[]
  /** The suggestions to mark again, in order, in offsets of the authored view. */
  added: (Range & { id: string; old: string; new: string })[]
  /** For each record that changes, the places that it may go back to. */
  places: Map<string, Place[]>
}

/** `earlier` is the document before a save, `hidden` its marks that the saver did not see, `later` the result. */
export function planPlaces(
  earlier: MarkedText,
  hidden: readonly Mark[],
  later: MarkedText,
  records: ReadonlyMap<string, MarkRecord>,
): PlacePlan {
  const plan: PlacePlan = { removed: [], added: [], places: new Map() }
  const [before, after] = [project(earlier, 'authored'), project(later, 'authored')]
  if (records.size === 0 || before.text === after.text) return plan
  const { text } = after
  const spanOf = ({ from, to }: Mark, view = after): Range => ({ from: view.toView(from), to: view.toView(to) })
  const standing = new Map(later.marks.map((mark) => [mark.id, mark]))
  const unsettled = hidden.flatMap((former) => {
    const mark = standing.get(former.id)
    if (!mark?.recorded || mark.state === 'broken') return []
    const was = placeAt(before.text, spanOf(former, before), mark.new)
    const now = placeAt(text, spanOf(mark), mark.new)
    const places = records.get(mark.id)?.places ?? []
    return places.length === 0 && isSame(was, now) ? [] : { mark, was, now, places }
  })
  const detached = [...records.values()].filter(({ anchors }) => anchors.length === 0)
  if (unsettled.length + detached.length === 0) return plan

  const moving = new Set(unsettled.map(({ mark }) => mark))
  const taken = later.marks.filter((mark) => !moving.has(mark)).map((mark) => spanOf(mark))
  const isFree = (span: Range): boolean => !taken.some((other) => overlaps(other, span))
  const changed = diffLines(text, before.text)
  const isChanged = ({ from, to }: Range): boolean =>
    (changed[countWhile(changed, (hunk) => hunk.to <= from)]?.from ?? Infinity) < Math.max(to, from + 1)
  /** Where the save has put a place's words. Words that stood elsewhere all along are not the suggestion's. */
  const find = (place: Place, stood: boolean, near = 0): Range | undefined => {
    const found = matches(text, place, stood)
    if (found.length + Number(stood) <= matches(before.text, place, stood).length) return undefined
    const rank = (span: Range): number => 2 * Number(isChanged(span)) + Number(isSame(place, placeAt(text, span, '')))
    const ranked = found.filter(isFree).map((span) => ({ span, rank: rank(span), away: Math.abs(span.from - near) }))
    return ranked.sort((a, b) => b.rank - a.rank || a.away - b.away)[0]?.span
  }
  const put = (id: string, place: Place, span: Range, mark?: Mark): void => {
    taken.push(span)
    if (mark?.old === place.old && spanOf(mark).from === span.from) return
    if (mark) plan.removed.push(mark)
    plan.added.push({ ...span, id, old: place.old, new: place.new })
  }

  const putBack = (id: string, places: readonly Place[], mark?: Mark): boolean =>
    places.some((place, index) => {
      const span = find(place, false, mark && spanOf(mark).from)
      if (span) put(id, { ...place, new: mark?.new ?? place.new }, span, mark)
      if (span) plan.places.set(id, places.slice(0, index))
      return span
    })

  const lost = unsettled.filter(({ mark, was, places }) => {
    if (putBack(mark.id, places, mark)) return false
    const { from } = spanOf(mark)
    const span = lineEdge(text, was, from) ?? find(was, true, from)
    if (span) put(mark.id, was, span, mark)
    return !span
  })
  for (const { id, places = [] } of detached) putBack(id, places)
  const lines = new Set(before.text.split('\n'))
  for (const { mark, was, now, places } of lost) {
    const stays = isSame(was, now) || (isEditOf(was, now) && !lines.has(wholeOf(now)))
    if (!stays || !isFree(spanOf(mark))) plan.removed.push(mark)
    plan.places.set(mark.id, [...places.slice(0, 1).map((first) => ({ ...first, new: was.new })), was])
  }
  plan.added.sort((a, b) => a.from - b.from || a.to - b.to)
  return plan
}

function placeAt(text: string, { from, to }: Range, replacement: string): Place {
  const old = text.slice(from, to)
  const before = old.startsWith('\n') ? '' : text.slice(Math.max(0, from - CONTEXT), from)
  const after = old.endsWith('\n') ? '' : text.slice(to, to + CONTEXT)
  return {
    before: before.slice(before.lastIndexOf('\n') + 1),
    old,
    new: replacement,
    after: after.split('\n')[0] ?? '',
  }
}

function wholeOf({ before, old, after }: Place): string {
  return before + old + after
}

function isSame(a: Place, b: Place): boolean {
  return a.before === b.before && a.old === b.old && a.after === b.after
}

/** An insertion of whole lines has no words of its own. It stays between lines. */
function lineEdge(text: string, was: Place, at: number): Range | undefined {
  if (was.old !== '') return undefined
  const start = at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1
  if (was.before === '' && (was.new.endsWith('\n') || was.after === '')) return { from: start, to: start }
  const end = `${text}\n`.indexOf('\n', at)
  return was.after === '' && was.new.startsWith('\n') ? { from: end, to: end } : undefined
}

/** Whether accepting there would join no lines that it would not have joined before. */
function keepsLines(was: Place, now: Place): boolean {
  const edges = ({ before, old, after }: Place): string =>
    [old.startsWith('\n') ? after === '' : 'none', old.endsWith('\n') ? before === '' : 'none'].join()
  return edges(was) === edges(now)
}

/** Whether a mark is still on its own line, and has words left to replace. */
function isEditOf(was: Place, now: Place): boolean {
  const rewrapped = was.old === now.old.replaceAll('\n', ' ')
  const hasWords = WORD.test(now.old) || (!WORD.test(was.old) && (was.old === '') === (now.old === ''))
  const gainsLines = now.old.includes('\n') && !was.old.includes('\n') && !rewrapped
  return hasWords && !gainsLines && keepsLines(was, now) && areAlike(wholeOf(was), wholeOf(now))
}

/**
 * Where a place's words stand in the same line, which may have been joined to others or split. With nothing around
 * them to tell by, a word or two must have been a whole line, unless they `stood` in the text until this save.
 */
function matches(text: string, place: Place, stood: boolean): Range[] {
  const needle = place.old || place.before || place.after
  const offset = place.old === '' ? place.before.length : 0
  const isKnown = stood || place.old.trim().split(/\s+/, 3).length === 3
  const found: Range[] = []
  for (let at = needle ? text.indexOf(needle) : -1; at !== -1; at = text.indexOf(needle, at + 1)) {
    const span = { from: at + offset, to: at + offset + place.old.length }
    const now = placeAt(text, span, place.new)
    const [before, after] = [shared(place.before, now.before, 'endsWith'), shared(place.after, now.after, 'startsWith')]
    if (before === undefined || after === undefined || !keepsLines(place, now)) continue
    if (isKnown || isSame(place, now) || WORD.test(before + after)) found.push(span)
  }
  return found
}

/** The shorter of two texts, if the longer starts or ends with it, and goes on with another word. */
function shared(a: string, b: string, side: 'startsWith' | 'endsWith'): string | undefined {
  const [short, long] = a.length < b.length ? [a, b] : [b, a]
  const next = side === 'startsWith' ? long[short.length] : long.at(-short.length - 1)
  return long[side](short) && !WORD.test(next ?? '') ? short : undefined
}
