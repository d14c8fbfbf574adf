// `serve FOLDER` and `sync FOLDER`, as built.
import { cpSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { localFolder } from '../../packages/sync/test/support/folder.ts'
import { launch, run, startServer, temporaryFolder } from '../support/server.ts'
import { hasShared, sharedPath } from '../support/shared-data.ts'

const syncing = (server, folder) => launch(['sync', folder.root, '--url', server.url, '--token', server.token])
const snapshot = (folder) =>
  folder.names().map((name) => {
    const { mtimeMs, ino } = statSync(folder.at(name))
    return { name, mtimeMs, ino, bytes: folder.bytes(name).toString('base64') }
  })

for (const name of ['vault', 'recipes']) {
  test.skipIf(!hasShared(`data/${name}`))(`serving real ${name} changes no file until someone edits one`, async () => {
    const folder = localFolder()
    cpSync(sharedPath(`data/${name}`), folder.root, { recursive: true })
    const before = snapshot(folder)
    const server = await startServer({ args: [folder.root] })
    await server.restart()
    const copy = localFolder()
    expect(await server.run(['sync', copy.root, '--once'])).toMatchObject({ code: 0, stderr: '' })
    expect(snapshot(copy).map(({ name, bytes }) => [name, bytes])).toEqual(
      before.map(({ name, bytes }) => [name, bytes]),
    )
    expect(snapshot(folder)).toEqual(before)

    const edited = before.find(({ name }) => /\.(md|cook)$/.test(name)).name
    await (await server.open(`~${await server.idOf(edited)}`)).append('Typed.')
    await expect.poll(() => folder.read(edited)).toMatch(/Typed\.$/)
    await server.stop()
    const others = (files) => files.filter(({ name }) => name !== edited)
    expect(others(snapshot(folder))).toEqual(others(before))
  })
}

test('a served folder and a synced one follow each other, through kills of both', async () => {
  const [home, laptop] = [localFolder({ 'dal.md': 'Rinse.\n', 'dal.png': Buffer.of(0, 1, 2) }), localFolder()]
  const server = await startServer({ args: [home.root] })
  let sync = syncing(server, laptop)
  await sync.printed(/In sync with http:.*2 files/)
  expect(await server.run(['sync', laptop.root, '--once'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already syncing'),
  })

  let text = 'Rinse.\n'
  for (const victim of ['sync', 'server', 'sync']) {
    text += `Line ${text.length} before the ${victim} dies.\n`
    laptop.replace('dal.md', text)
    if (victim === 'server') {
      await server.kill()
      await expect.poll(() => sync.output.stderr).toContain('keeps trying')
      await server.restart()
    } else {
      await sync.signal('SIGKILL')
      sync = syncing(server, laptop)
    }
    await expect.poll(() => home.read('dal.md')).toBe(text)
  }
  home.write('dal.png', Buffer.of(0, 9))
  home.rename('dal.md', 'mains/dal #1 🍲.md')
  await expect.poll(() => laptop.contents()).toEqual(home.contents())
  expect(await sync.signal('SIGINT')).toMatchObject({ code: 0 })
})

test('--dry-run, --once, and a stop with its way on', async () => {
  const server = await startServer({ files: { 'theirs.md': 'Theirs.\n' } })
  const folder = localFolder({ 'a.md': 'A\n', 'b.md': 'B\n' })
  const sync = (...flags) => server.run(['sync', folder.root, ...flags])
  expect((await sync('--dry-run')).stdout).toBe('Would send: a.md\nWould send: b.md\nWould fetch: theirs.md\n')
  expect(readdirSync(folder.root)).toEqual(['a.md', 'b.md'])
  expect((await sync('--once')).stdout).toMatch(/3 files, 2 files sent, theirs.md fetched\n$/)
  for (const name of folder.names()) folder.remove(name)
  expect(await sync('--once')).toMatchObject({ code: 1, stderr: expect.stringContaining('--missing fetch') })
  expect([(await sync('--once', '--missing', 'fetch')).code, folder.names().length]).toEqual([0, 3])

  expect(await sync('--token', 'wrong')).toMatchObject({ code: 1, stderr: expect.stringContaining('--token') })
  await server.stop()
  expect(await sync('--once')).toMatchObject({ code: 1, stderr: expect.stringContaining('Cannot reach') })
})

test('private files stay out of import and of a served folder, whose variables can ask for marks and polling', async () => {
  const folder = localFolder({ 'a.md': 'Add salt.\n', '.netrc': 'x', id_rsa: 'x', 'private/b.md': 'B\n' })
  folder.write('.gitignore', 'private/\n')
  const server = await startServer({ args: [folder.root], env: { STOCKPOT_MARKS: '1', STOCKPOT_POLL: '1' } })
  expect((await server.run(['import', folder.root])).stdout).toMatch(/Left out 4 files.*`!\/private\/`/)
  expect((await server.run(['import', folder.at('id_rsa')])).stdout).toMatch(/Left out 1 file.*private key/)
  expect((await server.api('GET', '/api/changes')).changes).toMatchObject([{ path: 'a.md' }])
  await server.api('POST', '/api/suggestions', { document_id: await server.idOf('a.md'), old: 'salt', new: 'miso' })
  await expect.poll(() => folder.read('a.md')).toBe('Add {--salt--}{++miso++}.\n')
})

test('a restored backup never overwrites newer files', async () => {
  const folder = localFolder({ 'dal.cook': 'Add @salt{2%tsp}.\n' })
  const server = await startServer({ args: [folder.root] })
  const backup = join(temporaryFolder(), 'backup')
  expect((await server.run(['backup', backup])).code).toBe(0)
  folder.write('dal.cook', 'Add @salt{3%tsp}.\n')
  folder.write('naan.md', 'Knead.\n')
  await expect.poll(async () => (await server.idOf('naan.md')) && server.text('dal.cook')).toContain('3%tsp')
  await server.stop()

  const before = snapshot(folder)
  const data = temporaryFolder()
  expect((await run(['restore', backup, '--data', data])).code).toBe(0)
  const restored = await startServer({ data, args: [folder.root] })
  expect([await restored.text('dal.cook'), await restored.text('naan.md')]).toEqual(['Add @salt{3%tsp}.\n', 'Knead.\n'])
  expect(snapshot(folder)).toEqual(before)
})

test('a data folder inside the served one is left out, and a missing folder is refused', async () => {
  const folder = localFolder({ 'a.md': 'A\n' })
  const server = await startServer({ data: folder.at('data'), args: [folder.root] })
  expect((await server.api('GET', '/api/changes')).changes).toMatchObject([{ path: 'a.md' }])
  const refused = await run(['serve', folder.at('nowhere'), '--port', '0', '--data', temporaryFolder()])
  expect([refused.code, refused.stderr]).toEqual([expect.toBeOneOf([1, 2]), expect.stringContaining('nowhere')])
})
