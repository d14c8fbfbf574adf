import type { WordPart } from '@stockpot/core'

/** Text that stays, and the change that follows it. */
type Hunk = Record<WordPart['kind'], string>

const KINDS = ['same', 'removed', 'added'] as const

function hunksOf(parts: WordPart[]): Hunk[] {
  const hunks: Hunk[] = []
  for (const { kind, text } of parts) {
    if (kind === 'same' || hunks.length === 0) hunks.push({ same: '', removed: '', added: '' })
    ;(hunks.at(-1) as Hunk)[kind] += text
  }
  return hunks
}

/** Widens a diff so that an amount changes whole: `1 1/2` to `1/2` must not show as a struck ` 1` between digits. */
export function withWholeAmounts(parts: WordPart[]): WordPart[] {
  const hunks = hunksOf(parts)
  for (const [index, hunk] of hunks.entries()) {
    const touches = (edge: RegExp): boolean => edge.test(hunk.removed.slice(0, 2)) || edge.test(hunk.added.slice(0, 2))
    const ends = [hunk.removed, hunk.added].some((side) => /\d[ ./,]?$/.test(side.slice(-2)))
    const next = hunks[index + 1]
    const before = (touches(/^[ ./,]?\d/) && /(?:\d+ )?\d+[ ./,]?$/.exec(hunk.same.slice(-12))?.[0]) || ''
    const after = (ends && next && /^(?:\/$|[ ./,]?\d+(?:\/\d+)?)/.exec(next.same)?.[0]) || ''
    hunk.same = hunk.same.slice(0, hunk.same.length - before.length)
    hunk.removed = before + hunk.removed + after
    hunk.added = before + hunk.added + after
    if (next) next.same = next.same.slice(after.length)
  }
  const joined: Hunk[] = []
  for (const hunk of hunks) {
    const last = joined.at(-1)
    if (last && hunk.same === '') for (const kind of KINDS) last[kind] += hunk[kind]
    else joined.push(hunk)
  }
  return joined.flatMap((hunk) => KINDS.flatMap((kind) => (hunk[kind] ? [{ kind, text: hunk[kind] }] : [])))
}
