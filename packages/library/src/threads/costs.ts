// How much work a call about threads is: that of loading the documents that they are in.
import type { Principal } from '@stockpot/core'
import { findFile } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import { costOfDocuments } from '../workers/costs.ts'
import { documentOf, type ThreadTarget } from './start.ts'
import type { ThreadQuery } from './threads.ts'

const MOST_COUNTED = 100

export async function costOfTarget(store: Store, principal: Principal, target: ThreadTarget): Promise<number> {
  return costOfDocuments(store, principal, ['file' in target ? target.file : ((await documentOf(store, target)) ?? 0)])
}

export async function costOfThreads(store: Store, principal: Principal, query: ThreadQuery = {}): Promise<number> {
  const { file, suggestion, status = 'open' } = query
  const document = file === undefined ? undefined : (await findFile(store, principal, file, 'document')).id
  const filter = { folders: principal.folders, document, suggestion, status: status === 'all' ? undefined : status }
  return costOfDocuments(store, principal, await store.threads.documentsWith(filter, MOST_COUNTED))
}
