// What the routes for taking changes back answer.

/** One change that was taken back, or that was not. */
export interface RevertedChange {
  document_id: number
  path: string
  at: string
  kind: 'accepted' | 'typed' | 'written' | 'created' | 'moved' | 'deleted' | 'restored'
  /** Of an accepted suggestion. */
  suggestion_id: string | null
  /** The start of the words that it removed and that it added, or the two paths of a move. */
  old: string
  new: string
}

export interface RevertOutcome {
  /** The newest first. */
  reverted: RevertedChange[]
  skipped: (RevertedChange & { message: string })[]
  /** Send it back to do just what a dry run showed, and nothing that came later. */
  until: string
}

/** Someone whose changes can be taken back. */
export interface Contributor {
  id: string
  name: string
  agent: boolean
  last_at: string
}

const EXCERPT_CHARS = 120

/** The start of some passages, for a list that names changes. */
export function excerptOf(passages: readonly string[]): string {
  const text = passages
    .filter((passage) => passage !== '')
    .slice(0, EXCERPT_CHARS)
    .map((passage) => passage.slice(0, EXCERPT_CHARS + 1))
    .join(' … ')
  return text.length > EXCERPT_CHARS ? `${text.slice(0, EXCERPT_CHARS).replace(/\p{Cs}$/u, '')}…` : text
}
