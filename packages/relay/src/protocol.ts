// The y-websocket wire format. docs/websocket.md describes it.

import { checkLimit, defaultLimits, type Limits } from '@stockpot/core'
import type { UpdateSummary } from '@stockpot/documents'
import { checkUpdate } from '@stockpot/documents'
import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import * as Y from 'yjs'

export const messageTypes = { sync: 0, awareness: 1, auth: 2, queryAwareness: 3, saved: 102, records: 103 } as const
export const syncSteps = ['step1', 'step2', 'update'] as const

/** One client's awareness state as JSON, not yet checked. `null` takes the state away. */
export interface AwarenessEntry {
  client: number
  clock: number
  state: Uint8Array
}

export type Message =
  /** `clients` are the Yjs client ids whose writing the client has seen. */
  | { type: 'step1'; bytes: Uint8Array; clients: number[] }
  | ({ type: 'step2' | 'update'; bytes: Uint8Array } & UpdateSummary)
  /** An update from a socket that may not write, of which only the first bytes were looked at. */
  | { type: 'dropped'; isAttempt: boolean }
  | { type: 'awareness'; entries: AwarenessEntry[] }
  | { type: 'queryAwareness' }
  | { type: 'records' }
  | { type: 'saved'; bytes: Uint8Array }

/** Throws on anything that is not a whole, well-formed message, and refuses what would cost too much to decode. */
export function decodeMessage(data: Uint8Array, limits: Limits = defaultLimits, canWrite = true): Message {
  const decoder = decoding.createDecoder(data)
  const type = decoding.readVarUint(decoder)
  if (type === messageTypes.awareness)
    return { type: 'awareness', entries: decodeAwareness(readBytes(decoder), limits) }
  if (type === messageTypes.queryAwareness) return { type: 'queryAwareness' }
  if (type === messageTypes.saved && data.length <= 16) return { type: 'saved', bytes: data }
  if (type === messageTypes.records && data.length === 1) return { type: 'records' }
  const step = type === messageTypes.sync ? syncSteps[decoding.readVarUint(decoder)] : undefined
  if (!step) throw new Error('unknown message type')
  const view = readBytes(decoder)
  if (step === 'step1') {
    checkLimit(
      limits,
      'documentPieces',
      decoding.readVarUint(decoding.createDecoder(view)),
      'Clients in a state vector',
    )
    const bytes = new Uint8Array(view)
    return { type: step, bytes, clients: [...Y.decodeStateVector(bytes).keys()] }
  }
  // Every step 2 repeats the deletions that the client knows of, so those alone are no attempt to write.
  if (!canWrite) return { type: 'dropped', isAttempt: Boolean(view[0] || (step === 'update' && view[1])) }
  return { type: step, bytes: view, ...checkUpdate(view, limits) }
}

export function decodeAwareness(bytes: Uint8Array, limits?: Limits): AwarenessEntry[] {
  const decoder = decoding.createDecoder(bytes)
  const entries: AwarenessEntry[] = []
  const count = decoding.readVarUint(decoder)
  if (limits) checkLimit(limits, 'listItems', count, 'States in an awareness message')
  for (let left = count; left > 0; left--) {
    entries.push({
      client: decoding.readVarUint(decoder),
      clock: decoding.readVarUint(decoder),
      state: readBytes(decoder),
    })
  }
  return entries
}

function readBytes(decoder: decoding.Decoder): Uint8Array {
  const length = decoding.readVarUint(decoder)
  if (decoder.pos + length > decoder.arr.length) throw new Error('the message ends early')
  decoder.pos += length
  return decoder.arr.subarray(decoder.pos - length, decoder.pos)
}

export function encodeAwareness(entries: readonly AwarenessEntry[]): Uint8Array {
  return encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, entries.length)
    for (const { client, clock, state } of entries) {
      encoding.writeVarUint(encoder, client)
      encoding.writeVarUint(encoder, clock)
      encoding.writeVarUint8Array(encoder, state)
    }
  })
}
