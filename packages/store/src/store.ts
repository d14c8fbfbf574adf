import type { Appended, Bus, Driver, Keystrokes, Sql } from './driver.ts'
import { HeldRows } from './held-rows.ts'
import { migrate } from './migrations.ts'
import { AuthorshipTable } from './tables/authorship.ts'
import { Changes } from './tables/changes.ts'
import { Contents } from './tables/contents.ts'
import { Entries } from './tables/entries.ts'
import { EventsTable } from './tables/events.ts'
import { FilesTable } from './tables/files.ts'
import { LibraryRow } from './tables/library.ts'
import { Links } from './tables/links.ts'
import { LOG_ROW_COST, Log } from './tables/log.ts'
import { Principals } from './tables/principals.ts'
import { ProposedPictures } from './tables/proposed-pictures.ts'
import { Recipes } from './tables/recipes.ts'
import { Search } from './tables/search.ts'
import { Suggestions } from './tables/suggestions.ts'
import { Threads } from './tables/threads.ts'
import { Tombstones } from './tables/tombstones.ts'
import { Versions } from './tables/versions.ts'
import { VisibleChanges } from './tables/visible-changes.ts'

/** Every table, through one connection or one transaction. */
export class Tables {
  readonly library: LibraryRow
  readonly files: FilesTable
  readonly log: Log
  readonly contents: Contents
  readonly links: Links
  readonly recipes: Recipes
  readonly proposedPictures: ProposedPictures
  readonly search: Search
  readonly suggestions: Suggestions
  readonly threads: Threads
  readonly events: EventsTable
  readonly versions: Versions
  readonly changes: Changes
  readonly authorship: AuthorshipTable
  readonly principals: Principals
  readonly entries: Entries
  readonly visibleChanges: VisibleChanges
  readonly tombstones: Tombstones

  constructor(sql: Sql) {
    this.library = new LibraryRow(sql)
    this.files = new FilesTable(sql)
    this.log = new Log(sql)
    this.contents = new Contents(sql)
    this.links = new Links(sql)
    this.recipes = new Recipes(sql)
    this.proposedPictures = new ProposedPictures(sql)
    this.search = new Search(sql)
    this.suggestions = new Suggestions(sql)
    this.threads = new Threads(sql)
    this.events = new EventsTable(sql)
    this.versions = new Versions(sql)
    this.changes = new Changes(sql)
    this.authorship = new AuthorshipTable(sql)
    this.principals = new Principals(sql)
    this.entries = new Entries(sql)
    this.visibleChanges = new VisibleChanges(sql)
    this.tombstones = new Tombstones(sql)
  }
}

/**
 * The store. Its own tables see what is committed. Inside a transaction, use only the tables that it hands you, and
 * take locks in this order: files by id, then names (`library.lock`).
 */
export class Store extends Tables {
  private constructor(
    readonly driver: Driver,
    /** Whether this process made the store. */
    readonly isNew: boolean,
  ) {
    super(driver)
  }

  static async open(driver: Driver): Promise<Store> {
    try {
      return new Store(driver, await migrate(driver))
    } catch (error) {
      await driver.close()
      throw error
    }
  }

  /** A store that another process has opened and migrated. */
  static attach(driver: Driver): Store {
    return new Store(driver, false)
  }

  get bus(): Bus | undefined {
    return this.driver.bus
  }

  transaction<T>(work: (tables: Tables) => Promise<T>): Promise<T> {
    return this.driver.transaction(async (sql) => {
      const held = new HeldRows(sql)
      const result = await work(new Tables(held))
      await held.release()
      return result
    })
  }

  appendKeystrokes(group: Keystrokes): Promise<Appended> {
    return this.driver.appendKeystrokes(group)
  }

  bufferedUpdates(document: number): Uint8Array[] {
    return this.driver.bufferedUpdates?.(document) ?? []
  }

  /** About how much work it is to load these documents, in bytes. */
  async costOf(documents: readonly number[]): Promise<number> {
    const buffered = documents.flatMap((document) => this.bufferedUpdates(document))
    return buffered.reduce((sum, { length }) => sum + length + LOG_ROW_COST, await this.log.costOf(documents))
  }

  snapshot<T>(work: (tables: Tables) => Promise<T>): Promise<T> {
    return this.driver.snapshot((sql) => work(new Tables(sql)))
  }

  close(): Promise<void> {
    return this.driver.close()
  }
}
