// Finds a thread's passage by the Yjs ids of its ends, whatever has been typed around or inside it.
import type { Characters } from '../marks/characters.ts'
import type { Range } from '../splices.ts'
import type { PassageAnchor, ThreadRecord } from './thread.ts'

/** `passage` must not be empty. */
export function anchorOf(characters: Characters, { from, to }: Range): PassageAnchor {
  const { text } = characters
  const words = text.slice(from, to)
  const unique = text.indexOf(words) === from && !text.includes(words, from + 1)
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
  const at = (from: number): Range => ({ from, to: from + quote.length })
  const near = text.indexOf(quote, left.from - quote.length)
  if (near !== -1 && near <= left.to) return at(near)
  const only = unique ? text.indexOf(quote) : -1
  return only !== -1 && only === text.lastIndexOf(quote) ? at(only) : undefined
}
