import { StockpotError } from '@stockpot/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import * as Y from 'yjs'
import { editor } from '../support/editor.ts'
import { kitchen, temporaryFolder } from '../support/kitchen.ts'
import { awareness, handled, message, rawSocket } from '../support/messages.ts'

const closedWith = (client) => expect.poll(() => client.closes[0])
const namesSeenBy = ({ provider }) =>
  [...provider.awareness.getStates().values()].flatMap(({ user }) => user?.name ?? [])

describe('editing together', () => {
  test('offline edits merge on reconnect without doubling, across a restart and a compaction', async () => {
    const first = await kitchen({ 'dal.md': 'Lentils.' })
    const [ana, ben] = [await first.open('dal.md'), await first.open('dal.md')]
    ana.provider.disconnect()
    ana.contents.insert(0, 'Red ')
    await ben.append(' Salt.')
    ben.provider.disconnect()
    await first.close()

    const second = await kitchen({}, { location: first.location })
    const again = await second.open('dal.md', second.token, ana.doc)
    await again.sees('Red Lentils. Salt.')
    await again.saved()
    expect(await second.text('dal.md')).toBe('Red Lentils. Salt.')
  })

  test('a reconnect that brings nothing new is no revision', async () => {
    const { open, library, owner } = await kitchen({ 'dal.md': 'Lentils and salt.' })
    const ana = await open('dal.md')
    await ana.erase(' and salt')
    const { revision } = await library.documents.get(owner, 'dal.md')
    await (await open('dal.md', undefined, ana.doc)).saved()
    expect((await library.documents.get(owner, 'dal.md')).revision).toBe(revision)
  })

  test('an edit that could not be committed is shown to nobody, and is sent again', async () => {
    const k = await kitchen({ 'dal.md': 'Lentils.' })
    const [ana, ben] = [await k.open('dal.md'), await k.open('dal.md')]
    await Promise.all([ana.saved(), ben.saved()])
    const { store } = k.library
    const failing = ['transaction', 'appendKeystrokes'].map((write) =>
      vi.spyOn(store, write).mockRejectedValue(new Error('no disk')),
    )
    ana.contents.insert(0, 'Red ')
    await expect.poll(() => ana.closes.length).toBeGreaterThan(1)
    await ben.saved()
    expect(ben.text()).toBe('Lentils.')
    for (const write of failing) write.mockRestore()
    await ben.sees('Red Lentils.')
    expect(await k.text('dal.md')).toBe('Red Lentils.')
  })

  test('typing goes on while a transaction is open, and what is typed in its own document follows it', async () => {
    const k = await kitchen({ 'dal.md': 'Lentils.', 'soup.md': 'Leeks.' })
    const [ana, ben] = [await k.open('dal.md'), await k.open('dal.md')]
    const [cy, di] = [await k.open('soup.md'), await k.open('soup.md')]
    await Promise.all([ana, ben, cy, di].map((editor) => editor.saved()))
    const id = await k.idOf('dal.md')
    let finish: () => void
    const long = k.library.writer.run(k.owner, async (change) => {
      const [file] = await change.lock([id])
      ;(await change.open(file)).splice([{ at: 0, insert: 'Red ' }])
      await new Promise((resolve) => (finish = resolve))
    })
    await expect.poll(() => finish).toBeDefined()
    const typedInside = ana.append(' Salt.')
    await cy.append(' Butter.')
    await di.sees('Leeks. Butter.')
    expect(ben.text()).not.toContain('Red')
    finish()
    await Promise.all([long, typedInside, ben.sees('Red Lentils. Salt.')])
    expect([await k.text('dal.md'), await k.text('soup.md')]).toEqual(['Red Lentils. Salt.', 'Leeks. Butter.'])
  })

  test('what is typed while a transaction is open counts toward the size limit', async () => {
    const k = await kitchen({ 'dal.md': 'Lentils.' }, { limits: { documentBytes: 1000 } })
    const ana = await k.open('dal.md')
    const { events, store } = k.library
    const asOpened = await store.files.byId(await k.idOf('dal.md'))
    await ana.append('a'.repeat(600))
    events.emit('files', [asOpened], false)
    ana.contents.insert(0, 'b'.repeat(600))
    await expect.poll(() => ana.closes).toEqual([4413])
  })

  test('keystrokes go back to their sender if their document stays locked', async () => {
    const k = await kitchen({ 'dal.md': 'Lentils.' })
    const ana = await k.open('dal.md')
    await ana.saved()
    const locked = vi
      .spyOn(k.library.store, 'appendKeystrokes')
      .mockImplementation(async (group) => ({ locked: new Set(group.keys()) }))
    ana.contents.insert(0, 'Red ')
    await expect.poll(() => locked.mock.calls.length).toBeGreaterThan(2)
    expect(ana.closes).toEqual([])
    const now = performance.now.bind(performance)
    const later = vi.spyOn(performance, 'now').mockImplementation(() => now() + 31_000)
    await k.library.committer.settled().finally(() => later.mockRestore())
    locked.mockRestore()
    await expect.poll(() => k.text('dal.md')).toBe('Red Lentils.')
    expect(ana.closes).toEqual([1013])
  })

  test('in a crowd, what several people type and delete at once reaches everyone', async () => {
    const k = await kitchen({ 'dal.md': 'Lentils and salt.' })
    const crowd = await Promise.all(Array.from({ length: 17 }, () => k.open('dal.md')))
    const typists = crowd.slice(0, 4)
    for (const act of [(text, index) => text.insert(index * 3, `${index}`), (text, index) => text.delete(index, 1)]) {
      for (const [index, { contents }] of typists.entries()) for (const _twice of [1, 2]) act(contents, index)
      await Promise.all(typists.map((typist) => typist.saved()))
      const text = await k.text('dal.md')
      expect(text).toContain('33')
      await Promise.all(crowd.map((editor) => editor.sees(text)))
    }
  })

  test('a long log is compacted, and a room with nobody in it is unloaded', async () => {
    const k = await kitchen({ 'dal.md': '' })
    const ana = await k.open('dal.md')
    for (let typed = 0; typed < 600; typed++) ana.contents.insert(typed, 'a')
    await ana.saved()
    const id = await k.idOf('dal.md')
    await expect.poll(async () => (await k.library.store.log.since(id, 0)).length).toBeLessThan(200)
    ana.provider.disconnect()
    await expect.poll(() => k.library.sockets.rooms.count).toBe(0)
    await (await k.open('dal.md')).sees('a'.repeat(600))
  })

  test('an update that waits for a missing one survives a compaction', async () => {
    const first = await kitchen({ 'dal.md': '' })
    const author = new Y.Doc()
    const updates = []
    author.on('update', (update) => updates.push(update))
    author.getText('contents').insert(0, 'one ')
    author.getText('contents').insert(4, 'two')
    const watcher = await first.open('dal.md')
    watcher.provider.ws.send(message([0, 2], updates[1]))
    await watcher.saved()
    watcher.provider.disconnect()
    await first.close()

    const second = await kitchen({}, { location: first.location })
    ;(await rawSocket(second, 'dal.md')).socket.send(message([0, 2], updates[0]))
    await expect.poll(() => second.text('dal.md')).toBe('one two')
  })

  test('cursors are shared, agents show while they work, and a dropped socket takes its cursor away', async () => {
    const { open, agent } = await kitchen({ 'dal.md': 'Lentils.' })
    const ana = await open('dal.md')
    ana.provider.awareness.setLocalStateField('user', { name: 'Ana' })
    const ben = await open('dal.md')
    await agent.suggest('dal.md', 'Lentils', 'Peas')
    await expect.poll(() => namesSeenBy(ben).sort()).toEqual(['Agent', 'Ana'])
    ana.provider.shouldConnect = false
    ana.provider.ws.terminate()
    await expect.poll(() => namesSeenBy(ben)).toEqual(['Agent'])
  })

  test('a cursor comes back with its reconnected owner', async () => {
    const { open } = await kitchen({ 'dal.md': 'Lentils.' })
    const [ana, ben] = [await open('dal.md'), await open('dal.md')]
    ana.provider.awareness.setLocalStateField('user', { name: 'Ana' })
    await expect.poll(() => namesSeenBy(ben)).toEqual(['Ana'])
    const { clock } = ben.provider.awareness.meta.get(ana.doc.clientID)
    ana.provider.ws.terminate()
    await expect
      .poll(() => ben.provider.awareness.meta.get(ana.doc.clientID).clock, { timeout: 12_000 })
      .toBeGreaterThan(clock)
    expect(namesSeenBy(ben)).toEqual(['Ana'])
  })
})

