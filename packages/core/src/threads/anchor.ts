// Finds a thread's passage by the Yjs ids of its ends, whatever has been typed around or inside it.
import type { Characters } from '../marks/characters.ts'
import { occurrences } from '../marks/passage.ts'
import type { Range } from '../splices.ts'
import type { PassageAnchor, ThreadRecord } from './thread.ts'

/** Every open thread is searched for after each change, so in a longer text a passage is not followed elsewhere. */
const LONGEST_SEARCHED = 500_000

/** `passage` must not be empty. */
export function anchorOf(characters: Characters, { from, to }: Range): PassageAnchor {
  const { text } = characters
  const unique = onlyPlaceOf(text, text.slice(from, to)) !== undefined
  return { first: characters.idAt(from), last: characters.idAt(to - 1), unique }
}

/** Where a thread's passage stands in the stored text. Null if it has none, or if all of it has been deleted. */
export function placeThread(
  characters: Characters,
  { anchor, quote }: Pick<ThreadRecord, 'anchor' | 'quote'>,
): Range | null {
  if (!anchor) return null
  const [first, last] = [characters.find(anchor.first), characters.find(anchor.last)]
  if (!first || !last) return null
  const between = { from: first.at, to: last.alive ? last.at + 1 : last.at }
  if (first.alive && last.alive) return between
  return copyOf(characters.text, quote, between, anchor.unique) ?? (between.from < between.to ? between : null)
}

/**
 * An undo, a cut and paste or a file's save deletes characters and writes them again. A copy counts where it touches
 * what is left of the passage, or anywhere if both it and the passage are the only one.
 */
function copyOf(text: string, quote: string | null, left: Range, unique: boolean): Range | undefined {
  if (!quote) return undefined
  const start = Math.max(0, left.from - quote.length)
  const [near] = occurrences(text.slice(start, left.to + quote.length), quote)
  const found = near === undefined ? (unique ? onlyPlaceOf(text, quote) : undefined) : start + near
  return found === undefined ? undefined : { from: found, to: found + quote.length }
}

function onlyPlaceOf(text: string, words: string): number | undefined {
  const places = text.length > LONGEST_SEARCHED ? [] : occurrences(text, words)
  return places.length === 1 ? places[0] : undefined
}
