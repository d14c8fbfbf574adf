// Undo right after a decision, from its toast or by Ctrl Z, and taking back an accept later.

import { signal } from '@preact/signals'
import { type BulkOutcome, StockpotError, type SuggestionInfo } from '@stockpot/core'
import { useMemo } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { plainMessage } from '../connection/plain-message.ts'
import { MAC, useKeys } from '../design/keys.ts'
import { toast, toastFailure } from '../design/toasts.tsx'
import { capitalized, count } from '../design/wording.ts'
import { displayName } from '../library/tree.ts'
import type { Decided } from './decide.ts'
import { isRemark } from './remarks.ts'

/** A decision made on this page. */
export interface Undoable {
  suggestions: SuggestionInfo[]
}

/** The decisions that Ctrl Z can still undo, the latest last. */
export const undoable = signal<Undoable[]>([])

/** Gives the ids that it worked for. Throws if it worked for none. */
async function request(action: 'revert' | 'reopen', ids: string[]): Promise<string[]> {
  const { decided, skipped } = await api.post<BulkOutcome>(`/api/suggestions/${action}`, { ids })
  if (skipped[0] && decided.length === 0) throw new StockpotError('conflict', plainMessage(skipped[0].message))
  if (skipped[0])
    toastFailure(`${count(skipped.length, 'change')} could not be undone. ${plainMessage(skipped[0].message)}`)
  return decided
}

const idsOf = (suggestions: SuggestionInfo[]): string[] => suggestions.map(({ id }) => id)

/** Removes what these accepted suggestions changed, and keeps all that came after. */
export function takeBack(suggestions: SuggestionInfo[]): Promise<string[]> {
  return request('revert', idsOf(suggestions))
}

/** Makes rejected or reverted suggestions wait for a decision again. */
export function reopen(suggestions: SuggestionInfo[]): Promise<string[]> {
  return request('reopen', idsOf(suggestions))
}

let undoing: Promise<unknown> = Promise.resolve()

/** Puts the suggestions back as they were before the decision. Two quick presses undo two decisions, in order. */
export function undoDecision(decision = undoable.peek().at(-1)): void {
  if (!decision) return
  const { suggestions } = decision
  undoable.value = undoable.peek().filter((other) => other !== decision)
  if (suggestions.length > 1) toast(`Undoing ${count(suggestions.length, 'decision')}…`, undefined, 'decision')
  const run = async (): Promise<void> => {
    const ids = suggestions[0]?.status === 'accepted' ? await takeBack(suggestions) : idsOf(suggestions)
    const reopened = await request('reopen', ids)
    toast(
      `Undone. ${reopened.length === 1 ? 'The suggestion waits' : `${count(reopened.length, 'suggestion')} wait`} again.`,
      undefined,
      'decision',
    )
  }
  undoing = undoing.then(run).catch(toastFailure)
}

/** A decided card leaves the screen at once, so this is what says how it went. */
export function announce({ suggestions, left }: Decided): void {
  const [first, second] = suggestions
  if (!first) return
  const done = suggestions.every(isRemark) ? 'Resolved' : capitalized(first.status)
  const text =
    second && !isRemark(first)
      ? `${done} ${count(suggestions.length, 'suggestion')}.`
      : `${done} in ${displayName(first.path)}.`
  if (first.status === 'withdrawn') toast(text, undefined, 'decision')
  else {
    const decision = { suggestions }
    undoable.value = [...undoable.peek(), decision]
    toast(text, { label: 'Undo', run: () => undoDecision(decision) }, 'decision')
  }
  if (left) toastFailure(left)
}

export function isUndoKey({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean {
  return key.toLowerCase() === 'z' && (MAC ? metaKey : ctrlKey) && !shiftKey && !altKey
}

/** On a page with no text of its own to undo. Only what was decided on this visit to the page is undone. */
export function useUndoKey(): void {
  const earlier = useMemo(() => new Set(undoable.peek()), [])
  useKeys((event) => {
    const latest = undoable.peek().at(-1)
    const typing = event.target instanceof Element && event.target.closest('input, textarea, dialog')
    if (!isUndoKey(event) || event.repeat || typing || !latest || earlier.has(latest)) return
    event.preventDefault()
    undoDecision()
  }, [])
}
