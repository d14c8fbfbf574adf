// Sockets that make the server hold memory, on a heap of 512 MB, while someone types.
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { handled, message, rawSocket } from '../../packages/library/test/support/messages.ts'
import { startServer } from '../support/server.ts'

const MB = 2 ** 20
const sockets = (count, server, room) => Promise.all(Array.from({ length: count }, () => rawSocket(server, room)))
const written = (socket, bytes, options = {}) => new Promise((resolve) => socket.send(bytes, options, resolve))

async function whileTyping(files, work) {
  const env = { NODE_OPTIONS: '--max-old-space-size=512' }
  const server = await startServer({ files: { 'typed.md': '', ...files }, env })
  const [typist, watcher] = [await server.open('typed.md'), await server.open('typed.md')]
  const keys = setInterval(() => typist.contents.insert(0, 'a'), 50)
  await work(server).finally(() => clearInterval(keys))
  await typist.append('.')
  await watcher.sees(typist.text())
  const errors = server.logs().filter(({ level }) => level === 'error')
  expect([typist.closes, watcher.closes, errors]).toEqual([[], [], []])
  const peakKb = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.process.child.pid}/status`, 'utf8'))[1]
  expect(peakKb * 1024).toBeLessThan(1024 * MB)
}

describe.runIf(process.platform === 'linux')('the process stays under 1 GB', () => {
  test('when 30 stalled sockets each ask 15 times for a note of 4 MB', async () => {
    const text = 'Stir the pot.\n\n'.repeat((4 * MB) / 15)
    await whileTyping({ 'long.md': text }, async (server) => {
      const stalled = await sockets(30, server, 'long.md')
      for (const { socket } of stalled) {
        socket.pause()
        for (let count = 0; count < 15; count++) await written(socket, message([0, 0], Uint8Array.of(0)))
      }
      // A room answers in turn, so by the end of this the others have been answered as often as they ever will be.
      const { socket: reader } = await rawSocket(server, 'long.md')
      for (let count = 0; count < 15; count++) reader.send(message([0, 0], Uint8Array.of(0)))
      await handled(reader)

      const [{ socket }] = stalled
      let answers = 0
      socket.on('message', (data) => data.length > text.length && answers++).resume()
      await handled(socket)
      expect(answers).toBe(15)
    })
  })

  test('when 70 sockets each stop part-way through a message of 16 MB', async () => {
    await whileTyping({}, async (server) => {
      const start = Buffer.alloc(15 * MB)
      let dropped = 0
      for (const { socket, closed } of await sockets(70, server, 'typed.md')) {
        closed.then(() => dropped++)
        await written(socket, start, { fin: false })
      }
      await expect.poll(() => dropped).toBeGreaterThan(50)
    })
  })

  test('when 70 sockets each send an update of 15 MB', async () => {
    await whileTyping({ 'target.md': '' }, async (server) => {
      const doc = new Y.Doc()
      doc.getText('contents').insert(0, 'x'.repeat(15 * MB))
      const update = message([0, 2], Y.encodeStateAsUpdate(doc))
      const senders = await sockets(70, server, 'target.md')
      for (const { socket } of senders) await written(socket, update)
      const codes = await Promise.all(senders.map(({ closed }) => closed))
      expect(codes.filter((code) => code !== 1013 && code !== 4413)).toEqual([])
      expect(await server.text('target.md')).toBe('')
    })
  })
})
