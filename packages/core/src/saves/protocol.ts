// What a synced folder and the Library say to each other, in process and over HTTP.
import type { FileEntry, StoreIdentity } from '../api.ts'
import type { ErrorCode } from '../errors.ts'
import type { FileFormat } from '../files/format.ts'
import type { Limits } from '../limits.ts'
import type { Rights } from '../principal.ts'

/** The most saves or ids in one request. */
export const LONGEST_BATCH = 200
/** The most files that move together, as those of a renamed folder do. */
export const MOST_MOVES = 10_000
/** The most lines of one save that are `doubtful`. */
export const MOST_LINES = 20_000

export interface Greeting extends Rights {
  store: StoreIdentity
  limits: Pick<Limits, 'documentBytes' | 'attachmentBytes' | 'frameBytes'>
  /** Whether this folder has held files of this library before. */
  known: boolean
}

export interface FileText extends FileEntry {
  text: string
  format: FileFormat
}

export interface Creation {
  action: 'create'
  path: string
  text: string
  format: FileFormat
}

/** A saved text, to be merged. It brings a document back from the trash, to `path`. */
export interface Modification {
  action: 'edit'
  id: number
  path: string
  /** Made up by the sender. A save with a key that has been seen changes nothing. */
  key: string
  text: string
  format: FileFormat
  /** The text that the writer started from. Without it nothing is removed, and changed lines become suggestions. */
  ancestor?: string
  /** The text that the file held, where that is not `ancestor`. What the save undoes of it becomes a suggestion. */
  latest?: string
  /** The file shows the marks in a Markdown note's body, so resolving one there is a decision. */
  marks?: boolean
  /** Git wrote the text. It decides nothing, and does not differ by lacking marks. */
  git?: boolean
  /** Lines that the writer may never have seen come or go. A change that involves one becomes a suggestion. */
  doubtful?: string[]
  /** For a restored store, in place of `ancestor`: the document's `updated_at` when the two were last in sync. */
  since?: string
}

/** Moves that succeed or fail together, so that files can swap names. No link is rewritten. */
export interface Renaming {
  action: 'move'
  moves: { id: number; path: string }[]
  /** The folder that the file left is still there, and empty. So it was the file that moved, and not its folder. */
  emptied?: boolean
}

/** Refused unless the file still has this `hash`: an edit beats a delete. */
export interface Deletion {
  action: 'trash'
  id: number
  hash: string
}

export type Save = Creation | Modification | Renaming | Deletion

export interface Saved {
  /** The files that it touched, as they are now. None after a delete. */
  files: FileEntry[]
  /** The library now has another text than the one saved, so the file should be fetched. */
  differs?: boolean
  /** How many suggestions were made of it. */
  suggested?: number
  /** Some of the text could be neither merged nor suggested, so the sender must keep a copy. */
  unplaced?: boolean
}

export type SaveResult = Saved | { error: { code: ErrorCode; message: string } }
