import { expect, test } from 'vitest'
import { issueSecret } from '../../src/access/credentials.ts'
import { kitchen } from '../support/kitchen.ts'
import { awareness, handled, rawSocket } from '../support/messages.ts'

const stateOf = (editor, client) => editor.provider.awareness.getStates().get(client)

test("a cursor has its credential's name, and keeps the rest of its state", async () => {
  const k = await kitchen({ 'dal.md': 'Lentils.' })
  const owner = await k.open('dal.md')
  const guest = await k.open('dal.md', (await k.member('Guest', 'recipes:read')).token)
  guest.provider.awareness.setLocalState({ user: { name: 'Owner', color: '#123456' }, cursor: 3 })
  const seen = () => stateOf(owner, guest.doc.clientID)
  await expect.poll(seen).toEqual({ user: { name: 'Guest', color: '#123456' }, cursor: 3 })
  guest.provider.awareness.setLocalState({ user: 'Owner' })
  await expect.poll(seen).toEqual({ user: { name: 'Guest' } })
  guest.provider.awareness.setLocalState({ name: 'Owner', cursor: 4 })
  await expect.poll(seen).toEqual({ name: 'Owner', cursor: 4 })
  guest.provider.awareness.setLocalState(null)
  await expect.poll(seen).toBeUndefined()
  expect(guest.closes).toEqual([])
})

test('a renamed person shows under the new name, without moving their cursor', async () => {
  const k = await kitchen({ 'dal.md': 'Lentils.' })
  const owner = await k.open('dal.md')
  const { id } = await k.library.principals.createPerson(k.owner, { name: 'Ana', scopes: ['recipes:write'] })
  const ana = await k.open('dal.md', await issueSecret(k.library.store, id, 'token'))
  ana.provider.awareness.setLocalState({ user: { name: 'Ana' } })
  const seen = () => stateOf(owner, ana.doc.clientID)?.user.name
  await expect.poll(seen).toBe('Ana')
  await k.library.principals.updatePerson(k.owner, id, { name: 'Anna' })
  await expect.poll(seen).toBe('Anna')
})

test("nobody renames, removes or takes over another's cursor, even while its owner reconnects", async () => {
  const k = await kitchen({ 'dal.md': 'Lentils.' })
  const owner = await k.open('dal.md')
  const ana = await k.open('dal.md', (await k.member('Ana', 'recipes:write')).token)
  const client = ana.doc.clientID
  ana.provider.awareness.setLocalState({ cursor: 1, user: {} })
  await expect.poll(() => stateOf(owner, client)?.cursor).toBe(1)
  const { socket } = await rawSocket({ ...k, token: (await k.member('Guest', 'recipes:read')).token }, 'dal.md')
  const interfere = async () => {
    socket.send(awareness([[client, '{"user":{"name":"Fool"}}', 1000]]))
    socket.send(awareness([[client, 'null', 1001]]))
    await handled(socket)
    await owner.saved()
  }
  await interfere()
  expect(stateOf(owner, client)).toEqual({ cursor: 1, user: { name: 'Ana' } })

  ana.provider.disconnect()
  await expect.poll(() => stateOf(owner, client)).toBeUndefined()
  await interfere()
  ana.provider.connect()
  await ana.synced()
  ana.provider.awareness.setLocalState({ cursor: 2, user: {} })
  await expect.poll(() => stateOf(owner, client)).toEqual({ cursor: 2, user: { name: 'Ana' } })
})

test('notices that strangers left are not kept or passed on, and states that left count toward the limit', async () => {
  const k = await kitchen({ 'dal.md': '' }, { limits: { awarenessStatesPerSocket: 2 } })
  const owner = await k.open('dal.md')
  const { socket, refusal } = await rawSocket(k, 'dal.md')
  socket.send(awareness([[50, 'null']]))
  await handled(socket)
  await owner.saved()
  expect(owner.provider.awareness.meta.has(50)).toBe(false)
  for (const client of [1, 2, 3]) {
    socket.send(awareness([[client, '{}', 1]]))
    socket.send(awareness([[client, 'null', 2]]))
  }
  expect(await refusal).toMatch(/^4413 .*AWARENESS_STATES_PER_SOCKET/)
})