describe('rooms', () => {
  test.each([
    ['mains/Crème brûlée.md', 'mains/Crème brûlée.md'],
    ['mains/Crème brûlée.md', encodeURIComponent('MAINS/crème brûlée.md'.normalize('NFD'))],
    ['100% rye.md', '100% rye.md'],
    ['50%25.md', '50%25.md'],
    ['why? #1.md', encodeURIComponent('why? #1.md')],
    ['dal.md', '~1'],
  ])('%s is found as the room %s', async (path, room) => {
    const { open } = await kitchen({ [path]: 'Found.' })
    expect((await open(room)).text()).toBe('Found.')
  })

  test('the first real change creates the document, for everyone waiting at its path', async () => {
    const { open, library, owner, text } = await kitchen()
    const [ana, ben] = [await open('new.md'), await open('New.md')]
    await ana.saved()
    expect((await library.documents.list(owner)).documents).toEqual([])
    ana.contents.insert(0, 'a')
    ben.contents.insert(0, 'a')
    await Promise.all([ana.sees('aa'), ben.sees('aa')])
    expect(await text('new.md')).toBe('aa')
    expect((await library.documents.list(owner)).documents).toHaveLength(1)
  })

  test('someone waiting at a path gets the document that is put there', async () => {
    const { open, library, owner } = await kitchen()
    const ana = await open('new.md')
    await library.documents.create(owner, 'new.md', 'Hello')
    await ana.sees('Hello')
  })

  test('after a move, sockets stay and the old path leads there until a new document takes it', async () => {
    const k = await kitchen({ 'dal.md': 'Lentils.' })
    const [ana, away] = [await k.open('dal.md'), await k.open('dal.md')]
    away.provider.disconnect()
    away.contents.insert(0, 'Offline ')
    await k.library.moves.move(k.owner, 'dal.md', 'mains/dal.md')
    await ana.append(' Salt.')
    expect((await k.open('dal.md')).text()).toBe('Lentils. Salt.')

    await k.library.documents.create(k.owner, 'dal.md', 'Another.')
    away.provider.connect()
    await closedWith(away).toBe(4409)
    expect([away.text(), await k.text('dal.md'), ana.closes]).toEqual(['Offline Lentils.', 'Another.', []])
    expect((await k.open('dal.md')).text()).toBe('Another.')
  })

  test('a suggested new file, pending or rejected, does not take the old path from a moved document', async () => {
    const k = await kitchen({ 'a.md': 'Lentils.' })
    const away = await k.open('a.md')
    away.provider.disconnect()
    away.contents.insert(0, 'Offline ')
    await k.library.moves.move(k.owner, 'a.md', 'b.md')
    const changes = [{ path: 'a.md', content: 'New.' }]
    const set = await k.library.suggestions.propose(k.agent.reader, { title: 'New', changes })
    expect((await k.open('a.md')).text()).toBe('Lentils.')
    const reviewer = await k.open(`~${set.suggestions[0].document_id}`)
    await closedWith(editor(k.url, 'a.md', k.token, reviewer.doc)).toBe(4409)

    await k.library.decisions.decideChangeSet(k.owner, set.id, 'reject')
    await closedWith(editor(k.url, 'a.md', k.token, reviewer.doc)).toBe(4409)
    away.provider.connect()
    await expect.poll(() => k.text('a.md')).toBe('Offline Lentils.')
  })

  test('a reader is not sent the text that was written as a recipe moved out of sight', async () => {
    const k = await kitchen({ 'mains/a.cook': 'Add @salt{}.\n' })
    const reader = await k.open('mains/a.cook', (await k.member('Limited', 'recipes:read', ['mains'])).token)
    const update = { slug: 'a', content: 'Add @secret{}.\n', category: 'desserts' }
    await k.library.recipeWrites.update({ principal: k.owner, session: '' }, update)
    await closedWith(reader).toBe(4404)
    expect(reader.text()).toBe('Add @salt{}.\n')
  })

  test('a deleted document closes its sockets, and a client that still holds it does not bring it back', async () => {
    const k = await kitchen({ 'dal.md': 'Lentils.' })
    const ana = await k.open('dal.md')
    await k.library.files.trash(k.owner, await k.idOf('dal.md'))
    await closedWith(ana).toBe(4404)
    await closedWith(editor(k.url, 'dal.md', k.token, ana.doc)).toBe(4404)
    expect((await k.library.documents.list(k.owner)).documents).toEqual([])
  })
})

