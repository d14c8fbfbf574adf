import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { kitchen } from '../support/kitchen.ts'
import { handled, message, rawSocket } from '../support/messages.ts'
import { reviewer } from '../support/records.ts'

test.each([
  ['the main thread', {}],
  ['a worker', { mainThreadBytes: 1 }],
])('records come with the text that %s changed, on joining and after a reconnect too', async (_where, limits) => {
  const k = await kitchen({ 'dal.md': 'Add salt.\n\nServe hot.' }, { limits })
  const salt = await k.agent.suggest('dal.md', 'salt', 'soy')
  const ana = await reviewer(k, 'dal.md')
  expect(ana.records()).toMatchObject([{ id: salt, old: 'salt', new: 'soy', author: 'Agent', note: null }])
  expect(Object.keys(ana.records()[0]).sort()).toEqual(['anchors', 'author', 'id', 'new', 'note', 'old', 'principal'])

  const hot = await k.agent.suggest('dal.md', 'hot', 'warm')
  await expect.poll(ana.suggested).toEqual(['soy', 'warm'])
  await k.agent.suggest('dal.md', 'warm', 'cold')
  await expect.poll(ana.suggested).toEqual(['soy', 'cold'])
  await k.library.decisions.decide(k.owner, hot, 'reject')
  await expect.poll(ana.suggested).toEqual(['soy'])

  ana.provider.disconnect()
  await k.library.decisions.decide(k.owner, salt, 'accept')
  await k.agent.suggest('dal.md', 'Serve', 'Eat')
  ana.provider.connect()
  await ana.sees('Add soy.\n\n{--Serve--}{++Eat++} hot.')
  expect(ana.suggested()).toEqual(['Eat'])
  expect(ana.mismatches).toEqual([])
})

test('a client that did not ask is sent no new kind of message', async () => {
  const k = await kitchen({ 'dal.md': 'Add salt.' })
  await reviewer(k, 'dal.md')
  const { socket } = await rawSocket(k, 'dal.md')
  const types = []
  socket.on('message', (data) => types.push(data[0]))
  socket.send(message([0, 0], Uint8Array.of(0)))
  await handled(socket)
  await k.agent.suggest('dal.md', 'salt', 'soy')
  await handled(socket)
  expect(types.filter((type) => type !== 1 && type !== 102)).toEqual([0, 0, 0])
})

test('a record follows its marks through an undo', async () => {
  const k = await kitchen({ 'dal.md': 'Add salt.' })
  await k.agent.suggest('dal.md', 'salt', 'soy')
  const ana = await reviewer(k, 'dal.md')
  const [{ anchors }] = ana.records()
  const undo = new Y.UndoManager(ana.contents)
  await ana.erase('{--salt--}{++soy++}')
  undo.undo()
  await ana.saved()
  await k.library.maintenance.refresh()
  const { records } = await k.library.documents.records(k.owner, await k.idOf('dal.md'))
  expect(records[0].anchors).not.toEqual(anchors)
  await expect.poll(() => ana.records()[0].anchors).toEqual(records[0].anchors)
})

test('someone waiting at a path gets the records of the document that is put there', async () => {
  const k = await kitchen()
  const ana = await reviewer(k, 'dal.md')
  await k.library.documents.create(k.owner, 'dal.md', 'Add salt.')
  await k.agent.suggest('dal.md', 'salt', 'soy')
  await expect.poll(ana.suggested).toEqual(['soy'])
})
