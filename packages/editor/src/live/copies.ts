// This browser's copies of documents. Rows are only added, or replaced by one that holds them, so tabs can share a copy.
import type { SuggestionInfo, SuggestionRecord } from '@stockpot/core'
import { createStore, promisifyRequest } from 'idb-keyval'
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
}

const kinds = ['update', 'unsent', 'pending'] as const
type Kind = (typeof kinds)[number]

const rows = createStore('documents', 'rows')

export function copyName({ store, principal }: Identity, document: number): CopyName {
  return [store.id, store.epoch, principal.id, document]
}

/** Every key that starts so. An array sorts after every string and number. */
function under(...prefix: [Kind, CopyName] | [Kind]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, [[]]])
}

async function write(change: (store: IDBObjectStore) => void): Promise<void> {
  await rows('readwrite', (store) => {
    change(store)
    return promisifyRequest(store.transaction)
  })
}

/** The copies with edits that no server has confirmed, in any store and by anyone. */
export async function listUnsent(): Promise<Unsent[]> {
  const found = await rows('readonly', (store) => promisifyRequest<Unsent[]>(store.getAll(under('unsent'))))
  return [...new Map(found.map((unsent) => [unsent.name.join(), unsent])).values()]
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

  async load(): Promise<{ updates: Uint8Array[]; pending: Pending | undefined }> {
    const [held, updates, unsent, pending] = await rows('readonly', (store) =>
      Promise.all([
        promisifyRequest(store.getAllKeys(under('update', this.name))),
        promisifyRequest<Uint8Array[]>(store.getAll(under('update', this.name))),
        promisifyRequest(store.getAllKeys(under('unsent', this.name))),
        promisifyRequest<Pending | undefined>(store.get(['pending', this.name])),
      ]),
    )
    this.held = held
    for (const key of unsent) this.unsent.push(key)
    return { updates, pending }
  }

  /** `unsentIn` is the document's path, for an edit made here. */
  add(update: Uint8Array, unsentIn?: string): Promise<void> {
    const key = this.nextKey()
    const flag = ['unsent', ...key.slice(1)]
    this.held.push(key)
    if (unsentIn !== undefined) this.unsent.push(flag)
    return write((store) => {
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
    return write((store) => {
      for (const flag of flags) store.delete(flag)
    })
  }

  keepPending(pending: Pending): Promise<void> {
    return write((store) => store.put(pending, ['pending', this.name]))
  }

  /** Removes the copy, unless it holds unsent edits, which may be another tab's. */
  removeIfSent(): Promise<void> {
    return write((store) => {
      const unsent = store.count(under('unsent', this.name))
      unsent.onsuccess = () => unsent.result === 0 && this.removeFrom(store)
    })
  }

  remove(): Promise<void> {
    return write((store) => this.removeFrom(store))
  }

  private removeFrom(store: IDBObjectStore): void {
    for (const kind of kinds) store.delete(under(kind, this.name))
  }

  private nextKey(): IDBValidKey[] {
    return ['update', this.name, this.tab, this.written++]
  }
}
