import type { Limits, Logger } from '@stockpot/core'
import { Committer, EditorUpdates, Events, Inspector, Maintenance, Replicas, Writer } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import { Doctor } from './admin/doctor.ts'
import { Authors } from './authorship/authors.ts'
import { Collisions } from './collisions/collisions.ts'
import { receiveAndFlag } from './collisions/flag.ts'
import { Documents } from './files/documents.ts'
import { Files } from './files/files.ts'
import { Moves } from './files/moves.ts'
import { tiesIndexer } from './files/ties.ts'
import { Trash } from './files/trash.ts'
import { History } from './history/history.ts'
import { Imports } from './importing/imports.ts'
import { linkIndexer } from './links/indexer.ts'
import { recipeIndexer } from './recipes/indexer.ts'
import { Recipes } from './recipes/recipes.ts'
import { RecipeWrites } from './recipes/writes.ts'
import { Reverts } from './reverts/reverts.ts'
import { Undos } from './reverts/undos.ts'
import { searchIndexer } from './search/indexer.ts'
import { Queries } from './search/queries.ts'
import { Shopping } from './shopping/shopping.ts'
import { Suggesting } from './suggesting/suggesting.ts'
import { Decisions } from './suggestions/decisions.ts'
import { Reads } from './suggestions/reads.ts'
import { Suggestions } from './suggestions/suggestions.ts'
import { Saves } from './sync/saves.ts'
import { Threads } from './threads/threads.ts'

/** In the order in which they run. */
const indexers = [tiesIndexer, linkIndexer, recipeIndexer, searchIndexer]

/** All that works on documents. The main process and each worker have one, over their own connections to the store. */
export class Features {
  readonly events = new Events()
  readonly committer: Committer
  readonly replicas: Replicas
  readonly writer: Writer
  readonly updates: EditorUpdates
  readonly maintenance: Maintenance
  readonly documents: Documents
  readonly files: Files
  readonly trash: Trash
  readonly moves: Moves
  readonly saves: Saves
  readonly history: History
  readonly queries: Queries
  readonly reads: Reads
  readonly collisions: Collisions
  readonly suggesting: Suggesting
  readonly suggestions: Suggestions
  readonly decisions: Decisions
  readonly undos: Undos
  readonly reverts: Reverts
  readonly authors: Authors
  readonly threads: Threads
  readonly recipes: Recipes
  readonly recipeWrites: RecipeWrites
  readonly shopping: Shopping
  readonly imports: Imports
  readonly doctor: Doctor

  constructor(
    readonly store: Store,
    secret: string,
    readonly limits: Limits,
    readonly logger: Logger,
  ) {
    const { events } = this
    const committer = new Committer(store, events, logger)
    const replicas = new Replicas(store)
    const inspector = new Inspector(store, committer, replicas)
    const writer = new Writer(store, replicas, events, indexers, limits, logger, committer)
    this.committer = committer
    this.replicas = replicas
    this.writer = writer
    this.updates = new EditorUpdates(writer, receiveAndFlag)
    this.maintenance = new Maintenance(store, events, logger, committer, writer)
    this.documents = new Documents(store, inspector, writer)
    this.files = new Files(store, inspector, writer)
    this.trash = new Trash(store, committer, writer, logger)
    this.moves = new Moves(writer)
    this.saves = new Saves(store, inspector, writer, limits, logger)
    this.history = new History(store, writer)
    this.queries = new Queries(store, limits)
    this.reads = new Reads(store, inspector, events, secret)
    this.collisions = new Collisions(writer)
    this.suggesting = new Suggesting(writer)
    this.suggestions = new Suggestions(store, inspector, writer, limits, this.reads)
    this.decisions = new Decisions(store, inspector, writer, limits)
    this.undos = new Undos(store, inspector, writer)
    this.reverts = new Reverts(store, writer)
    this.authors = new Authors(writer)
    this.threads = new Threads(store, inspector, writer, limits)
    this.recipes = new Recipes(store, limits)
    this.recipeWrites = new RecipeWrites(store, writer, limits, logger, this.reads)
    this.shopping = new Shopping(store, writer, limits)
    this.imports = new Imports(store, this.files, this.documents, limits)
    this.doctor = new Doctor(store, replicas, writer)
  }
}
