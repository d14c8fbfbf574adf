// backup, restore, doctor and /metrics as an operator meets them.
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { newFolder, opened } from '../../packages/store/test/support/stores.ts'
import { startNode } from '../nodes/support/nodes.ts'
import { describeOnPostgres, newDatabase } from '../support/postgres.ts'
import { run, startServer, temporaryFolder } from '../support/server.ts'

const flagsOf = ({ data, databaseUrl }) => (data ? ['--data', data] : ['--database-url', databaseUrl])
const serve = (location) => (location.data ? startServer(location) : startNode(location))

describeOnPostgres('moving a library', () => {
  test.each([
    ['from SQLite to PostgreSQL', newFolder, newDatabase],
    ['from PostgreSQL to SQLite', newDatabase, newFolder],
  ])('%s keeps everything, and an old offline client merges', async (_direction, from, to) => {
    const picture = randomBytes(300_000)
    const old = await serve(await from())
    await old.add({ 'dal.md': 'Add miso.', 'dal.png': picture })
    const token = await old.tokenFor('recipes:write')
    const cook = await old.open('dal.md', token)
    await cook.append(' Stir.')
    cook.provider.disconnect()
    cook.contents.insert(0, 'Offline. ')
    const agent = await old.mcp(token)
    await agent.callTool({ name: 'read', arguments: { file_path: 'dal.md' } })
    await agent.callTool({ name: 'edit', arguments: { file_path: 'dal.md', old_string: 'miso', new_string: 'soy' } })
    const file = join(temporaryFolder(), 'recipes.backup')
    expect(await old.run(['backup', file])).toMatchObject({ code: 0, stdout: expect.stringContaining('2 files') })
    await old.add({ 'later.md': 'Not in the backup.' })

    const location = await to()
    const restored = await run(['restore', file, '--keep-credentials', ...flagsOf(location)])
    expect(restored).toMatchObject({ code: 0, stdout: expect.stringContaining('Restored 2 files') })
    const fresh = await serve(location)
    expect(await fresh.suggestions()).toEqual(await old.suggestions())
    expect(await fresh.idOf('dal.md')).toBe(await old.idOf('dal.md'))
    expect(picture.equals(Buffer.from(await (await fresh.fetch('/api/files/dal.png')).arrayBuffer()))).toBe(true)
    expect((await fresh.api('GET', '/api/search?query=stir')).hits).toMatchObject([{ path: 'dal.md' }])
    const [before, after] = [
      (await old.api('GET', '/api/changes')).store,
      (await fresh.api('GET', '/api/changes')).store,
    ]
    expect([after.id === before.id, after.epoch === before.epoch]).toEqual([true, false])
    await fresh.add({ 'new.md': '' })
    expect(await fresh.idOf('new.md')).toBeGreaterThan(await old.idOf('later.md'))

    const returned = await fresh.open('dal.md', token, cook.doc)
    await returned.saved()
    await fresh.api('POST', `/api/suggestions/${(await fresh.suggestions())[0].id}/reject`)
    await returned.sees('Offline. Add miso. Stir.')
    expect(await fresh.text('dal.md')).toBe('Offline. Add miso. Stir.')
    expect((await run(['doctor', ...flagsOf(location)])).code).toBe(0)
  })
})

test('a local backup works whether or not the server runs, and replaces only a backup', async () => {
  const server = await startServer({ files: { 'dal.md': 'Lentils.' } })
  const folder = temporaryFolder()
  const [file, notes] = [join(folder, 'recipes.backup'), join(folder, 'notes.md')]
  expect((await run(['backup', file, '--data', server.data])).code).toBe(0)
  await server.stop()
  expect((await run(['backup', file, '--data', server.data])).code).toBe(0)
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600)

  writeFileSync(notes, 'Precious.')
  const refusal = (text) => ({ code: 1, stderr: expect.stringContaining(text) })
  expect(await run(['backup', notes, '--data', server.data])).toMatchObject(refusal('is not a backup'))
  expect(await run(['backup', file, '--data', join(folder, 'typo')])).toMatchObject(refusal('There is no store'))
  expect(await run(['restore', file, '--data', server.data])).toMatchObject(refusal('not empty'))
  expect(await run(['restore', folder, '--data', server.data])).toMatchObject(refusal('There is no file'))
  expect(readdirSync(folder).sort()).toEqual(['notes.md', 'recipes.backup'])
})

test('a download that ends early leaves the earlier backup in place', async () => {
  const server = await startServer({ files: { 'dal.md': 'Lentils.' } })
  const folder = temporaryFolder()
  const file = join(folder, 'recipes.backup')
  await server.run(['backup', file])
  const good = readFileSync(file)
  const proxy = createServer((_request, response) => response.end(good.subarray(0, -20))).listen(0, '127.0.0.1')
  onTestFinished(() => void proxy.close())
  await once(proxy, 'listening')
  const result = await run(['backup', file, '--url', `http://127.0.0.1:${proxy.address().port}`])
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('ends early') })
  expect([readdirSync(folder), readFileSync(file)]).toEqual([['recipes.backup'], good])
})

test('doctor exits with 1 only for what it cannot mend', async () => {
  const server = await startServer({ files: { 'dal.md': 'See [[pie]].', 'dal.png': 'A picture' } })
  await server.stop()
  const doctorAfter = async (statement) => {
    const store = await opened({ data: server.data })
    await store.driver.run(statement)
    await store.close()
    return run(['doctor', '--data', server.data])
  }
  expect(await doctorAfter('DELETE FROM links')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^mended: dal.md/),
  })
  expect(await doctorAfter('DELETE FROM chunks')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('damaged: dal.png'),
  })
})

test('backups, the doctor and metrics are for an admin of the whole library', async () => {
  const server = await startServer({ files: { 'mains/dal.md': 'Lentils.' } })
  const [writer, limited] = [
    await server.tokenFor('recipes:write'),
    await server.tokenFor('admin', { folders: ['mains'] }),
  ]
  for (const [method, path] of [
    ['GET', '/api/backup'],
    ['POST', '/api/doctor'],
    ['GET', '/metrics'],
  ]) {
    const statusFor = async (token) => (await server.fetch(path, { method, token })).status
    expect(await Promise.all([null, writer, limited, server.token].map(statusFor))).toEqual([401, 403, 403, 200])
  }
  const file = join(temporaryFolder(), 'recipes.backup')
  expect(await server.run(['backup', file, '--token', writer])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('admin'),
  })
  expect(existsSync(file)).toBe(false)

  await (await server.open('mains/dal.md')).append(' Stir.')
  const metrics = await (await server.fetch('/metrics')).text()
  for (const line of ['stockpot_sockets 1', 'stockpot_edits_total 1', 'stockpot_documents 1', 'stockpot_healthy 1'])
    expect(metrics.split('\n')).toContain(line)
  expect(server.logs().filter(({ level }) => level === 'error')).toEqual([])
})
