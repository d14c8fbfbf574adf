import { execFileSync, spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { closeSync, openSync, readFileSync, rmSync, writeFileSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from '@photostructure/sqlite'
import { expect, onTestFinished, test } from 'vitest'
import { pageBytesOf } from '../support/pages.ts'
import { launch, OWNER_TOKEN, run, startServer, temporaryFolder } from '../support/server.ts'
import { expectSound, expectStored, leave, pathsFound } from './support/soundness.ts'

/** No file may grow past this many blocks of 512 bytes. Node ignores the signal, so writes fail as on a full disk. */
const withRoomFor = (blocks: number) => ['sh', '-c', `ulimit -f ${blocks} && exec "$@"`, 'sh']
const onPosix = test.skipIf(process.platform === 'win32')
/** Permissions do not bind root until it gives that right up. */
const asUser = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : ['env']
const withPermissions = test.runIf(spawnSync(asUser[0], [...asUser.slice(1), 'true']).status === 0)
const databaseOf = (server) => join(server.data, 'stockpot.db')

/** Types until the server refuses. Resolves to the last word that the watcher was shown. */
async function typeUntilRefused(cook, watcher) {
  let seen = 'start'
  for (let number = 0; ; number++) {
    const word = `word${number}x`
    cook.contents.insert(0, `${word} ${'-'.repeat(20_000)}\n`)
    await expect.poll(() => watcher.text().includes(word) || cook.closes.length > 0).toBe(true)
    if (!watcher.text().includes(word)) return seen
    seen = word
  }
}

onPosix('on a full disk nobody is shown what was not stored, and it is stored once there is room', async () => {
  const server = await startServer({ files: { 'note.md': 'start\n', 'dal.cook': 'Add @miso{}.' } })
  await server.restart({ wrapper: withRoomFor(2048) })
  const [cook, watcher] = [await server.open('note.md'), await server.open('note.md')]
  const lastSeen = await typeUntilRefused(cook, watcher)
  expect(lastSeen).not.toBe('start')

  const refused = await server.fetch('/api/documents', { json: { path: 'new.md', text: 'x '.repeat(500_000) } })
  expect(refused.status).toBe(503)
  expect((await refused.json()).error.message).toMatch(/disk .* full/)
  const folder = temporaryFolder()
  expect(await server.run(['export', folder])).toMatchObject({ code: 0 })
  expect(readFileSync(join(folder, 'note.md'), 'utf8')).toContain(lastSeen)

  await server.kill()
  await expect.poll(() => watcher.provider.wsconnected).toBe(false)
  leave(watcher)
  cook.provider.disconnect()
  await server.restart()
  await expectStored(server, 'note.md', watcher.doc)
  expect(await server.idOf('new.md')).toBeUndefined()
  expect(await pathsFound(server, lastSeen)).toEqual(['note.md'])

  cook.provider.connect()
  await expect.poll(() => server.text('note.md')).toBe(cook.text())
  await expectSound(server)
})

onPosix('a crashed store on a full disk is exported and backed up, with the last keystroke', async () => {
  const server = await startServer({ files: { 'note.md': 'start\n', 'picture.png': randomBytes(1000) } })
  const cook = await server.open('note.md')
  await cook.append('typed\n')
  await server.kill()
  cook.provider.disconnect()
  const [folder, data] = [temporaryFolder(), temporaryFolder()]
  const backup = join(temporaryFolder(), 'backup')
  for (const args of [
    ['export', folder],
    ['backup', backup],
  ])
    expect(await run([...args, '--data', server.data], { wrapper: withRoomFor(16) })).toMatchObject({
      code: 0,
      stderr: '',
    })
  expect(readFileSync(join(folder, 'note.md'), 'utf8')).toBe('start\ntyped\n')
  expect(await run(['restore', backup, '--data', data])).toMatchObject({ code: 0 })
  expect(await (await startServer({ data })).text('note.md')).toBe('start\ntyped\n')
})

onPosix('an import that fills the disk says so, and is finished by running it again', async () => {
  const [data, folder] = [temporaryFolder(), temporaryFolder()]
  for (let number = 0; number < 40; number++)
    writeFileSync(join(folder, `${number}.png`), Buffer.alloc(100_000, number))
  const full = await run(['import', folder, '--data', data], { wrapper: withRoomFor(2048) })
  expect(full).toMatchObject({ code: 1, stderr: expect.stringMatching(/stockpot: The disk .* full/) })
  expect(await run(['import', folder, '--data', data])).toMatchObject({ code: 0 })
  expect((await run(['import', folder, '--data', data])).stdout).toContain('(40 already there)')
})

test('while another program locks the database, reading and typing go on, other writing waits, and nothing is lost', async () => {
  const server = await startServer({ files: { 'note.md': 'start\n' } })
  const [cook, watcher] = [await server.open('note.md'), await server.open('note.md')]
  const other = new DatabaseSync(databaseOf(server), { timeout: 5000 })
  onTestFinished(() => other.close())
  other.exec('BEGIN IMMEDIATE')

  cook.contents.insert(0, 'typed meanwhile ')
  const refused = await server.fetch('/api/documents', { json: { path: 'new.md', text: 'new' } })
  expect(refused.status).toBe(503)
  expect((await refused.json()).error.message).toContain('Another program has locked')
  await watcher.sees('typed meanwhile start\n')
  expect(await (await server.fetch('/api/files/note.md')).text()).toBe('typed meanwhile start\n')
  expect((await server.fetch('/healthz')).status).toBe(503)

  other.exec('ROLLBACK')
  await expect.poll(async () => (await server.fetch('/healthz')).status).toBe(200)
  await expectStored(server, 'note.md', watcher.doc)
  await expectSound(server)
})

test('a database that is locked at the start is named, with the way out', async () => {
  const server = await startServer({ files: { 'note.md': 'start\n' } })
  await server.stop()
  const other = new DatabaseSync(databaseOf(server))
  other.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE')
  const { code, stderr } = await launch(['serve', '--data', server.data, '--port', '0']).ended
  other.close()
  expect(code).toBe(1)
  expect(stderr).toBe(`stockpot: Another program has locked ${databaseOf(server)}. Close it, and try again.\n`)
  await server.restart()
  expect(await server.text('note.md')).toBe('start\n')
})

withPermissions(
  'a crashed store that this user may only read is backed up and exported, and is not served',
  async () => {
    const server = await startServer({ files: { 'note.md': 'start\n' } })
    await (await server.open('note.md')).append('typed\n')
    await server.kill()
    execFileSync('chmod', ['-R', 'a-w', server.data])
    onTestFinished(() => void execFileSync('chmod', ['-R', 'u+w', server.data]))
    const [backup, folder] = [join(temporaryFolder(), 'backup'), temporaryFolder()]
    for (const env of [{}, { STOCKPOT_OWNER_TOKEN: OWNER_TOKEN }]) {
      const onStore = (...args) => run([...args, '--data', server.data], { wrapper: asUser, env })
      rmSync(backup, { force: true })
      expect(await onStore('backup', backup)).toMatchObject({ code: 0, stderr: '' })
      expect(await onStore('export', folder)).toMatchObject({ code: 0, stderr: '' })
      expect(readFileSync(join(folder, 'note.md'), 'utf8')).toBe('start\ntyped\n')
      expect(await onStore('serve', '--port', '0')).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('cannot be opened for writing'),
      })
    }
    const data = temporaryFolder()
    await run(['restore', backup, '--data', data])
    expect(await (await startServer({ data })).text('note.md')).toBe('start\ntyped\n')
  },
)

