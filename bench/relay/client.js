// A light client of either protocol. While the clock runs it only notes what arrives; decoding comes afterwards.
import { once } from 'node:events'
import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import WebSocket from 'ws'
import * as Y from 'yjs'

const SYNC = 0
const AWARENESS = 1
const AUTH = 2
/** Hocuspocus has a second type for sync messages. */
const SYNC_REPLY = 4
const [STEP_1, STEP_2, UPDATE] = [0, 1, 2]
const nothing = { vector: Uint8Array.of(0), update: Uint8Array.of(0, 0) }

export class Client {
  times = []
  messages = []

  constructor(server, room) {
    this.server = server
    this.room = room
    // Hocuspocus starts every message with the document's name.
    this.named = server.kind === 'hocuspocus'
  }

  /** Connects and syncs. Resolves to the document's state. */
  async join() {
    this.socket = new WebSocket(this.server.roomUrl(this.room), { perMessageDeflate: false, maxPayload: 0 })
    await once(this.socket, 'open')
    if (this.named) this.send(this.encode([AUTH, 0], new Uint8Array()))
    this.send(this.encode([SYNC, STEP_1], nothing.vector))
    const state = await new Promise((resolve, reject) => {
      this.socket.once('close', (code) => reject(new Error(`${this.server.kind} closed a socket with ${code}`)))
      this.socket.on('message', (data) => {
        const { step, bytes } = this.decode(data)
        if (step === STEP_1) this.send(this.encode([SYNC, STEP_2], nothing.update))
        if (step !== STEP_2) return
        this.socket.removeAllListeners('message').on('message', (message) => {
          this.times.push(performance.now())
          this.messages.push(message)
        })
        resolve(bytes)
      })
    })
    this.socket.on('error', () => {})
    return state
  }

  /** The document's text, as a newcomer gets it. */
  static async textOf(server, room) {
    const client = new Client(server, room)
    const text = textOf([await client.join()])
    client.close()
    return text
  }

  send(message) {
    this.socket.send(message)
  }

  updateMessage(update) {
    return this.encode([SYNC, UPDATE], update)
  }

  cursorMessage(clientId, clock, state) {
    const entry = encoding.encode((encoder) => {
      for (const number of [1, clientId, clock]) encoding.writeVarUint(encoder, number)
      encoding.writeVarString(encoder, JSON.stringify(state))
    })
    return this.encode([AWARENESS], entry)
  }

  /** The updates that have arrived since the last call, with their times. */
  takeUpdates() {
    const times = this.times.splice(0)
    return this.messages.splice(0).flatMap((message, index) => {
      const { step, bytes } = this.decode(message)
      return step === UPDATE || step === STEP_2 ? { at: times[index], bytes } : []
    })
  }

  close() {
    this.socket.terminate()
  }

  encode(head, bytes) {
    return encoding.encode((encoder) => {
      if (this.named) encoding.writeVarString(encoder, this.room)
      for (const number of head) encoding.writeVarUint(encoder, number)
      encoding.writeVarUint8Array(encoder, bytes)
    })
  }

  decode(message) {
    const decoder = decoding.createDecoder(message)
    if (this.named) decoding.readVarUint8Array(decoder)
    const type = decoding.readVarUint(decoder)
    if (type !== SYNC && type !== SYNC_REPLY) return {}
    return { step: decoding.readVarUint(decoder), bytes: decoding.readVarUint8Array(decoder) }
  }
}

export function textOf(updates) {
  const doc = new Y.Doc()
  doc.transact(() => {
    for (const update of updates) Y.applyUpdate(doc, update)
  })
  return doc.getText('contents').toString()
}

export function stateOf(text) {
  const doc = new Y.Doc()
  doc.getText('contents').insert(0, text)
  return Y.encodeStateAsUpdate(doc)
}

export const numbers = (from, to) => Array.from({ length: to - from }, (_, index) => from + index)

/** Maps over `items`, a few at a time, so that setting up is no storm. */
export async function inGroups(items, work) {
  const results = []
  for (let start = 0; start < items.length; start += 25) {
    results.push(...(await Promise.all(items.slice(start, start + 25).map(work))))
  }
  return results
}
