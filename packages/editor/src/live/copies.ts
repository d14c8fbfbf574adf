// This browser's copies of documents. Rows are only added, or replaced by one that holds them, so tabs can share a copy.
import { includesVersion, type SuggestionInfo, type SuggestionRecord } from '@stockpot/core'
import { createStore, promisifyRequest } from 'idb-keyval'
import type { Draft } from '../suggesting/drafts.ts'
import { tellOtherTabs } from './announcements.ts'
import type { RecordLists } from './LiveRecords.ts'
import type { Identity } from './server.ts'

/** A document's id means something only in one epoch of one store, and its edits belong to one person. */
export type CopyName = [store: string, epoch: string, principal: string, document: number]

/** What it takes to show a document's suggestions, and its other records. */
export interface Pending {
  records: SuggestionRecord[]
  suggestions: SuggestionInfo[]
  others?: Omit<RecordLists, 'suggestions'>
}

export interface Unsent {
  name: CopyName
  path: string
  /** Why the copy was set aside, if it was. */
  reason?: string
}

/** Stands for one update, or holds one draft. */
type UnsentRow = Unsent & { draft?: Draft }

const kinds = ['update', 'unsent', 'pending'] as const
type Kind = (typeof kinds)[number]

let rows = createStore('documents', 'rows')

/** Chooses another database. Call it before any document is opened. */
export function storeCopiesIn(database: string): void {
  rows = createStore(database, 'rows')
}

export function copyName({ store, principal }: Identity, document: number): CopyName {
  return [store.id, store.epoch, principal.id, document]
}

/** Every key that starts so. An array sorts after every string and number. */
function under(...prefix: [Kind, CopyName, ...string[]] | [Kind]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, [[]]])
}

function entriesOf<T>(store: IDBObjectStore, range: IDBKeyRange): Promise<[IDBValidKey[], T[]]> {
  return Promise.all([promisifyRequest(store.getAllKeys(range)), promisifyRequest<T[]>(store.getAll(range))])
}

/** Visits rows within the store's transaction. */
function forEach<T>(store: IDBObjectStore, range: IDBKeyRange, visit: (key: IDBValidKey[], value: T) => void): void {
  const [keys, values] = [store.getAllKeys(range), store.getAll(range)]
  values.onsuccess = () => {
    for (const [index, value] of values.result.entries()) visit(keys.result[index] as IDBValidKey[], value)
  }
}

async function write(change: (store: IDBObjectStore) => void): Promise<void> {
  await rows('readwrite', (store) => {
    change(store)
    return promisifyRequest(store.transaction)
  })
}

/** For a change that reads nothing. Otherwise the database would wait to hear from the page again. */
function writeAtOnce(change: (store: IDBObjectStore) => void): Promise<void> {
  return write((store) => {
    change(store)
    store.transaction.commit()
  })
}

/** Every row of edits that no server has confirmed, under a key that changes with it. */
export async function readUnsent(): Promise<Map<string, Unsent>> {
  const [keys, found] = await rows('readonly', (store) => entriesOf<UnsentRow>(store, under('unsent')))
  return new Map(found.map((row, index) => [JSON.stringify([keys[index], row.draft?.version]), row]))
}

export async function listCopies(): Promise<CopyName[]> {
  const keys = await rows('readonly', (store) => promisifyRequest(store.getAllKeys()))
  const names = (keys as [Kind, CopyName][]).map(([, name]) => name)
  return [...new Map(names.map((name) => [name.join(), name])).values()]
}

export function refusedName(name: CopyName): CopyName {
  return name.with(1, `refused ${Date.now()}`) as CopyName
}

function moveAside(store: IDBObjectStore, from: CopyName, name: CopyName, reason: string): void {
  for (const kind of kinds) {
    forEach<object>(store, under(kind, from), (key, value) => {
      store.put(kind === 'unsent' ? { ...value, name, reason } : value, key.with(1, name))
      store.delete(key)
    })
  }
}

function removeRows(store: IDBObjectStore, name: CopyName): void {
  for (const kind of kinds) store.delete(under(kind, name))
}

/**
 * The first release let a reader's keystrokes into their copies. Call this for someone who last had no right to write,
 * before any document is opened, so that those are not sent if the role has been raised since.
 */
export function setAsideOldCopies(principal: string): Promise<void> {
  return write((store) =>
    forEach<Pending>(store, under('pending'), (key, { others }) => {
      const name = key[1] as CopyName
      if (others || name[2] !== principal) return
      const unsent = store.count(under('unsent', name))
      unsent.onsuccess = () =>
        unsent.result > 0
          ? moveAside(store, name, refusedName(name), 'Your role could not write here at the time.')
          : removeRows(store, name)
    }),
  )
}

