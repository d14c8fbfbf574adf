// Threads as they cross HTTP and a document's socket. Field names are the public ones. Times are ISO 8601.
import type { CharacterId } from '../marks/characters.ts'
import type { Range } from '../splices.ts'

export type ThreadStatus = 'open' | 'resolved'

export interface CommentInfo {
  id: string
  author: string
  agent: boolean
  /** Plain text. */
  text: string
  at: string
  /** Whether the asker wrote it. Not on a socket. */
  mine?: boolean
  /** The names that it mentions, without the `@`. */
  mentions: string[]
}

/** The two ends of a passage. */
export interface PassageAnchor {
  first: CharacterId
  last: CharacterId
  /** Its words stood nowhere else in the document, so if they turn up elsewhere, they were moved. */
  unique: boolean
}

interface Thread {
  id: string
  /** Null for a thread on the whole document. For one on a suggestion, that suggestion's old side. */
  quote: string | null
  suggestion_id: string | null
  status: ThreadStatus
  resolved_by: string | null
  comments: CommentInfo[]
  /** The built-in assistant has been asked, and has yet to answer. */
  answering?: true
  /** Stockpot started it, since two edits met in one word: what that came to read, and what each person had. */
  collision?: { text: string; versions: { author: string; text: string }[] }
}

/** A thread on its document's socket. `quote` is the passage as the server last saw it; `placeThread` finds it now. */
export interface ThreadRecord extends Thread {
  anchor: PassageAnchor | null
}

export interface ThreadInfo extends Thread {
  document_id: number
  path: string
  /** Where the passage or the suggestion stands in the stored text, if it does. */
  at: Range | null
  line: number | null
  /** Its passage has been deleted, so `quote` is how it last read. */
  detached: boolean
}

/** The answer to a new comment. */
export interface PostedThread extends ThreadInfo {
  /** Sentences for the writer, each about someone whom the comment did not reach. */
  notices: string[]
}

/** Someone who may see a document, and so may be mentioned in it. */
export interface Mentionable {
  name: string
  agent: boolean
  /** Whether a mention by the asker would reach them. */
  reachable: boolean
}
