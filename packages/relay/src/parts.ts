import { EventEmitter } from 'node:events'
import type { Limits } from '@stockpot/core/limits'
import type { Cooklang } from '@stockpot/core/recipes/cooklang'
import type { Store } from '@stockpot/store/store'
import type { FileRow } from '@stockpot/store/tables/files'
import type { Committer } from './write/committer.ts'
import type { Replicas } from './write/replicas.ts'
import type { Upkeep } from './write/upkeep.ts'
import type { Writer } from './write/writer.ts'

/** The part of pino's logger that Stockpot uses. */
export type Logger = Record<'info' | 'warn' | 'error', (fields: object, message: string) => void>

/** Updates to one document that have just become durable. */
export interface Commit {
  document: number
  /** The revision that they follow. Only a store that nodes share always says. */
  after: number | undefined
  updates: { bytes: Uint8Array; sender?: object }[]
  /** The document as it is now, if the same transaction moved, trashed or restored it. */
  renamed?: FileRow
}

/** What has been committed by this process. Nothing is announced earlier. */
export class News extends EventEmitter<{
  commit: [commit: Commit]
  /** Files that a transaction changed, as they are now. `renamed` says whether any came, went or moved. */
  files: [files: FileRow[], renamed: boolean]
  /** A transaction moved folders that someone is limited to. */
  grants: []
}> {}

/** What every part of the Library works with. */
export interface Foundation {
  store: Store
  limits: Limits
  logger: Logger
  cooklang: Cooklang
  news: News
  replicas: Replicas
}

export interface Parts extends Foundation {
  writer: Writer
  committer: Committer
  upkeep: Upkeep
}
