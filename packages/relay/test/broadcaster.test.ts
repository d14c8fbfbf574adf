import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import * as Y from 'yjs'
import { Broadcaster } from '../src/broadcaster.ts'
import { recordsFrame, syncFrame } from '../src/frames.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

function roomOf(size) {
  const members = Array.from({ length: size }, (_, index) => {
    const writes = []
    return { writes, wantsRecords: index === 0, peer: { write: (frames) => writes.push(frames) } }
  })
  const doc = new Y.Doc()
  doc.getText('contents').insert(0, '>')
  const keystroke = () => {
    const before = Y.encodeStateVector(doc)
    doc.getText('contents').insert(1, 'a')
    return Y.encodeStateAsUpdate(doc, before)
  }
  return { members, keystroke, broadcaster: new Broadcaster(new Set(members)) }
}

test('a small room is sent each keystroke at once, but for its sender', () => {
  const { members, keystroke, broadcaster } = roomOf(3)
  for (let count = 0; count < 2; count++) broadcaster.send([{ bytes: keystroke(), sender: members[0] }])
  expect(members.map(({ writes }) => writes.length)).toEqual([0, 2, 2])
})

test('a large room is sent the first keystroke at once, and those that follow as one update', () => {
  const { members, keystroke, broadcaster } = roomOf(200)
  const [first, ...rest] = [keystroke(), keystroke(), keystroke()]
  for (const bytes of [first, ...rest]) broadcaster.send([{ bytes }])
  expect(members[7].writes).toEqual([syncFrame('update', first)])
  vi.runAllTimers()
  expect(members[7].writes.slice(1)).toEqual([syncFrame('update', Y.mergeUpdates(rest))])
})

test('records do not overtake the typing that a large room is holding back', () => {
  const { members, keystroke, broadcaster } = roomOf(200)
  const [first, held, marks] = [keystroke(), keystroke(), keystroke()]
  const records = { revision: 3, suggestions: { a: null } }
  for (const bytes of [first, held]) broadcaster.send([{ bytes }])
  broadcaster.sendWithRecords([{ bytes: marks }], records)
  expect(members[0].writes.slice(1)).toEqual([syncFrame('update', held), recordsFrame(records, [marks])])
  expect(members[1].writes.slice(1)).toEqual([syncFrame('update', held), syncFrame('update', marks)])
})
