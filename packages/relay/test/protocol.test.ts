import { validateUpdate } from '@stockpot/documents'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Receiver } from 'ws'
import * as Y from 'yjs'
import { Replica } from '../../documents/src/replica.ts'
import { syncFrame } from '../src/frames.ts'
import { decodeMessage } from '../src/protocol.ts'

function typed(text) {
  const doc = new Y.Doc()
  doc.clientID = 7
  doc.getText('contents').insert(0, text)
  doc.getText('contents').delete(0, 1)
  return Y.encodeStateAsUpdate(doc)
}

const attempt = (data) => {
  try {
    const message = decodeMessage(data)
    if ('size' in message) validateUpdate(message.bytes)
    return message
  } catch {
    return undefined
  }
}

test('ws reads our frames, on both sides of each change in the length field', () => {
  for (const length of [100, 65_500].flatMap((start) => Array.from({ length: 30 }, (_, more) => start + more - 5))) {
    const update = typed('x'.repeat(length))
    const messages = []
    new Receiver().on('message', (data) => messages.push(decodeMessage(data))).write(syncFrame('update', update))
    expect(messages.map(({ bytes }) => Buffer.compare(bytes, update))).toEqual([0])
  }
})

test('a message is read the same whatever follows it in memory', () => {
  fc.assert(
    fc.property(fc.constantFrom([0, 0], [0, 2], [1]), fc.array(fc.nat(6), { maxLength: 12 }), (head, body) => {
      const message = [...head, ...body]
      const followedBy = (byte) => Uint8Array.from([...message, ...Array(64).fill(byte)]).subarray(0, message.length)
      expect(attempt(followedBy(0))).toEqual(attempt(followedBy(1)))
    }),
  )
})

test('the short check of a keystroke takes nothing that Yjs would read otherwise', () => {
  const doc = new Y.Doc()
  doc.clientID = 300
  const keystrokes = []
  doc.on('update', (update) => keystrokes.push(update))
  for (const [at, text] of [
    [0, 'a'],
    [1, 'bc'],
    [0, 'd'],
    [2, 'e'],
    [1, 'é'],
  ])
    doc.getText('contents').insert(at, text)
  fc.assert(
    fc.property(fc.constantFrom(...keystrokes), fc.nat(), fc.nat(255), (keystroke, at, value) => {
      const bytes = keystroke.with(at % keystroke.length, value)
      const message = attempt(Uint8Array.of(0, 2, bytes.length, ...bytes))
      if (!message) return
      const { structs, ds } = Y.decodeUpdate(bytes)
      expect(message).toMatchObject({ clients: structs.map(({ id }) => id.client), deletes: ds.clients.size > 0 })
    }),
  )
})

test('an update that counts as plain, and so is not decoded, is one that decoding would take', () => {
  const doc = new Y.Doc()
  doc.clientID = 300
  const contents = doc.getText('contents')
  contents.insert(0, 'dal')
  const keystrokes = []
  doc.on('update', (update) => keystrokes.push(update))
  for (const [at, text] of ['a', 'é', '🍲', 'bc'].entries()) contents.insert(at ** 2, text)
  contents.delete(0, 2)
  const isPlain = (bytes) => {
    try {
      return decodeMessage(Uint8Array.of(0, 2, bytes.length, ...bytes)).isPlain
    } catch {
      return false
    }
  }
  expect(keystrokes.map(isPlain)).toEqual([true, true, true, true, true])
  const damaged = keystrokes.flatMap((bytes) =>
    [...bytes.keys()].flatMap((at) => Array.from({ length: 256 }, (_, value) => bytes.with(at, value))),
  )
  const emptyText = Uint8Array.of(1, 1, 7, 1, 0x84, 7, 0, 0, 0)
  for (const bytes of [...damaged, emptyText].filter(isPlain)) expect(() => validateUpdate(bytes)).not.toThrow()
})

test('whatever a damaged update does, the log around it loads and can be compacted', async () => {
  const other = new Y.Doc()
  other.clientID = 8
  other.getText('contents').insert(0, 'kept')
  const kept = Y.encodeStateAsUpdate(other)
  const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 2, 4, 7, 9, 0x44, 0x84, 0xc4, 0x27)), {
    minLength: 1,
    maxLength: 3,
  })
  let loaded = 0
  await fc.assert(
    fc.asyncProperty(damage, async (changes) => {
      const bytes = typed('some words')
      for (const [at, value] of changes) bytes[at % bytes.length] = value
      if (!attempt(Uint8Array.of(0, 2, bytes.length, ...bytes))) return
      loaded++
      const replica = Replica.salvage(
        [bytes, kept].map((update, index) => ({ revision: index + 1, bytes: update, vector: null })),
      )
      const text = replica.doc.getText('contents').toString()
      expect(text).toContain('kept')
      expect((await replica.snapshot(text)).bytes.length).toBeGreaterThan(0)
    }),
    {
      examples: [
        [
          [
            [466529349, 0],
            [7, 0],
          ],
        ],
      ],
    },
  )
  expect(loaded).toBeGreaterThan(20)
})