export class Copy {
  private readonly tab = crypto.getRandomValues(new Uint32Array(2)).join('-')
  private written = 0
  /** The rows whose updates this tab's document holds. */
  private held: IDBValidKey[] = []
  /** One row for each of those updates that the server has not confirmed, oldest first. */
  readonly unsent: IDBValidKey[] = []

  constructor(readonly name: CopyName) {}

  get rowCount(): number {
    return this.held.length
  }

  /** What the copy holds that this tab does not yet. Apply the updates at once: from now on they count as held. */
  async load(): Promise<{ updates: Uint8Array[]; drafts: Draft[]; pending: Pending | undefined }> {
    const [[keys, updates], [flags, unsent], pending] = await rows('readonly', (store) =>
      Promise.all([
        entriesOf<Uint8Array>(store, under('update', this.name)),
        entriesOf<UnsentRow>(store, under('unsent', this.name)),
        promisifyRequest<Pending | undefined>(store.get(['pending', this.name])),
      ]),
    )
    const known = new Set([...this.held, ...this.unsent].map(String))
    const isNew = (key: IDBValidKey | undefined): boolean => !known.has(String(key)) && !this.isOwn(key)
    this.held = this.held.concat(keys.filter(isNew))
    for (const [index, flag] of flags.entries()) if (isNew(flag) && !unsent[index]?.draft) this.unsent.push(flag)
    return {
      updates: updates.filter((_, index) => isNew(keys[index])),
      drafts: unsent.flatMap(({ draft }, index) => (draft && isNew(flags[index]) ? draft : [])),
      pending,
    }
  }

  /** Whether another tab has left edits here that `load` would give. */
  async hasOthersUnsent(): Promise<boolean> {
    const flags = await rows('readonly', (store) => promisifyRequest(store.getAllKeys(under('unsent', this.name))))
    const known = new Set(this.unsent.map(String))
    return flags.some((flag) => !known.has(String(flag)) && !this.isOwn(flag))
  }

  keepDraft(draft: Draft, path: string): Promise<void> {
    tellOtherTabs()
    const row: UnsentRow = { name: this.name, path, draft }
    return writeAtOnce((store) => store.put(row, ['unsent', this.name, 'draft', draft.id, this.tab]))
  }

  /** Removes each tab's row of this draft, unless that holds more. */
  forgetDraft({ id, version }: Draft): Promise<void> {
    return write((store) =>
      forEach<UnsentRow>(store, under('unsent', this.name, 'draft', id), (key, { draft }) => {
        if (draft && includesVersion(version, draft.version)) store.delete(key)
      }),
    )
  }

  /** Moves the copy to a name that no server answers to. Its text is then offered, and never sent. */
  setAside(name: CopyName, reason: string): Promise<void> {
    return write((store) => moveAside(store, this.name, name, reason))
  }

  /** `unsentIn` is the document's path, for an edit made here. */
  add(update: Uint8Array, unsentIn?: string): Promise<void> {
    const key = this.nextKey()
    const flag = ['unsent', ...key.slice(1)]
    this.held.push(key)
    if (unsentIn !== undefined) {
      this.unsent.push(flag)
      tellOtherTabs()
    }
    return writeAtOnce((store) => {
      store.put(update, key)
      if (unsentIn !== undefined) store.put({ name: this.name, path: unsentIn } satisfies Unsent, flag)
    })
  }

  /** Puts the document's whole state in place of the updates that it holds. */
  compact(state: Uint8Array): Promise<void> {
    const key = this.nextKey()
    const replaced = this.held.splice(0, Infinity, key)
    return write((store) => {
      for (const old of replaced) store.delete(old)
      store.put(state, key)
    })
  }

  /** The server has committed the oldest `count` unsent updates. */
  confirm(count: number): Promise<void> {
    const flags = this.unsent.splice(0, count)
    const own = flags.filter((flag) => this.isOwn(flag))
    return write((store) => {
      // This tab's rows are numbered in the order of their updates, so none that is still unsent lies between these.
      if (own.length > 0) store.delete(IDBKeyRange.bound(own[0], own.at(-1)))
      for (const flag of flags) if (!this.isOwn(flag)) store.delete(flag)
    })
  }

  keepPending(pending: Pending): Promise<void> {
    return writeAtOnce((store) => store.put(pending, ['pending', this.name]))
  }

  /** Removes the copy, unless it holds unsent edits, which may be another tab's. */
  removeIfSent(): Promise<void> {
    return write((store) => {
      const unsent = store.count(under('unsent', this.name))
      unsent.onsuccess = () => unsent.result === 0 && removeRows(store, this.name)
    })
  }

  remove(): Promise<void> {
    return write((store) => removeRows(store, this.name))
  }

  private isOwn(key: IDBValidKey | undefined): boolean {
    return Array.isArray(key) && key.includes(this.tab)
  }

  private nextKey(): IDBValidKey[] {
    return ['update', this.name, this.tab, this.written++]
  }
}