describe('refusals', () => {
  test('each connection that can never succeed gets its code', async () => {
    const { url, token, member } = await kitchen({
      'mains/dal.md': 'Lentils.',
      'private/diary.md': 'Secret.',
      'dal.png': 'x',
    })
    const reader = await member('Reader', 'recipes:read')
    const limited = await member('Limited', 'recipes:write', ['mains'])
    const attempts = [
      ['mains/dal.md', undefined, 4401],
      ['mains/dal.md', 'wrong', 4401],
      ['nothing.md', reader.token, 4404],
      ['~999', token, 4404],
      ['dal.png', token, 4404],
      [encodeURIComponent('../up.md'), token, 4404],
      ['private/diary.md', limited.token, 4404],
      ['private/nothing.md', limited.token, 4404],
      ['~2', limited.token, 4404],
    ]
    for (const [room, as, code] of attempts) await closedWith(editor(url, room, as)).toBe(code)
  })

  test('a read-only socket hears everything and changes nothing', async () => {
    const warned = vi.spyOn(console, 'warn').mockImplementation(() => {})
    onTestFinished(() => warned.mockRestore())
    const { open, agent, text } = await kitchen({ 'dal.md': 'Lentils.' })
    const [ana, reader] = [await open('dal.md'), await open('dal.md', agent.token)]
    reader.contents.delete(0, 7)
    await expect.poll(() => warned.mock.calls.join()).toContain('recipes:write')
    reader.provider.disconnect()
    reader.provider.connect()
    await ana.append(' Salt.')
    await reader.sees('. Salt.')
    expect([ana.text(), await text('dal.md')]).toEqual(['Lentils. Salt.', 'Lentils. Salt.'])
  })

  test('revoking a token, or moving a document out of its folders, closes its sockets', async () => {
    const { open, member, library, owner } = await kitchen({ 'mains/a.md': 'a', 'mains/b.md': 'b' })
    const limited = await member('Limited', 'recipes:write', ['mains'])
    const [a, b] = [await open('mains/a.md', limited.token), await open('mains/b.md', limited.token)]
    await library.moves.move(owner, 'mains/a.md', 'private/a.md')
    await closedWith(a).toBe(4404)
    await library.principals.revoke(owner, 'token', limited.principal.id)
    await closedWith(b).toBe(4401)
  })

  test.each([
    ['nothing', new Uint8Array()],
    ['text', 'hello'],
    ['an unknown type', Uint8Array.of(77)],
    ['a length past its end', Uint8Array.of(0, 2, 100, 1)],
    ['an update that does not decode', message([0, 2], Uint8Array.of(5, 5, 5, 5))],
    ['awareness that is not JSON', awareness([[7, '{']])],
  ])('a frame of %s closes that socket alone', async (_name, frame) => {
    const k = await kitchen({ 'dal.md': 'Lentils.' })
    const [ana, ben] = [await k.open('dal.md'), await k.open('dal.md')]
    const { socket, closed } = await rawSocket(k, 'dal.md')
    socket.send(frame)
    expect(await closed).toBe(1007)
    await ana.append('!')
    await ben.sees('Lentils.!')
    expect([ana.closes, ben.closes]).toEqual([[], []])
  })

  test('an update that decodes but cannot be applied is set aside, and the edits around it stay', async () => {
    const k = await kitchen({ 'dal.md': 'Lentils.' })
    const ana = await k.open('dal.md')
    await ana.append(' One.')
    // One item of client 5, whose left neighbour is its own future.
    ana.provider.ws.send(message([0, 2], Uint8Array.of(1, 1, 5, 0, 0x84, 5, 9, 1, 120, 0)))
    await ana.append(' Two.')
    await k.library.queries.links(k.owner, 'dal.md')
    expect((await k.open('dal.md')).text()).toBe('Lentils. One. Two.')
    expect(await k.library.store.log.listSetAside()).toHaveLength(1)
    expect(k.logs).toMatchObject([{ level: 'error', path: 'dal.md' }])
  })
})

