import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { editor } from '../../packages/library/test/support/editor.ts'
import { run, startServer, temporaryFolder } from '../support/server.ts'
import { expectSound, expectStored } from './support/soundness.ts'

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return server.address().port
}

/** A link to the server that can go dead as a network does: nothing more passes, and neither end is told. */
async function linkTo(server) {
  const link = { url: '', isDead: false, closedByServer: 0 }
  const port = await listening(
    createServer((near) => {
      const far = connect(Number(new URL(server.url).port), '127.0.0.1')
      near.on('data', (bytes) => link.isDead || far.write(bytes)).on('error', () => {})
      far.on('data', (bytes) => link.isDead || near.write(bytes)).on('error', () => {})
      far.on('close', () => link.closedByServer++)
      onTestFinished(() => void [near.destroy(), far.destroy()])
    }),
  )
  return Object.assign(link, { url: `http://127.0.0.1:${port}` })
}

const namesSeenBy = ({ provider }) => [...provider.awareness.getStates().values()].flatMap(({ name }) => name ?? [])

test('a half-open socket holds nobody up, is dropped, and its editor loses nothing', async () => {
  const server = await startServer({ files: { 'note.md': 'start\n' } })
  const link = await linkTo(server)
  const [cook, watcher] = [await server.open('note.md'), await server.open('note.md')]
  const traveller = await editor(link.url, 'note.md', server.token).synced()
  traveller.provider.awareness.setLocalState({ name: 'Traveller' })
  await expect.poll(() => namesSeenBy(watcher)).toEqual(['Traveller'])

  link.isDead = true
  traveller.contents.insert(0, 'in the tunnel, ')
  await cook.append('at home\n')
  await watcher.sees('start\nat home\n')
  await expect.poll(() => link.closedByServer, { timeout: 90_000 }).toBeGreaterThan(0)
  await expect.poll(() => namesSeenBy(watcher)).toEqual([])
  expect([...cook.closes, ...watcher.closes]).toEqual([])

  link.isDead = false
  traveller.provider.ws?.terminate()
  await watcher.sees('in the tunnel, start\nat home\n')
  await traveller.sees('in the tunnel, start\nat home\n')
})

test('a storm of editors that all come back at once, each with unsent typing, doubles and loses nothing', async () => {
  const paths = Array.from({ length: 20 }, (_, number) => `note ${number}.md`)
  const server = await startServer({ files: Object.fromEntries(paths.map((path) => [path, 'start\n'])) })
  const rooms = await Promise.all(paths.map((path) => Promise.all(Array.from({ length: 10 }, () => server.open(path)))))
  const expected = ['start', '']

  for (const storm of [1, 2, 3]) {
    await server.kill()
    for (const room of rooms)
      for (const [seat, { contents }] of room.entries()) contents.insert(0, `${storm}.${seat}\n`)
    expected.push(...rooms[0].map((_, seat) => `${storm}.${seat}`))
    await server.restart()
    // The second storm is itself cut short by the next kill.
    if (storm === 2) await expect.poll(() => rooms.flat().some(({ provider }) => provider.synced)).toBe(true)
    else
      await expect
        .poll(() => rooms.flat().every(({ text }) => text().split('\n').length === expected.length))
        .toBe(true)
  }
  for (const [index, path] of paths.entries()) {
    const stored = await expectStored(server, path, rooms[index][0].doc)
    expect(stored.split('\n').sort()).toEqual(expected.toSorted())
    for (const { text } of rooms[index]) expect(text()).toBe(stored)
  }

  const revisions = async () => (await server.api('GET', '/api/documents')).documents.map(({ revision }) => revision)
  const before = await revisions()
  await server.restart()
  await expect.poll(() => rooms.flat().every(({ provider }) => provider.synced)).toBe(true)
  await Promise.all(rooms.flat().map(({ saved }) => saved()))
  expect(await revisions(), 'coming back with nothing new is no change').toEqual(before)
  await expectSound(server)
  expect(server.logs().filter(({ level }) => level === 'error')).toEqual([])
})

test('a port in use is named with the way out, and the first start is not used up', async () => {
  const port = await listening(createServer())
  const env = { XDG_DATA_HOME: temporaryFolder() }
  const { code, stdout, stderr } = await run(['serve', '--port', `${port}`], { env })
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' })
  expect(stderr).toMatch(new RegExp(`^stockpot: Port ${port} .* in use.* --port .*\n$`))

  const server = await startServer({ data: null, env: { ...env, STOCKPOT_OWNER_TOKEN: '' } })
  expect(server.process.output.stdout).toMatch(/sample recipes.*\/sign-in#/s)
})

test('a second server on one data folder is refused, and the first goes on', async () => {
  const server = await startServer({ files: { 'note.md': 'start\n' } })
  const cook = await server.open('note.md')
  for (const port of ['0', new URL(server.url).port]) {
    const { code, stderr } = await run(['serve', '--data', server.data, '--port', port])
    expect(code).toBe(1)
    expect(stderr).toContain(`already running on it at ${server.url} (process ${server.process.child.pid})`)
  }
  await cook.append('still here\n')
  expect(cook.closes).toEqual([])
  expect((await run(['sign-in', '--data', server.data])).stdout).toContain(server.url)
  await expectSound(server)
})

test('of several servers started at once on a new folder, exactly one runs', async () => {
  const data = temporaryFolder()
  const starts = await Promise.allSettled([1, 2, 3].map(() => startServer({ data })))
  const running = starts.flatMap(({ value }) => value ?? [])
  expect(running).toHaveLength(1)
  for (const { reason } of starts) if (reason) expect(reason.message).toMatch(/Exit 1 .* is in use/s)
  await expectSound(running[0])
})
