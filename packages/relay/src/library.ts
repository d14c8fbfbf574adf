import { defaultLimits, type Limits } from '@stockpot/core/limits'
import { openStore, type StoreLocation } from '@stockpot/store/open'
import type { Store } from '@stockpot/store/store'
import { Apps } from './access/apps.ts'
import { Credentials } from './access/credentials.ts'
import { Ledger } from './access/ledger.ts'
import { Principals } from './access/principals.ts'
import { SignIns } from './access/sign-ins.ts'
import { Documents } from './files/documents.ts'
import { Feed } from './files/feed.ts'
import { Files } from './files/files.ts'
import { History } from './files/history.ts'
import { Moves } from './files/moves.ts'
import { Trash } from './files/trash.ts'
import { Operations } from './operations/operations.ts'
import { type Logger, News, type Parts } from './parts.ts'
import { Queries } from './queries/queries.ts'
import { cooklang } from './recipes/parser.ts'
import { Recipes } from './recipes/recipes.ts'
import { RecipeWrites } from './recipes/writes.ts'
import { Sockets } from './rooms/sockets.ts'
import { Saves } from './saves/saves.ts'
import { Decisions } from './suggestions/decisions.ts'
import { Reads } from './suggestions/reads.ts'
import { Suggestions } from './suggestions/suggestions.ts'
import { Committer } from './write/committer.ts'
import { Replicas } from './write/replicas.ts'
import { Upkeep } from './write/upkeep.ts'
import { Writer } from './write/writer.ts'

export type LibraryOptions = StoreLocation & { logger: Logger; limits?: Limits }

/**
 * The one API over documents. Every call takes the principal that it acts as and enforces its scopes and folders, so
 * that no tool, route or socket can forget to.
 */
export class Library {
  readonly documents: Documents
  readonly files: Files
  readonly trash: Trash
  readonly moves: Moves
  readonly saves: Saves
  readonly history: History
  readonly feed: Feed
  readonly queries: Queries
  readonly reads: Reads
  readonly suggestions: Suggestions
  readonly decisions: Decisions
  readonly recipes: Recipes
  readonly recipeWrites: RecipeWrites
  readonly credentials: Credentials
  readonly principals: Principals
  readonly signIns: SignIns
  readonly apps: Apps
  readonly sockets: Sockets
  readonly operations: Operations
  readonly limits: Limits
  readonly logger: Logger
  private closing: Promise<void> | undefined

  private constructor(
    private readonly parts: Parts,
    secret: string,
  ) {
    this.limits = parts.limits
    this.logger = parts.logger
    this.sockets = new Sockets(parts)
    this.operations = new Operations(parts, this.sockets)
    this.documents = new Documents(parts)
    this.files = new Files(parts)
    this.trash = new Trash(parts)
    this.moves = new Moves(parts)
    this.saves = new Saves(parts)
    this.history = new History(parts)
    this.feed = new Feed(parts)
    this.queries = new Queries(parts)
    this.reads = new Reads(parts, secret, (agent, document) => this.sockets.rooms.showAgent(agent, document))
    this.suggestions = new Suggestions(parts, this.reads)
    this.decisions = new Decisions(parts)
    this.recipes = new Recipes(parts, this.reads)
    this.recipeWrites = new RecipeWrites(parts, this.reads)
    const rightsChanged = (): Promise<void> => this.sockets.rightsChanged()
    this.credentials = new Credentials(parts, rightsChanged)
    this.principals = new Principals(parts, rightsChanged)
    this.signIns = new SignIns(parts, rightsChanged)
    this.apps = new Apps(parts, rightsChanged)
    parts.news.on('grants', () => void rightsChanged())
  }

  static async open({ logger, limits = defaultLimits, ...location }: LibraryOptions): Promise<Library> {
    const store = await openStore(location, logger)
    try {
      const parts = assemble(store, limits, logger)
      const library = new Library(parts, (await store.library.read()).secret)
      await library.credentials.owner()
      await library.sockets.start()
      await parts.upkeep.start()
      return library
    } catch (error) {
      await store.close()
      throw error
    }
  }

  /** Whether this process made the store. */
  get isNew(): boolean {
    return this.parts.store.isNew
  }

  ledger<T>(name: string): Ledger<T> {
    return new Ledger(this.parts.store, name)
  }

  /** Stores and delivers what has arrived, closes the sockets, and lets go of the store. */
  close(): Promise<void> {
    this.closing ??= (async () => {
      this.feed.close()
      await Promise.all([this.operations.close(), this.sockets.close()])
      await this.parts.upkeep.close()
      this.queries.close()
      this.parts.replicas.clear()
      await this.parts.store.close()
    })()
    return this.closing
  }
}

function assemble(store: Store, limits: Limits, logger: Logger): Parts {
  const foundation = { store, limits, logger, cooklang, news: new News(), replicas: new Replicas(store) }
  const committer = new Committer(foundation)
  const writer = new Writer(foundation, committer)
  return { ...foundation, committer, writer, upkeep: new Upkeep(foundation, committer, writer) }
}
