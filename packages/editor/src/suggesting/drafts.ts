// A draft is a typed suggestion that the server does not have yet, or not in this version.
import {
  Characters,
  endsOf,
  followsRecord,
  includesVersion,
  isOpenToTyping,
  type Mark,
  type MarkedText,
  type NewSideEnds,
  narrowed,
  offsetOf,
  planTyped,
  positionAfter,
  positionBefore,
  type Range,
  readMarks,
  type SuggestionRecord,
  type TypedPlan,
  type TypedSuggestion,
  typedId,
} from '@stockpot/core'
import type * as Y from 'yjs'

export interface Draft extends TypedSuggestion {
  /** Known once the server has had some version of it. */
  ends?: NewSideEnds
}

/** A document at one moment, without its drafts. */
export interface Reading {
  characters: Characters
  marked: MarkedText
  records: ReadonlyMap<string, SuggestionRecord>
  marks: ReadonlyMap<string, Mark>
}

export function readDocument(
  document: { id: number; path: string },
  contents: Y.Text,
  records: readonly SuggestionRecord[],
): Reading {
  const characters = new Characters(contents)
  const marked = readMarks(document, characters, records)
  const byId = <T extends { id: string }>(list: readonly T[]): Map<string, T> =>
    new Map(list.map((item) => [item.id, item]))
  return { characters, marked, records: byId(records), marks: byId(marked.marks) }
}

export function positionsOf(characters: Characters, { from, to }: Range): Pick<Draft, 'from' | 'to'> {
  const end = positionAfter(characters, to)
  return { from: from < to ? positionBefore(characters, from) : end, to: end }
}

/** The mark that a draft will take the place of. */
function markOf({ marked, records, marks }: Reading, draft: Draft): Mark | undefined {
  const [mark, record] = [marks.get(draft.id), records.get(draft.id)]
  return mark && record && followsRecord(draft, record) && isOpenToTyping(marked.marks, mark, record) ? mark : undefined
}

export function planDrafts(
  reading: Reading,
  drafts: readonly Draft[],
): TypedPlan<Draft> & { replaced: Map<string, Mark> } {
  const replaced = new Map(drafts.flatMap((draft) => markOf(reading, draft) ?? []).map((mark) => [mark.id, mark]))
  return { ...planTyped(reading.characters, reading.marked, drafts, replaced), replaced }
}

/** Two tabs that hold one draft must derive the same id from it, or the server would get its words twice. */
export function derivedId(document: number, { id, version }: Draft, part = 0): string {
  const hash = [...JSON.stringify([id, version, part])].reduce(
    (sum, character) => BigInt.asUintN(64, (sum ^ BigInt(character.charCodeAt(0))) * 0x100000001b3n),
    0xcbf29ce484222325n,
  )
  return typedId(document, hash.toString(36))
}

function successor(document: number, draft: Draft, content: Pick<Draft, 'from' | 'to' | 'new'>, part = 0): Draft {
  return { id: derivedId(document, draft, part), version: draft.version, based_on: '', ...content }
}

function rangeOf({ characters }: Reading, draft: Draft): Range {
  const from = offsetOf(characters, draft.from) ?? characters.text.length
  return { from, to: Math.max(from, offsetOf(characters, draft.to) ?? from) }
}

/** What is left to suggest after a decision on an earlier version, whose words stand in the text if it was accepted. */
function afterEnd(document: number, reading: Reading, draft: Draft, accepted: Range): Draft | undefined {
  const struck = rangeOf(reading, draft)
  const from = Math.min(struck.from, accepted.from)
  const to = Math.max(struck.to, accepted.to)
  const wasAccepted = accepted.from < accepted.to
  const range = wasAccepted ? { from, to } : struck
  const rest = narrowed(range.from, reading.characters.text.slice(range.from, range.to), draft.new)
  if (!rest) return undefined
  if (!wasAccepted) return successor(document, draft, { from: draft.from, to: draft.to, new: draft.new })
  const positions = positionsOf(reading.characters, { from: rest.at, to: rest.at + rest.remove })
  return successor(document, draft, { ...positions, new: rest.insert })
}

/** What is left to suggest beside a mark that someone else has changed meanwhile. */
function besideMark(document: number, reading: Reading, draft: Draft, mark: Mark): Draft {
  const struck = rangeOf(reading, draft)
  const range = struck.from < struck.to ? struck : { from: mark.to, to: mark.to }
  const added = narrowed(0, draft.based_on, draft.new)?.insert ?? ''
  return successor(document, draft, { ...positionsOf(reading.characters, range), new: added })
}

/** A draft, once the server's text and records are known: itself, another in its place, or nothing if all is said. */
export function rebased(document: number, reading: Reading, draft: Draft): Draft | undefined {
  const { characters, records, marks } = reading
  const [record, mark] = [records.get(draft.id), marks.get(draft.id)]
  if (includesVersion(record?.version, draft.version)) return undefined
  const ends = (record && endsOf(record)) ?? draft.ends
  const [before, after] = (ends ?? []).map((id) => characters.find(id))
  // From another node, news of a suggestion can come before its text.
  if (ends && !(before && after)) return draft
  const known = record && followsRecord(draft, record) ? { ...draft, ends, based_on: record.new } : draft
  if (markOf(reading, draft)) return JSON.stringify(known) === JSON.stringify(draft) ? draft : known
  if (mark) return besideMark(document, reading, known, mark)
  if (before && after) return afterEnd(document, reading, draft, { from: before.at, to: after.at })
  const lost = [draft.from, draft.to].some((position) => offsetOf(characters, position) === undefined)
  if (!lost && !record) return draft
  return successor(document, draft, { ...positionsOf(characters, rangeOf(reading, draft)), new: draft.new })
}

/** Where someone else's mark has come to lie within what a draft strikes, the draft becomes one on each side of it. */
export function splitAroundMarks(document: number, reading: Reading, drafts: readonly Draft[]): Draft[] {
  const { characters } = reading
  return planDrafts(reading, drafts).placed.flatMap(({ typed, passage, rest }) => {
    if (rest.length === 0) return typed
    const parts = rest.map((range, index) =>
      successor(document, typed, { ...positionsOf(characters, range), new: '' }, index + 1),
    )
    return [...parts, { ...typed, from: positionBefore(characters, passage.from) }]
  })
}
