// What people and agents are told, as it crosses HTTP.
import type { CredentialInfo, Page } from '../api.ts'

export const eventTypes = ['mention', 'reply', 'decision', 'suggestion'] as const
export type EventType = (typeof eventTypes)[number]

export interface EventInfo {
  /** The same each time that the event is delivered. */
  id: string
  type: EventType
  at: string
  document_id: number
  /** The document's path now. */
  path: string
  /** Who wrote the comment, or made the decision or the suggestion. */
  author: string
  agent: boolean
  suggestion_id: string | null
  /** For a mention or a reply. */
  thread_id?: string
  comment_id?: string
  text?: string
  quote?: string | null
  /** Where there is a suggestion: the start of its two sides. */
  old?: string
  new?: string
  change_set?: string | null
  /** For a decision. It is `pending` where one was undone. */
  status?: 'accepted' | 'rejected' | 'reverted' | 'pending'
  reason?: string | null
  /** From the `wait` tool: how many more suggestions of the change set were decided alike. */
  others?: number
}

export interface EventPage {
  events: EventInfo[]
  /** Passing it back acknowledges these events. */
  cursor: string
}

/** Someone's mentions, replies and decisions, the newest first. */
export interface RecentEvents extends Page {
  events: (EventInfo & { unread: boolean })[]
  /** How many are not acknowledged, counted up to 1,000. */
  unread: number
  /** The threads that those are in. */
  unread_threads: string[]
  /** Acknowledges all that there was when the page was read. */
  cursor: string
}

export interface WebhookInfo extends CredentialInfo {
  url: string
  events: EventType[]
  /** The one principal whose events it gets, or null for everyone's. */
  principal_id: string | null
  /** Why the last delivery failed, unless one has succeeded since. */
  failure: { at: string; message: string } | null
}
