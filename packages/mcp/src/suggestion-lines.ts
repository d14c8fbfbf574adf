// How suggestions read in the tools' answers.
import type { Effect, SuggestionInfo } from '@stockpot/core'
import type { DeadLink } from '@stockpot/library'
import { firstOf, startOf } from './paging.ts'

const MOST_EFFECTS = 50
const MOST_DEAD_LINKS = 20

/** Quoted on one line. What is left out is counted. */
export function excerpt(text: string, most: number): string {
  const start = startOf(text, most)
  return JSON.stringify(start) + (start === text ? '' : ` (and ${text.length - start.length} more characters)`)
}

export function byWhom({ author, mine }: SuggestionInfo): string {
  return author === null ? 'by an unnamed author' : `by ${startOf(author, 100)}${mine ? ' (you)' : ''}`
}

/** What follows a suggestion's path or author: its line, or what it does to the whole file. */
export function placeOf({ kind, line, new: target }: SuggestionInfo): string {
  if (kind === 'file_move') return `, to move it to ${target || 'a folder that you cannot see'}`
  if (kind === 'file_deletion') return ', to delete it'
  return line ? `, line ${line}` : ''
}

export function deadLinkLines(links: readonly DeadLink[]): string[] {
  if (links.length === 0) return []
  const lines = links.map(({ path, target }) => `- ${path} links to ${excerpt(target, 200)}`)
  return [
    'With this change, these links are dead: no file has that name. Check them.',
    ...firstOf(lines, MOST_DEAD_LINKS),
  ]
}

export function effectLines(effects: readonly (Effect & { path?: string })[]): string[] {
  if (effects.length === 0) return []
  const lines = effects.map(({ path, text }) => `- ${path ? `${path}: ` : ''}${text}`)
  return ['Effects on the dish, if accepted:', ...firstOf(lines, MOST_EFFECTS)]
}
