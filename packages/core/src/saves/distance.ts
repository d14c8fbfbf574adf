import { lineEdits } from '../merge/line-edits.ts'
import { endedLines, splitWords } from '../merge/tokens.ts'
import { findResolutions, resolved, writtenMarks } from './resolutions.ts'

/** How far a save is from a text that it may have started from. Writing one line costs 1. */
export interface Distance {
  /** What the writer would have had to write. */
  written: number
  /** That, and what the writer would have had to remove. */
  total: number
}

/** Removing a line is likelier than writing, by chance, the very line that someone else did. */
const REMOVED_LINE = 0.5
/** Within a line it is the other way round: two people easily add the same "and". */
const REMOVED_WORDS = 1.2
/** What any change to a line costs. A smaller difference is only a hint. */
export const LEAST_EDIT = 0.05
const OWN_LINE = 2 * LEAST_EDIT
const SLIGHT = 0.01
/** A line that keeps this share of another's words is surely an edit of it, and with this share perhaps. */
const SURELY = 0.75
const PERHAPS = 0.5

/** `own` has lines that the writer once wrote. Writing one of those again takes no coincidence. */
export function distance(start: string, saved: string, own?: ReadonlySet<string>): Distance {
  const resolutions = findResolutions(start, saved)
  const before = endedLines(resolved(start, resolutions))
  const after = endedLines(saved)
  // A mark that the save has and the start lacks is as good as a line, however much was typed in and around it.
  let written = writtenMarks(saved).length - (writtenMarks(start).length - resolutions.length)
  // Rejecting a mark gives the text from before it, which is then the likelier start.
  let removed = SLIGHT * resolutions.filter(({ decision }) => decision === 'reject').length
  for (const { from, to, newFrom, newTo } of lineEdits(before, after)) {
    const old = before.slice(from, to).map(wordsOf)
    const fresh = after.slice(newFrom, newTo).map(wordsOf)
    if (old.length === 1 && fresh.length === 1 && old[0]?.length && fresh[0]?.length) {
      const edit = editOf(old[0], fresh[0])
      written += edit.written
      removed += edit.removed
      continue
    }
    // A blank line or a rule says nothing of where a text came from.
    for (const words of old) removed += words.length > 0 ? REMOVED_LINE : SLIGHT
    for (const [index, words] of fresh.entries()) {
      if (words.length > 0) written += own?.has(after[newFrom + index]?.slice(0, -1) ?? '') ? OWN_LINE : 1
      else removed += SLIGHT
    }
  }
  return { written, total: written + removed }
}

function editOf(old: string[], fresh: string[]): { written: number; removed: number } {
  const left = new Map<string, number>()
  for (const word of old) left.set(word, (left.get(word) ?? 0) + 1)
  let shared = 0
  for (const word of fresh) {
    const count = left.get(word) ?? 0
    if (count > 0) shared++
    left.set(word, count - 1)
  }
  const kept = shared / old.length
  if (kept >= SURELY)
    return { written: LEAST_EDIT + 0.9 * (1 - shared / fresh.length), removed: REMOVED_WORDS * (1 - kept) }
  return { written: kept >= PERHAPS ? 1 - SLIGHT : 1, removed: REMOVED_LINE * (1.5 - kept / 2) }
}

function wordsOf(line: string): string[] {
  return splitWords(line).filter((word) => /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(word))
}
