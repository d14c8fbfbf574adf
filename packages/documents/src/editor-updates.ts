import { setTimeout as sleep } from 'node:timers/promises'
import type { Principal } from '@stockpot/core'
import { isRefusal, messageOf, Queue, StockpotError } from '@stockpot/core'
import type { FileRow } from '@stockpot/store'
import * as Y from 'yjs'
import type { Draft } from './draft.ts'
import type { Transaction } from './transaction.ts'
import type { Size } from './update-size.ts'
import type { Writer } from './writer.ts'

/** How long a creation waits for others. */
const GROUP_MS = 10
/** A group of creations stays small enough for the main thread. */
const GROUP_BYTES = 60 * 1024
/** What even an empty document counts for. */
const LEAST_BYTES = 2048

interface Creation {
  path: string
  update: Uint8Array
}

/** Applies an update that was made knowing only what `vector` covers. */
type OfflineReceiver = (transaction: Transaction, draft: Draft, update: Uint8Array, vector: Uint8Array) => Promise<void>

interface Group {
  principal: string
  creations: Creation[]
  bytes: number
  created: Promise<(FileRow | undefined)[]>
}

/** Refuses an update that Yjs cannot decode, or that no Yjs client would have written. */
export function validateUpdate(update: Uint8Array): void {
  try {
    // A copy of exactly this length: Yjs would read past the end of a view into the socket's buffer.
    const { structs, ds } = Y.decodeUpdate(new Uint8Array(update))
    // Yjs takes these, but then encodes a state that loads as another document.
    if (structs.some(({ length }) => length === 0)) throw new Error('it holds an empty item')
    for (const deletions of ds.clients.values())
      if (deletions.some(({ len }) => len === 0)) throw new Error('it holds an empty deletion')
  } catch (error) {
    throw new StockpotError('invalid', `Malformed y-websocket message: ${messageOf(error)}`)
  }
}

/** Updates from editors that need the real document, unlike a keystroke. The caller has checked the right to write. */
export class EditorUpdates {
  private readonly groups = new Queue()
  private openGroup: Group | undefined

  constructor(
    private readonly writer: Writer,
    private readonly receiveOffline: OfflineReceiver,
  ) {}

  /** Learns whether an update changes anything and whether it fits, and stores it if so. Resolves to the document's size. */
  async apply(principal: Principal, document: number, update: Uint8Array, vector?: Uint8Array): Promise<Size> {
    validateUpdate(update)
    return this.writer.run(principal, async (transaction) => {
      const [file] = await transaction.lock([document])
      if (!file) throw new StockpotError('not_found', 'The document was deleted.')
      const draft = await transaction.open(file)
      if (vector) await this.receiveOffline(transaction, draft, update, vector)
      else draft.receive(update)
      return draft.replica.size
    })
  }

  /**
   * Makes a document of its first update. Resolves to undefined if another file has taken the path. Creations that wait
   * together, as when a client uploads a vault, share one transaction.
   */
  async create(principal: Principal, path: string, update: Uint8Array): Promise<FileRow | undefined> {
    validateUpdate(update)
    const creation = { path, update }
    const cost = Math.max(path.length + update.length, LEAST_BYTES)
    const open = this.openGroup
    const fits = open?.principal === principal.id && open.bytes + cost <= GROUP_BYTES
    const group = fits ? open : this.startGroup(principal)
    group.bytes += cost
    const index = group.creations.push(creation) - 1
    try {
      return (await group.created)[index]
    } catch (error) {
      // One that is refused must not take the others with it.
      if (group.creations.length === 1) throw error
      return (await this.createAll(principal, [creation]))[0]
    }
  }

  createAll(principal: Principal, creations: readonly Creation[]): Promise<(FileRow | undefined)[]> {
    return this.writer.run(principal, async (transaction) => {
      await transaction.expect(creations.map(({ path }) => path))
      const created: (FileRow | undefined)[] = []
      for (const creation of creations) created.push(await createIn(transaction, creation))
      return created
    })
  }

  private startGroup(principal: Principal): Group {
    const creations: Creation[] = []
    const created = this.groups.run(async () => {
      await sleep(GROUP_MS)
      if (this.openGroup?.creations === creations) this.openGroup = undefined
      return this.createAll(principal, creations)
    })
    this.openGroup = { principal: principal.id, creations, bytes: 0, created }
    return this.openGroup
  }
}

async function createIn(transaction: Transaction, { path, update }: Creation): Promise<FileRow | undefined> {
  if (await transaction.occupant(path)) return undefined
  const draft = await transaction.createDocument(path, '').catch((error) => {
    throw isRefusal(error, 'conflict') ? new StockpotError('forbidden', error.message) : error
  })
  draft.receive(update)
  return draft.file
}