describe('limits', () => {
  test('a document cannot be typed past its limit, and can still be shortened', async () => {
    const k = await kitchen({ 'dal.md': 'x'.repeat(90) }, { limits: { documentBytes: 100 } })
    const ana = await k.open('dal.md')
    for (let typed = 0; typed < 10; typed++) await ana.append('y')
    ana.contents.insert(0, 'z')
    await closedWith(ana).toBe(4413)
    await (await k.open('dal.md')).erase('x'.repeat(90))
    expect(await k.text('dal.md')).toBe('y'.repeat(10))
  })

  test.each([
    ['frameBytes', 1000, new Uint8Array(1001)],
    ['awarenessBytes', 10, awareness([[7, '"far too long"']])],
    [
      'awarenessStatesPerSocket',
      1,
      awareness([
        [7, '{}'],
        [8, '{}'],
      ]),
    ],
  ])('%s closes with 4413', async (limit, value, frame) => {
    const { socket, closed } = await rawSocket(
      await kitchen({ 'dal.md': '' }, { limits: { [limit]: value } }),
      'dal.md',
    )
    socket.send(frame)
    expect(await closed).toBe(4413)
  })

  test('the reason for closing names the limit, however long the path is', async () => {
    const path = `${'é'.repeat(100)}.md`
    const k = await kitchen({ [path]: '' }, { limits: { documentBytes: 10 } })
    const doc = new Y.Doc()
    doc.getText('contents').insert(0, 'More than ten bytes.')
    const { socket, refusal } = await rawSocket(k, '~1')
    socket.send(message([0, 2], Y.encodeStateAsUpdate(doc)))
    expect(await refusal).toMatch(/^4413 The size of é+\.\.\. \(STOCKPOT_LIMIT_DOCUMENT_BYTES\)$/)
  })

  test('a socket is closed when its token expires, without waiting for the periodic check', async () => {
    const k = await kitchen({ 'dal.md': '' })
    const { token, principal } = await k.member('Guest', 'recipes:write')
    const { principals } = k.library.store
    await principals.put({ ...(await principals.byId(principal.id)), expiresAt: Date.now() + 60_000 })
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'], shouldAdvanceTime: true })
    onTestFinished(() => void vi.useRealTimers())
    const { socket, refusal } = await rawSocket({ ...k, token }, 'dal.md')
    await handled(socket)
    const authenticate = vi.spyOn(k.library.credentials, 'authenticate')
    vi.advanceTimersByTime(60_000)
    expect(authenticate).toHaveBeenCalledWith(token)
    expect(await refusal).toMatch(/^4401 .*expired/)
  })

  test('a credential has only so many sockets', async () => {
    const k = await kitchen({ 'dal.md': '' }, { limits: { socketsPerCredential: 1 } })
    await k.open('dal.md')
    await closedWith(editor(k.url, 'dal.md', k.token)).toBe(4413)
  })

  test('a reader that falls behind is dropped, and the others go on', async () => {
    const k = await kitchen({ 'dal.md': '' }, { limits: { socketQueueBytes: 100_000 } })
    const ana = await k.open('dal.md')
    const { socket } = await rawSocket(k, 'dal.md')
    await ana.saved()
    socket.pause()
    for (let round = 0; round < 200 && k.library.sockets.count > 1; round++) {
      await ana.type(0, 'x'.repeat(400_000))
      ana.contents.delete(0, 400_000)
    }
    await ana.append('Still here.')
    expect([k.library.sockets.count, ana.closes]).toEqual([1, []])
  })
})

