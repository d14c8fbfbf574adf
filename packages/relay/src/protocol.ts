// The y-websocket wire format. docs/websocket.md describes it.

import { checkLimit, defaultLimits, type Limits } from '@stockpot/core'
import type { UpdateSummary } from '@stockpot/documents'
import { checkUpdate } from '@stockpot/documents'
import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import * as Y from 'yjs'

const SYNC = 0
const AWARENESS = 1
const AUTH = 2
const QUERY_AWARENESS = 3
const SAVED = 102
const syncSteps = ['step1', 'step2', 'update'] as const

export const closeCodes = {
  goingAway: 1001,
  malformed: 1007,
  reconnect: 1012,
  tryAgainLater: 1013,
  unauthorized: 4401,
  forbidden: 4403,
  notFound: 4404,
  otherDocument: 4409,
  tooLarge: 4413,
} as const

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
  | { type: 'saved'; bytes: Uint8Array }

/** Throws on anything that is not a whole, well-formed message, and refuses what would cost too much to decode. */
export function decodeMessage(data: Uint8Array, limits: Limits = defaultLimits, canWrite = true): Message {
  const decoder = decoding.createDecoder(data)
  const type = decoding.readVarUint(decoder)
  if (type === AWARENESS) return { type: 'awareness', entries: decodeAwareness(readBytes(decoder), limits) }
  if (type === QUERY_AWARENESS) return { type: 'queryAwareness' }
  if (type === SAVED && data.length <= 16) return { type: 'saved', bytes: data }
  const step = type === SYNC ? syncSteps[decoding.readVarUint(decoder)] : undefined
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

// What follows gives whole websocket frames, so that a room frames its messages once and writes them to every socket.

export function syncFrame(step: (typeof syncSteps)[number], bytes: Uint8Array): Buffer {
  return frame(withVarUint([SYNC, syncSteps.indexOf(step)], bytes.length), bytes)
}

export function awarenessFrame(entries: readonly AwarenessEntry[]): Buffer {
  const bytes = encodeAwareness(entries)
  return frame(withVarUint([AWARENESS], bytes.length), bytes)
}

export function permissionDeniedFrame(reason: string): Buffer {
  const bytes = Buffer.from(reason)
  return frame(withVarUint([AUTH, 0], bytes.length), bytes)
}

export function echoFrame(message: Uint8Array): Buffer {
  return frame([], message)
}

function withVarUint(head: number[], value: number): number[] {
  head.push(value < 0x80 ? value : 0x80 | (value & 0x7f))
  return value < 0x80 ? head : withVarUint(head, value >>> 7)
}

/** One unmasked binary frame (RFC 6455, section 5.2). */
function frame(head: number[], body: Uint8Array): Buffer {
  const length = head.length + body.length
  const start = length < 126 ? 2 : length < 0x10000 ? 4 : 10
  const buffer = Buffer.allocUnsafe(start + length)
  buffer[0] = 0x82
  buffer[1] = start === 2 ? length : start === 4 ? 126 : 127
  if (start === 4) buffer.writeUInt16BE(length, 2)
  if (start === 10) buffer.writeBigUInt64BE(BigInt(length), 2)
  for (let at = 0; at < head.length; at++) buffer[start + at] = head[at] as number
  buffer.set(body, start + head.length)
  return buffer
}
