import type { Mentionable } from '@stockpot/core'

const MOST_OFFERED = 6
const LONGEST_NAME = 60

const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase()

/** The `@` that the caret follows, and what has been typed of a name. One inside a word is an e-mail address. */
export function mentionBefore(text: string, caret: number): { from: number; typed: string } | undefined {
  const from = text.slice(0, caret).lastIndexOf('@')
  const typed = text.slice(from + 1, caret)
  if (from === -1 || /[\p{L}\p{N}]/u.test(text[from - 1] ?? '') || /^\s|\n/.test(typed)) return undefined
  return typed.length > LONGEST_NAME ? undefined : { from, typed }
}

/** Those whose name starts so, then those in whose name a later word does. */
export function matchingNames(everyone: Mentionable[], typed: string): Mentionable[] {
  const start = folded(typed)
  const first = everyone.filter(({ name }) => folded(name).startsWith(start))
  const later = everyone.filter(({ name }) => folded(name).replace(/[-_]/g, ' ').includes(` ${start}`))
  return [...new Set([...first, ...later])].slice(0, MOST_OFFERED)
}

/** A comment's text in pieces, of which every second one is a mention of one of `names`. */
export function splitAtMentions(text: string, names: string[]): string[] {
  if (names.length === 0) return [text]
  const patterns = names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  return text.split(new RegExp(`(?<![\\p{L}\\p{N}])(@(?:${patterns.join('|')}))(?![\\p{L}\\p{N}])`, 'iu'))
}
