// From the room that a client names to the document that it may join.

import { canSee, hasScope, isRefusal, normalizePath, type Principal, quote, StockpotError } from '@stockpot/core'
import type { Replicas, Size } from '@stockpot/documents'
import { isVisible, proposalsLast } from '@stockpot/documents'
import type { FileRow, Tables } from '@stockpot/store'

const FORMER_DOCUMENTS_CHECKED = 16

export interface Address {
  path: string
  /** Undefined while the path has no document, and a writer waits there to make one. */
  file: FileRow | undefined
  /** Yjs client ids that only the path's other documents hold. A client that knows one has the wrong document. */
  foreignClients: Set<number>
  /** How many changes this node had heard of before it was looked up. */
  asOf?: number
  /** The most that the document held then, if that is known. */
  size?: Size
}

export async function resolveRoom(
  store: Tables,
  replicas: Replicas,
  principal: Principal,
  room: string,
): Promise<Address> {
  const missing = (): StockpotError => new StockpotError('not_found', `There is no document ${quote(room, 60)}.`)
  const isOpenable = (file: FileRow | undefined): file is FileRow =>
    isVisible(principal, file) && file.kind === 'document'
  if (/^(~|%7e)\d{1,15}$/i.test(room)) {
    const file = await store.files.byId(Number(decodeURIComponent(room).slice(1)))
    if (!isOpenable(file)) throw missing()
    return { path: file.path, file, foreignClients: new Set() }
  }

  let found: { path: string; current: FileRow | undefined; former: FileRow[] } | undefined
  for (const path of spellingsOf(room)) {
    const { current, former: all } = await store.files.holdersOf(path)
    const former = proposalsLast(all).filter(({ kind }) => kind === 'document')
    // A stock editor knows its room only by the old path, also when the principal's folder has moved.
    if (!canSee(principal, path) && (current || !isOpenable(former[0]))) continue
    if (current || !found) found = { path: current?.path ?? path, current, former }
    if (current) break
  }
  if (!found) throw missing()
  const { path, current, former } = found
  const moved = isOpenable(former[0]) ? former[0] : undefined
  // A suggested new file takes the path from a moved document only once it is accepted.
  const file = current?.proposed && moved?.proposed === false ? moved : (current ?? moved)
  if (file ? !isOpenable(file) : !hasScope(principal, 'recipes:write')) throw missing()

  const foreignClients = new Set<number>()
  const others = [...(current ? [current] : []), ...former].filter(({ id }) => id !== file?.id)
  for (const { id } of others.slice(0, FORMER_DOCUMENTS_CHECKED)) {
    for (const client of await replicas.clientsOf(id)) foreignClients.add(client)
  }
  if (file && foreignClients.size > 0)
    for (const client of await replicas.clientsOf(file.id)) foreignClients.delete(client)
  return { path, file, foreignClients }
}

/**
 * The paths that a room may mean, the likeliest first. The stock provider does not encode the room, and its URL parser
 * then encodes spaces and other scripts but leaves a `%` as it is: `100% rye.md` arrives as `100%%20rye.md`.
 */
function spellingsOf(room: string): string[] {
  const decoded = (escapes: RegExp): string =>
    room.replace(escapes, (run) => {
      try {
        return decodeURIComponent(run)
      } catch {
        return run
      }
    })
  const escapes = [/(?:%[0-9a-f]{2})+/gi, /(?:%(?:20|22|3C|3E|5E|60|7B|7D|[89A-F][0-9A-F]))+/g]
  const spellings = room.includes('%') ? [...escapes.map(decoded), room] : [room]
  return [...new Set(spellings)].flatMap((spelling, index) => {
    try {
      return normalizePath(spelling)
    } catch (error) {
      if (index === 0 && isRefusal(error)) throw new StockpotError('not_found', error.message)
      return []
    }
  })
}