function overwrite(file: string, at: number, length: number) {
  const descriptor = openSync(file, 'r+')
  writeSync(descriptor, Buffer.alloc(length, 'damage'), 0, length, at)
  closeSync(descriptor)
}

test('a file that is no database is never replaced by an empty store', async () => {
  const server = await startServer({ files: { 'note.md': 'start\n' } })
  await server.stop()
  overwrite(databaseOf(server), 0, 100)
  const damaged = readFileSync(databaseOf(server))
  for (const args of [['serve', '--port', '0'], ['token', 'list'], ['doctor']]) {
    const { code, stdout, stderr } = await run([...args, '--data', server.data])
    expect({ code, said: stdout + stderr }).toEqual({ code: 1, said: expect.stringMatching(/is damaged.*backup/s) })
    expect(stderr).not.toContain('    at ')
  }
  expect(readFileSync(databaseOf(server)).equals(damaged)).toBe(true)
})

test('a damaged intake is named, with a way out that keeps the library', async () => {
  const server = await startServer({ files: { 'note.md': 'start\n' } })
  await (await server.open('note.md')).append('typed\n')
  await server.stop()
  const intake = join(server.data, 'stockpot-intake.db')
  overwrite(intake, 0, 100)
  const { code, stderr } = await run(['serve', '--port', '0', '--data', server.data])
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/intake\.db is damaged.*move it/) })
  rmSync(intake)
  await server.restart()
  expect(await server.text('note.md')).toBe('start\ntyped\n')
})

test('a damaged page fails its own file, doctor finds it, and a backup brings everything back', async () => {
  const picture = Buffer.alloc(200_000, 'the picture')
  const film = Buffer.concat([Buffer.alloc(600_000), Buffer.alloc(100_000, 'the ending')])
  const server = await startServer({ files: { 'film.mp4': film, 'note.md': 'start\n', 'picture.png': picture } })
  const backup = join(temporaryFolder(), 'backup')
  expect(await server.run(['backup', backup])).toMatchObject({ code: 0 })
  await server.stop()
  for (const text of ['the picturethe picture', 'the endingthe ending']) {
    const page = pageBytesOf(databaseOf(server))
    const inside = readFileSync(databaseOf(server)).indexOf(text) + 2 * page
    overwrite(databaseOf(server), inside - (inside % page), page)
  }

  await server.restart()
  const refused = await server.fetch('/api/files/picture.png')
  expect(refused.status).toBe(503)
  expect((await refused.json()).error.message).toContain('is damaged')
  const rescued = temporaryFolder()
  expect(await server.run(['export', rescued])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Exported 1 file'),
    stderr: expect.stringMatching(/(?=.*picture\.png)(?=.*film\.mp4)/s),
  })
  expect(readFileSync(join(rescued, 'note.md'), 'utf8')).toBe('start\n')
  expect(await server.run(['doctor'])).toMatchObject({ code: 1 })

  const data = temporaryFolder()
  expect(await run(['restore', backup, '--data', data])).toMatchObject({ code: 0 })
  const restored = await startServer({ data })
  expect(Buffer.from(await (await restored.fetch('/api/files/picture.png')).arrayBuffer()).equals(picture)).toBe(true)
  await expectSound(restored)
})
