// A suggestion that a person is typing. The editor says what it should be by now, and the server makes the marks agree,
// so sending the same one twice, or late, does no harm.
import type { CharacterId, Characters } from '../marks/characters.ts'
import type { Mark } from '../marks/marked-text.ts'
import type { MarkRecord } from '../marks/records.ts'
import { overlaps } from '../splices.ts'

export const MOST_TYPED_AT_ONCE = 100
export const MOST_TYPING_EDITORS = 100

/** Just before or just after a character, even a deleted one. Null is the start of the text. */
export type Position = { id: CharacterId; after: boolean } | null

/** A version vector: how many changes each editor has made to a suggestion. */
export type TypedVersion = Record<string, number>

export interface TypedSuggestion {
  /** The editor chooses a new one's id: `s`, the document's id, `-` and letters or digits. */
  id: string
  version: TypedVersion
  /** The ends of the text that it strikes. */
  from: Position
  to: Position
  new: string
  /** The new side that the server last had, as far as the editor knows. */
  based_on: string
}

/** The delimiter characters on either side of a new side. After an accept, its words stand between their tombstones. */
export type NewSideEnds = [CharacterId, CharacterId]

export type TypedOutcome =
  /** The suggestion is now this version, or a later one. */
  | { status: 'stored' }
  /** The text or the suggestion is not as the editor thought. It catches up, and sends it again. */
  | { status: 'outdated' }
  /** It is not pending. `version` is the last that the server had. */
  | { status: 'ended'; version: TypedVersion; ends?: NewSideEnds }
  | { status: 'refused'; reason: string }

export function typedId(document: number, name: string): string {
  return `s${document}-${name}`
}

export function includesVersion(version: TypedVersion | undefined, other: TypedVersion): boolean {
  return Object.entries(other).every(([editor, count]) => (version?.[editor] ?? 0) >= count)
}

export function endsOf({ anchors }: MarkRecord): NewSideEnds | undefined {
  const [before, after] = anchors.slice(8)
  return before && after && [before, after]
}

export function positionAfter(characters: Characters, offset: number): Position {
  return offset === 0 ? null : { id: characters.idAt(offset - 1), after: true }
}

export function positionBefore(characters: Characters, offset: number): Position {
  return { id: characters.idAt(offset), after: false }
}

/** Undefined if this text has never held the character. */
export function offsetOf(characters: Characters, position: Position): number | undefined {
  if (!position) return 0
  const found = characters.find(position.id)
  return found && found.at + (position.after && found.alive ? 1 : 0)
}

/** Whether its author may go on typing in a mark: all that this could remove is the author's own. */
export function isOpenToTyping(marks: readonly Mark[], mark: Mark, record: MarkRecord): boolean {
  const [, oldEnd, newStart] = mark.markup
  if (mark.state === 'broken' || mark.new !== record.new || record.crossed || oldEnd?.to !== newStart?.from)
    return false
  return !marks.some((other) => other !== mark && overlaps(other, mark))
}

/** Whether the editor had seen all that the record holds. */
export function followsRecord(typed: TypedSuggestion, record: MarkRecord & { version?: TypedVersion }): boolean {
  return record.version ? includesVersion(typed.version, record.version) : record.new === typed.based_on
}
