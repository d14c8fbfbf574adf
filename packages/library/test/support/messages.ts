// Websocket messages made by hand, as no stock client would make them.
import { once } from 'node:events'
import * as encoding from 'lib0/encoding'
import { onTestFinished } from 'vitest'
import WebSocket from 'ws'

/** `closed` resolves to the close code, and `refusal` to the code and the reason. */
export async function rawSocket({ url, token }, room) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws/${room}?token=${token}`, {
    generateMask: (mask) => mask.fill(0),
  })
  onTestFinished(() => socket.terminate())
  await once(socket, 'open')
  const refusal = once(socket, 'close').then(([code, reason]) => `${code} ${reason}`)
  return { socket, refusal, closed: refusal.then((text) => Number.parseInt(text, 10)) }
}

/** Resolves once the server has dealt with all that the socket has sent. */
export function handled(socket) {
  socket.send(Uint8Array.of(102, 1))
  return new Promise((resolve) => socket.on('message', (data) => data[0] === 102 && resolve('handled')))
}

export const message = (head, bytes) =>
  encoding.encode((encoder) => {
    for (const number of head) encoding.writeVarUint(encoder, number)
    encoding.writeVarUint8Array(encoder, bytes)
  })

export const awareness = (entries) =>
  message(
    [1],
    encoding.encode((encoder) => {
      encoding.writeVarUint(encoder, entries.length)
      for (const [client, state, clock = 1] of entries) {
        encoding.writeVarUint(encoder, client)
        encoding.writeVarUint(encoder, clock)
        encoding.writeVarString(encoder, state)
      }
    }),
  )

/** Numbers become varUints, and bytes stay as they are. */
export const wire = (...parts) =>
  encoding.encode((encoder) => {
    for (const part of parts)
      if (typeof part === 'number') encoding.writeVarUint(encoder, part)
      else encoding.writeUint8Array(encoder, part)
  })

export const repeated = (bytes, times) => Buffer.alloc(bytes.length * times, Uint8Array.from(bytes))
