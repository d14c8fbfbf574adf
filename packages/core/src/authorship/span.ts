import type { Page } from '../api.ts'
import type { CharacterId } from '../marks/characters.ts'

/** A stretch of the base view that one principal wrote, in UTF-16 code units. */
export interface AuthorSpan {
  from: number
  to: number
  /** Null for text from before authorship was kept. */
  author: string | null
  agent: boolean
  /** Who accepted it, if it was a suggestion. */
  accepted_by: string | null
  /** If asked for: the Yjs ids of its first and last character, by which an editor finds it in a text that has moved on. */
  anchors?: [CharacterId, CharacterId]
}

export interface AuthorshipPage extends Page {
  spans: AuthorSpan[]
}
