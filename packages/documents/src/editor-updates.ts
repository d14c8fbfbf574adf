import type { Principal } from '@stockpot/core'
import { isRefusal, messageOf, StockpotError } from '@stockpot/core'
import * as Y from 'yjs'
import type { Size } from './update-size.ts'
import type { Writer } from './writer.ts'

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
  constructor(private readonly writer: Writer) {}

  /** Learns whether an update changes anything and whether it fits, and stores it if so. Resolves to the document's size. */
  async apply(principal: Principal, document: number, update: Uint8Array): Promise<Size> {
    validateUpdate(update)
    return this.writer.run(principal, async (transaction) => {
      const [file] = await transaction.lock([document])
      if (!file) throw new StockpotError('not_found', 'The document was deleted.')
      const draft = await transaction.open(file)
      draft.receive(update)
      return draft.replica.size
    })
  }

  /** Makes a document of its first update. Resolves to false if another file has taken the path. */
  async create(principal: Principal, path: string, update: Uint8Array): Promise<boolean> {
    validateUpdate(update)
    return this.writer.run(principal, async (transaction) => {
      if (await transaction.occupant(path)) return false
      const draft = await transaction.createDocument(path, '').catch((error) => {
        throw isRefusal(error, 'conflict') ? new StockpotError('forbidden', error.message) : error
      })
      draft.receive(update)
      return true
    })
  }
}
