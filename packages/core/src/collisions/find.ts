// Finds where two people changed one word without seeing each other's change, so that it now reads as neither wrote it.
import { firstDelimiter } from '../marks/grammar.ts'
import type { Range } from '../splices.ts'
import { type Run, UNKNOWN_LETTERS } from './versions.ts'

/** Longer stretches with no blank in common are two rewrites, and no word that met another. */
const LONGEST = 1000

export interface Collision extends Range {
  merged: string
  /** Undefined if the editor's letters are not all known. */
  arriving: string | undefined
  present: string
  /** A character that the other person wrote there, unless they only deleted. */
  unseen: Run['unseen']
  /** One that they deleted. */
  removed: Run['removed']
}

let segmenter: Intl.Segmenter | undefined

/** Words and what stands between them. `1/2` is one word, as `1.5` is. */
function tokensOf(text: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' })
  const tokens: string[] = []
  for (const { segment } of segmenter.segment(text)) {
    if (/^\d/.test(segment) && tokens.at(-1) === '/' && /\d$/.test(tokens.at(-2) ?? ''))
      tokens.push(tokens.splice(-2).join('') + segment)
    else tokens.push(segment)
  }
  return tokens
}

/** The stretches between blanks that all three texts share, each with its offset in the merged text. */
function* stretchesOf(runs: Iterable<Run>): Generator<Run & { at: number }> {
  let stretch: Run & { at: number } = { at: 0, arriving: '', present: '', merged: '' }
  const add = (run: Run): void => {
    for (const side of ['arriving', 'present', 'merged'] as const) stretch[side] += run[side]
    stretch.unseen ??= run.unseen
    stretch.removed ??= run.removed
  }
  const shared = (text: string): Run => ({ arriving: text, present: text, merged: text })
  for (const run of runs) {
    const { merged } = run
    const blank = run.arriving && run.present ? merged.search(/\s/) : -1
    add(blank === -1 ? run : shared(merged.slice(0, blank)))
    if (blank === -1) continue
    yield stretch
    let tail = merged.length
    while (!/\s/.test(merged.charAt(tail - 1))) tail--
    stretch = { at: stretch.at + stretch.merged.length - blank + tail, ...shared(merged.slice(tail)) }
  }
  yield stretch
}

/** The editor may still have shown a suggestion that has been decided since. Its person changed the old side. */
function withoutSuggestion(text: string): string {
  return text.replace(/\{--|--\}|\{\+\+.*?(?:\+\+\}|$)/gs, '')
}

function collisionIn({ at, arriving, present, merged, unseen, removed }: Run & { at: number }): Collision | undefined {
  if (merged === arriving || merged === present) return undefined
  if (Math.max(merged.length, arriving.length, present.length) > LONGEST) return undefined
  const own = firstDelimiter(merged) ? arriving : withoutSuggestion(arriving)
  const all = [tokensOf(merged), tokensOf(own), tokensOf(present)] as const
  const [mixed, ...versions] = all
  const written = new Set(versions.flat())
  if (!mixed.some((token) => /[\p{L}\p{N}]/u.test(token) && !written.has(token))) return undefined
  const agree = (index: number): boolean => all.every((tokens) => tokens.at(index) === mixed.at(index))
  let from = at
  while (agree(0)) from += all.map((tokens) => tokens.shift())[0]?.length ?? 0
  while (agree(-1)) for (const tokens of all) tokens.pop()
  const [text = '', mine = '', theirs = ''] = all.map((tokens) => tokens.join(''))
  if ([text, mine, theirs].some(firstDelimiter)) return undefined
  const known = mine.includes(UNKNOWN_LETTERS) ? undefined : mine
  return { from, to: from + text.length, merged: text, arriving: known, present: theirs, unseen, removed }
}

/** In the order of the text. */
export function* findCollisions(runs: Iterable<Run>): Generator<Collision> {
  for (const stretch of stretchesOf(runs)) {
    const collision = collisionIn(stretch)
    if (collision) yield collision
  }
}
