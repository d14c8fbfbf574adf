// The one interface through which sync reaches a library, and its two implementations.
import type {
  ChangePage,
  FileEntry,
  FileText,
  Greeting,
  Principal,
  Save,
  Saved,
  SaveResult,
  StoreIdentity,
} from '@stockpot/core'
import { fileRoute } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import type { Remote } from './remote.ts'

export interface Upload {
  path: string
  bytes: Uint8Array
  replaces?: { id: number; hash: string }
}

export interface LibraryClient {
  greet(folder: string, filled?: boolean): Promise<Greeting>
  /** With `wait`, an empty answer is held back until something changes. */
  changes(cursor: string | undefined, wait?: AbortSignal): Promise<ChangePage>
  read(store: StoreIdentity, ids: number[], marks?: boolean): Promise<FileText[]>
  save(store: StoreIdentity, saves: Save[]): Promise<SaveResult[]>
  download(attachment: FileEntry): Promise<Uint8Array>
  attach(store: StoreIdentity, upload: Upload): Promise<Saved>
}

/** Proxies commonly give up on a silent request after 30 or 60 seconds. */
export const WAIT_MS = 25_000

export function localClient({ saves, feed, files }: Library, principal: Principal): LibraryClient {
  return {
    greet: (folder, filled) => saves.greet(principal, folder, filled),
    changes: (cursor, wait) => feed.changes(principal, { cursor, waitMs: wait && WAIT_MS, signal: wait }),
    read: (store, ids, marks) => saves.read(principal, store, ids, marks),
    save: (store, all) => saves.save(principal, store, all),
    download: async ({ id }) => (await files.read(principal, id)).bytes,
    attach: (store, upload) => saves.attach(principal, store, upload),
  }
}

export function httpClient(remote: Remote): LibraryClient {
  const post = <T>(route: string, body: object): Promise<T> => remote.json('POST', `/api/sync/${route}`, { body })
  return {
    greet: (folder, filled) => post('greet', { folder, filled }),
    changes: (cursor, wait) =>
      remote.json('GET', '/api/changes', {
        query: { cursor, limit: 1000, wait: wait && WAIT_MS / 1000 },
        signal: wait,
      }),
    read: async (store, ids, marks) => (await post<{ files: FileText[] }>('read', { store, ids, marks })).files,
    save: async (store, saves) => (await post<{ results: SaveResult[] }>('save', { store, saves })).results,
    download: ({ path }) => remote.bytes(fileRoute(path)),
    attach: ({ id, epoch }, { path, bytes, replaces }) =>
      remote.json('PUT', '/api/sync/attachments', {
        query: { store: id, epoch, path, replaces: replaces?.id, hash: replaces?.hash },
        body: bytes,
      }),
  }
}
