import type { ThreadRecord } from '@stockpot/core'
import element from 'crelt'
import { button } from '../threads/elements.ts'

const LONGEST_SHOWN = 60

/** A button for each person's version of a word in which their edits met. */
export function choices(
  { versions }: NonNullable<ThreadRecord['collision']>,
  choose: (version: number) => unknown,
): HTMLElement {
  const buttons = versions.flatMap(({ text }, index) => {
    // Both may have made the same correction.
    if (versions.findIndex((other) => other.text === text) < index) return []
    const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN).toWellFormed()}…` : text
    return button(text ? `Keep “${shown}”` : 'Delete it', () => choose(index))
  })
  return element('div', { class: 'stockpot-choices', role: 'group', 'aria-label': 'Versions' }, buttons)
}
