import type { Decision, Seen } from '../api.ts'
import { quote, StockpotError } from '../errors.ts'
import { type Range, removals, type Splice } from '../splices.ts'
import type { Mark } from './marked-text.ts'

/** Refuses a decision that might delete text which its reviewer has not seen. */
export function checkSeen(mark: Mark, seen: Seen | undefined): void {
  // A broken suggestion loses only what is left of its delimiters, so there is nothing unseen to protect.
  if (mark.state === 'broken') return
  const current = { old: mark.old, new: mark.new }
  const now = `It now reads ${quote(mark.old)} → ${quote(mark.new)}.`
  if (!seen) {
    if (mark.state === 'intact') return
    const act = mark.markup.length > 0 ? 'typed in' : 'changed or moved the file of'
    const message = `Someone has ${act} suggestion ${mark.id}. ${now} Review it by itself, and send that text as "seen".`
    throw new StockpotError('conflict', message, current)
  }
  const otherNote = mark.kind === 'comment' && seen.note !== undefined && seen.note !== mark.note
  if (seen.old !== mark.old || seen.new !== mark.new || otherNote) {
    throw new StockpotError(
      'conflict',
      `Suggestion ${mark.id} has changed since you saw it. ${now} Review it again.`,
      current,
    )
  }
}

/** Removes the marks and the losing sides. It never inserts, so the winning text keeps its cursors and its history. */
export function planDecision(marks: readonly Mark[], decision: Decision): Splice[] {
  return removals(
    marks.flatMap((mark): Range[] => mark.markup.concat(decision === 'accept' ? mark.oldSide : mark.newSide)),
  )
}