test('on SQLite, keystrokes that cannot be filed into the log are still read', async () => {
  const k = await kitchen({ 'dal.md': 'Lentils.' }, { location: { data: temporaryFolder() } })
  const ana = await k.open('dal.md')
  const { writer, intake } = k.library.store.driver
  const waiting = () => intake.connection.all('SELECT 1 FROM intake')
  const runNow = writer.runNow.bind(writer)
  const full = vi.spyOn(writer, 'runNow').mockImplementation((statement, values) => {
    if (statement === 'COMMIT') throw new StockpotError('unavailable', 'The disk is full.')
    return runNow(statement, values)
  })
  await ana.append(' Salt.')
  expect([await k.text('dal.md'), (await k.open('dal.md')).text()]).toEqual(['Lentils. Salt.', 'Lentils. Salt.'])
  await ana.append(' Lime.')
  expect((await k.open('dal.md')).text()).toBe('Lentils. Salt. Lime.')
  await ana.append(' Mint.')
  expect(await waiting()).toHaveLength(3)
  full.mockRestore()
  await k.library.maintenance.compact([await k.idOf('dal.md')])
  expect(await waiting()).toEqual([])
  k.library.replicas.clear()
  expect((await k.open('dal.md')).text()).toBe('Lentils. Salt. Lime. Mint.')
})

test('on SQLite, keystrokes that were filed just before a crash are not doubled by being filed again', async () => {
  const location = { data: temporaryFolder() }
  const k = await kitchen({ 'dal.md': 'Lentils.' }, { location })
  const { store, maintenance } = k.library
  const ana = await k.open('dal.md')
  await ana.saved()
  const taken = vi.spyOn(store.driver.intake, 'take')
  await ana.append(' Salt.')
  await maintenance.compact([await k.idOf('dal.md')])
  await maintenance.close()
  store.driver.intake.take(taken.mock.calls[0][0])
  vi.spyOn(store.driver.intake, 'file').mockRejectedValue(new Error('killed'))
  await k.close()
  const again = await kitchen({}, { location })
  expect(await again.library.store.log.since(await again.idOf('dal.md'), 0)).toHaveLength(2)
  expect(await again.text('dal.md')).toBe('Lentils. Salt.')
})
