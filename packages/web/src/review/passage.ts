import { plainText } from '@stockpot/cooklang'
import { diffWords, type SuggestionInfo, type WordPart } from '@stockpot/core'
import { withWholeAmounts } from './whole-amounts.ts'

export interface PassagePart {
  /** `departed` is where a passage was, and `arrived` is where it goes. */
  kind: WordPart['kind'] | 'departed' | 'arrived'
  text: string
}

type Change = Pick<SuggestionInfo, 'old' | 'new' | 'context'>

/** Less than the server sends, so that a line which it has cut short is always seen to be. */
const MOST_AROUND = 90
const FEW_WORDS = 24
const SHORTEST_MOVE = 20

function tail(text: string, most = MOST_AROUND): string {
  return text.length > most ? `…${text.slice(text.indexOf(' ', text.length - most) + 1)}` : text
}

export function head(text: string, most = MOST_AROUND): string {
  return text.length > most
    ? `${text.slice(0, Math.max(0, text.lastIndexOf(' ', most)) || most).toWellFormed()}…`
    : text
}

/** The rest of a suggestion's line. A long line is cut between words, where it has any. */
export function surroundings({ context }: Pick<Change, 'context'>): { before: string; after: string } {
  const { before = '', after = '' } = context ?? {}
  return { before: tail(before.slice(before.lastIndexOf('\n') + 1)), after: head(after.split('\n', 1)[0] ?? '') }
}

/** A word diff, in which text that goes from one place and comes in another is a move. */
export function differenceOf(before: string, after: string): PassagePart[] {
  const parts: PassagePart[] = withWholeAmounts(diffWords(before, after))
  const long = parts.filter(({ kind, text }) => kind !== 'same' && text.trim().length >= SHORTEST_MOVE)
  for (const [first, second, third] of Map.groupBy(long, ({ text }) => text.trim()).values()) {
    if (!first || !second || third || first.kind === second.kind) continue
    for (const part of [first, second]) part.kind = part.kind === 'removed' ? 'departed' : 'arrived'
  }
  return parts
}

/** A change with the rest of its line, as it is typed. */
export function sourcePassage(change: Change): PassagePart[] {
  const { before, after } = surroundings(change)
  return [{ kind: 'same', text: before }, ...differenceOf(change.old, change.new), { kind: 'same', text: after }]
}

/** The same as a cook reads it. Undefined where that is no different, or would not show that anything changes. */
export function cookPassage(change: Change): PassagePart[] | undefined {
  const around = surroundings(change)
  // A cut may fall inside an ingredient, whose remains would show as Cooklang.
  const before = around.before.replace(/^…[^@#~]*\}\s*/, '…')
  const after = around.after.replace(/\s*[@#~][^}]*…$/, '…')
  const [old = '', next = ''] = [change.old, change.new].map((side) => plainText(before + side + after))
  const unchanged = old === before + change.old + after && next === before + change.new + after
  return old === next || unchanged ? undefined : differenceOf(old, next)
}

/** With only a few words on either side of what changes. */
export function briefly(parts: PassagePart[]): PassagePart[] {
  const [first, last] = [
    parts.findIndex(({ kind }) => kind !== 'same'),
    parts.findLastIndex(({ kind }) => kind !== 'same'),
  ]
  const textOf = (some: PassagePart[]): string => some.map(({ text }) => text).join('')
  if (first === -1) return parts
  return [
    { kind: 'same', text: tail(textOf(parts.slice(0, first)), FEW_WORDS) },
    ...parts.slice(first, last + 1),
    { kind: 'same', text: head(textOf(parts.slice(last + 1)), FEW_WORDS) },
  ]
}
