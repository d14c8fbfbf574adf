// Which document a path names, and for whom. The last answer is kept, so that the document's copy opens offline.
import { type DocumentInfo, isRefusal, quote, StockpotError } from '@stockpot/core'
import { clear, createStore, del, get, set } from 'idb-keyval'
import { Copy, copyName, listCopies } from '../live/copies.ts'
import type { Identity, Server } from '../live/server.ts'

export interface Place {
  identity: Identity
  id: number
  path: string
}

const places = createStore('stockpot-places', 'places')
const withoutStorage = (): undefined => undefined

async function ask(server: Server, path: string): Promise<Place> {
  const identity = await server.identify()
  if (!identity) throw new StockpotError('unauthorized', 'The token is unknown, expired or revoked.')
  const [found] = (await server.get<{ documents: DocumentInfo[] }>('/api/documents', { path })).documents
  if (found) return { identity, id: found.id, path: found.path }
  throw new StockpotError('not_found', `There is no document ${quote(path)}, or it is not shared with you.`)
}

export async function findPlace(server: Server, path: string): Promise<Place> {
  const key = [server.url, path]
  try {
    const place = await ask(server, path)
    await set(key, place, places).catch(withoutStorage)
    return place
  } catch (error) {
    const isAway = isRefusal(error, 'unavailable') || isRefusal(error, 'rate_limited')
    const known = await get<Place>(key, places).catch(withoutStorage)
    if (known && isAway) return known
    if (known) await forget(key, known).catch(withoutStorage)
    throw error
  }
}

async function forget(key: IDBValidKey, { identity, id }: Place): Promise<void> {
  await new Copy(copyName(identity, id)).removeIfSent()
  await del(key, places)
}

export async function forgetDocuments(): Promise<void> {
  await clear(places)
  for (const name of await listCopies()) await new Copy(name).removeIfSent()
}
