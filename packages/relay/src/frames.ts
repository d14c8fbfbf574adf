// Whole websocket frames, so that a room frames a message once and writes it to every socket.
import type { RecordChanges } from '@stockpot/core'
import * as encoding from 'lib0/encoding'
import { type AwarenessEntry, encodeAwareness, messageTypes, syncSteps } from './protocol.ts'

export function syncFrame(step: (typeof syncSteps)[number], bytes: Uint8Array): Buffer {
  return frame(withVarUint([messageTypes.sync, syncSteps.indexOf(step)], bytes.length), bytes)
}

export function awarenessFrame(entries: readonly AwarenessEntry[]): Buffer {
  const bytes = encodeAwareness(entries)
  return frame(withVarUint([messageTypes.awareness], bytes.length), bytes)
}

export function recordsFrame(records: RecordChanges, updates: readonly Uint8Array[]): Buffer {
  const body = encoding.encode((encoder) => {
    for (const bytes of [Buffer.from(JSON.stringify(records)), ...updates]) encoding.writeVarUint8Array(encoder, bytes)
  })
  return frame([messageTypes.records], body)
}

export function permissionDeniedFrame(reason: string): Buffer {
  const bytes = Buffer.from(reason)
  return frame(withVarUint([messageTypes.auth, 0], bytes.length), bytes)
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
