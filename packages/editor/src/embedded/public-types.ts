import type { EditorState, Extension } from '@codemirror/state'
import type { Command } from '@codemirror/view'

export interface StockpotOptions {
  /** The server, such as `https://pot.example.com`. On another origin, it needs `--allow-origin`. */
  url: string
  /**
   * A token, or a function that fetches one. The function is called at the start, and again whenever its token has
   * ended. Give it tokens that stand for one person (`person_id`), so that their unsent edits outlast each token.
   */
  token: string | (() => string | Promise<string>)
  /** The path of a document in the library, such as `notes/Plan.md`. */
  path: string
  /** Whether typing starts out as suggestions, for someone who may also write. */
  suggesting?: boolean
  /** `false` leaves out the panel under the text. Show what `onStatus` says in its place. */
  panel?: boolean
  /** Called at the start, and whenever the status changes. */
  onStatus?(status: Status): void
}

export interface Status {
  /**
   * `kept`: offline, with edits that wait in this browser. `unsaved`: the same, but its storage has failed.
   * `refused`: the server will not take a typed suggestion. `closed`: there is no document to work on.
   */
  state: 'connecting' | 'saving' | 'saved' | 'offline' | 'kept' | 'unsaved' | 'refused' | 'closed'
  /** What typing does. */
  mode: 'editing' | 'suggesting' | 'reading'
  /** A sentence for the person: why the document is closed, or why what they just did had no effect. */
  message: string | undefined
  undelivered: UndeliveredEdits[]
}

/** Edits that the server will not take. They are offered until their author discards them. */
export interface UndeliveredEdits {
  path: string
  reason: string
  /** The whole document, as this browser has it. */
  text: string
  discard(): Promise<void>
}

/** Makes a view show a document of a Stockpot server, live. The document's text replaces the view's own. */
export declare function stockpot(options: StockpotOptions): Extension

/** These three act on the suggestion at the caret. */
export declare const acceptSuggestion: Command
export declare const rejectSuggestion: Command
export declare const withdrawSuggestion: Command
export declare const nextSuggestion: Command
export declare const previousSuggestion: Command
/** For someone who may write. For others the scope decides. */
export declare const switchSuggesting: Command
/** The person's own edits, never another's. CodeMirror's commands of these names do nothing in a live document. */
export declare const undo: Command
export declare const redo: Command
/** Opens a box for a comment on the selection, or on the whole document if nothing is selected. */
export declare const startComment: Command

/** The view's text without hidden marks: with every pending suggestion left out (`base`, the default), or `accepted`. */
export declare function documentText(state: EditorState, view?: 'base' | 'accepted'): string

/** For signing out, once the views are destroyed: removes this browser's copies, but for those with unsent edits. */
export declare function forgetDocuments(): Promise<void>
