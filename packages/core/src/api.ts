// What the Library answers, and so what crosses HTTP. Field names are the public ones. Times are ISO 8601.
import type { Principal, Rights } from './principal.ts'

export type View = 'stored' | 'base' | 'accepted'
/** `authored` is the text without pending suggestions made in Stockpot, but with marks that people typed or imported. */
export type ExportView = View | 'authored'

export interface Page {
  next_cursor?: string
}

export interface DocumentInfo {
  id: number
  path: string
  revision: number
  /** How many suggestions wait in it. */
  pending: number
  /** Present on a new file that is itself only suggested so far. */
  proposed?: true
  /** Present on a Markdown file that its front matter makes a recipe. */
  recipe?: true
  /** Present if an editor wrote outside the text, where nothing reads it: for example `Y.Text("monaco")`. */
  other_shapes?: string[]
}

export interface DocumentText extends DocumentInfo {
  text: string
}

export interface TrashEntry {
  id: number
  path: string
  kind: 'document' | 'attachment'
  deleted_at: string
  deleted_by: string
}

/** One file as it is now. For a document, `hash` and `size` describe the stored text as UTF-8. */
export interface FileEntry extends DocumentInfo {
  kind: 'document' | 'attachment'
  size: number
  hash: string
  updated_at: string
}

/** A file went to the trash, or left the folders that the asker may see. */
export interface RemovedEntry {
  id: number
  removed: true
}

/** Ids and revisions mean something only together with these two. */
export interface StoreIdentity {
  id: string
  /** Changes when the store is restored from a backup. */
  epoch: string
}

export interface ChangePage {
  store: StoreIdentity
  /** The cursor was missing or not this store's: the pages from here list every file, not only what changed. */
  reset: boolean
  changes: (FileEntry | RemovedEntry)[]
  cursor: string
  more: boolean
}

export type SuggestionStatus = 'pending' | 'accepted' | 'rejected' | 'withdrawn' | 'reverted'
/** `edited`: someone typed inside. `broken`: a mark was damaged. `gone`: someone deleted every mark of it. */
export type SuggestionState = 'intact' | 'edited' | 'broken' | 'gone'
export type MarkKind = 'replacement' | 'insertion' | 'deletion' | 'highlight' | 'comment'
/** A suggestion about a whole file has no marks. A move's `old` and `new` are paths; a deletion's `old` is the text. */
export type SuggestionKind = MarkKind | 'file_move' | 'file_deletion'
export type Decision = 'accept' | 'reject'

/** What the reviewer was shown. A decision is refused if the text no longer says this. */
export interface Seen {
  old: string
  new: string
  /** Checked for a comment, whose note is what a decision removes. */
  note?: string | null
}

/** One consequence of a suggestion for the dish, such as `butter 200 g → 150 g`. */
export interface Effect {
  kind: 'ingredient' | 'timer' | 'servings'
  change: 'added' | 'removed' | 'changed'
  name: string
  before: string | null
  after: string | null
  text: string
}

export interface SuggestionInfo {
  id: string
  document_id: number
  path: string
  kind: SuggestionKind
  /** Null for a typed or imported mark that names nobody. */
  author: string | null
  /** Whether the asker made it, and so may withdraw it. */
  mine: boolean
  note: string | null
  old: string
  new: string
  status: SuggestionStatus
  change_set: string | null
  change_set_title: string | null
  created_at: string | null
  effects: Effect[]
  /** What its new side said before its author last revised it. */
  revised?: { previous: string; at: string }
  /** For a typed comment: the highlighted passage that it follows. */
  quote?: string
  /** While pending: its state, its line, and the base text on either side. */
  state?: SuggestionState
  line?: number
  context?: { before: string; after: string }
  /** Shared by the suggestions of a whole text that moves lines. Deciding or withdrawing one does so to them all. */
  group?: string
  /** Once decided. */
  decided_by?: string
  decided_at?: string
  reason?: string | null
}

export interface ChangeSetInfo {
  id: string
  title: string
  note: string | null
  author: string
  suggestions: SuggestionInfo[]
  effects: (Effect & { path: string })[]
}

export interface BulkOutcome {
  decided: string[]
  skipped: { id: string; message: string }[]
}

export interface DocumentLinks {
  backlinks: string[]
  forward: string[]
  unresolved: string[]
  /** There are more links than these. */
  truncated?: true
}

export interface SearchHit {
  id: number
  path: string
  title: string
  snippet: string
  /** The matched words, as offsets into the snippet. */
  highlights: { from: number; to: number }[]
}

export interface VersionInfo {
  revision: number
  at: string
  cause: 'created' | 'typed' | 'written' | 'accepted' | 'rejected' | 'restored' | 'reverted'
  /** Who wrote what changed since the version before. */
  authors: { name: string; agent: boolean }[]
  /** Who made the decision, for `accepted` and `rejected`. */
  decided_by: string | null
}

export interface RecipeSummary {
  id: number
  slug: string
  title: string
  category: string
  path: string
  tags: string[]
  /** A URL on this server, for a picture in the library. */
  image: string | null
  /** Whether it fails to parse, and so shows as text. */
  broken: boolean
  /** In a list that is ranked by what is at hand: the ingredients that are not. */
  missing?: string[]
}

export interface RecipeList extends Page {
  recipes: RecipeSummary[]
  categories: string[]
}

/** What is listed of every credential. Its scopes and folders are those in force. */
export interface CredentialInfo extends Rights {
  id: string
  name: string
  created_at: string
  expires_at: string | null
  /** The name of its maker. Null if that was not recorded. */
  granted_by: string | null
  /** The ids of the people and tokens whose removal ends it. */
  ends_with: string[]
}

/** A token, an invited person or a connected app. */
export interface PrincipalInfo extends CredentialInfo {
  kind: Principal['kind']
}

/** A signed-in browser or an unused sign-in link. `name` is that of whom it signs in. */
export interface SignInInfo extends CredentialInfo {
  principal_id: string
  /** Such as "Firefox on Android". */
  browser: string | null
  /** Whether it is the browser that asks. */
  current: boolean
}
