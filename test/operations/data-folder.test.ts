// A data folder that is refused, or that can only be read, stays exactly as it was.
import { createHash } from 'node:crypto'
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, statfsSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { restore } from '@stockpot/library'
import { openDriver, openStore } from '@stockpot/store'
import { expect, onTestFinished, test, vi } from 'vitest'
import { kitchen } from '../../packages/library/test/support/kitchen.ts'
import { toFormat1 } from '../../packages/store/src/formats/format-1.ts'
import { shareAmong } from '../../packages/store/src/sqlite/network-share.ts'
import { addFile, keystroke, newFolder, opened } from '../../packages/store/test/support/stores.ts'
import { pageBytesOf } from '../support/pages.ts'

vi.mock('node:fs', async (original) => {
  const fs = await original()
  return { ...fs, statfsSync: vi.fn(fs.statfsSync) }
})

const filesIn = ({ data }) =>
  readdirSync(data).map((name) => [
    name,
    createHash('sha256')
      .update(readFileSync(join(data, name)))
      .digest('hex'),
  ])

async function copyOf({ data }) {
  const copy = await newFolder()
  cpSync(data, copy.data, { recursive: true })
  return copy
}

/** The folder of a store that crashed with a picture in its database, a document in its log, and typing in its intake. */
async function crashed(more = async (_store) => {}) {
  const location = await newFolder()
  const first = await opened(location)
  await first.contents.put(99, Buffer.alloc(1_000_000, 'picture'))
  await first.close()
  const store = await opened(location)
  const { id } = await store.transaction((tables) => addFile(tables, 'dal.cook'))
  await more(store)
  await store.appendKeystrokes(new Map([[id, [keystroke(0, 0)]]]))
  return copyOf(location)
}

const remove =
  (...names) =>
  (data) =>
    names.forEach((name) => void rmSync(join(data, name)))

test.each([
  ['the database is missing', remove('stockpot.db'), /stockpot\.db-wal holds.*Put stockpot\.db back/],
  ['so is the lock', remove('stockpot.db', 'lock', 'stockpot.db-shm'), /Put stockpot\.db back/],
  ['only the intake is there', remove('stockpot.db', 'stockpot.db-wal'), /intake\.db holds the last typing/],
  ['the intake is missing beside its log', remove('stockpot-intake.db'), /Put stockpot-intake\.db back/],
  ['the database is empty', (data) => truncateSync(join(data, 'stockpot.db')), /missing or empty/],
  ['the database is cut short', (data) => truncateSync(join(data, 'stockpot.db'), 400_000), /stockpot\.db is damaged/],
])('a start is refused, and changes no file, when %s', async (_, spoil, message) => {
  const location = await crashed()
  spoil(location.data)
  const before = filesIn(location)
  await expect(openStore(location)).rejects.toThrow(message)
  expect(filesIn(location)).toEqual(before)
})

test('a database that is cut short is refused however long its log is, unless the log holds all that it lacks', async () => {
  const picture = (store) => store.contents.put(98, Buffer.alloc(2_000_000, 'picture'))
  const location = await crashed(picture)
  const [file, whole] = [join(location.data, 'stockpot.db'), await copyOf(location)]
  const { length } = readFileSync(file)
  truncateSync(file, length / 2)
  const before = filesIn(location)
  await expect(openStore(location)).rejects.toThrow(/cut short/)
  expect(filesIn(location)).toEqual(before)

  // As after a crash in the middle of a checkpoint: the first page is new, and the file has yet to grow.
  const checkpointed = await copyOf(whole)
  await (await opened(checkpointed)).close()
  const firstPage = readFileSync(join(checkpointed.data, 'stockpot.db')).subarray(0, pageBytesOf(file))
  writeFileSync(join(whole.data, 'stockpot.db'), firstPage, { flag: 'r+' })
  expect(await (await opened(whole)).contents.bytes(98)).toHaveLength(2_000_000)
})

test('after a start and a restore without the database, putting it back loses nothing', async () => {
  const { library, owner } = await kitchen()
  const backup = await buffer(library.operations.backup(owner))
  const [location, aside] = [await crashed(), await newFolder()]
  renameSync(join(location.data, 'stockpot.db'), join(aside.data, 'stockpot.db'))
  await expect(openStore(location)).rejects.toThrow('Nothing was changed')
  await expect(restore(location, Readable.from([backup]), 'backup')).rejects.toThrow('Nothing was changed')
  renameSync(join(aside.data, 'stockpot.db'), join(location.data, 'stockpot.db'))
  const store = await opened(location)
  await store.driver.flush()
  expect(await store.files.byPath('dal.cook')).toMatchObject({ revision: 1 })
})

test('a newer format is refused untouched, whether the log or the database says so', async () => {
  const inLog = await crashed((store) => store.driver.run('UPDATE library SET format = 99'))
  const inDatabase = await newFolder()
  const store = await opened(inDatabase)
  await store.driver.run('UPDATE library SET format = 99')
  await store.close()
  const alone = await newFolder()
  cpSync(join(inDatabase.data, 'stockpot.db'), join(alone.data, 'stockpot.db'))
  for (const location of [inLog, alone]) {
    const before = filesIn(location)
    await expect(openStore(location)).rejects.toThrow('format 99')
    expect(filesIn(location)).toEqual(before)
  }
})

test('a copy has all that a crashed store of format 1 had, and leaves its folder alone', async () => {
  const running = await newFolder()
  const driver = await openDriver(running)
  onTestFinished(() => driver.close())
  await driver.migration(async (sql) => {
    await toFormat1(sql)
    await sql.run("INSERT INTO files VALUES (1, 'document', 'a.md', 'a.md', 'a', 0, 0, 1, 0, 0, 0, '', 0, NULL, NULL)")
  })
  await expect(openStore({ ...running, copy: true })).rejects.toMatchObject({ details: { inUse: true } })
  await driver.appendKeystrokes(new Map([[1, [keystroke(0, 0)]]]))
  const location = await copyOf(running)
  const before = filesIn(location)
  const store = await opened({ ...location, copy: true })
  expect(await store.log.since(1, 0)).toMatchObject([{ revision: 1 }])
  await store.close()
  expect(filesIn(location)).toEqual(before)
})

test.runIf(process.platform === 'linux')('a folder on a network share is refused before it is made', async () => {
  const share = await newFolder()
  for (const [type, name] of [
    [0x6969n, 'NFS'],
    [BigInt.asIntN(32, 0xff534d42n), 'CIFS'],
  ]) {
    vi.mocked(statfsSync).mockReturnValueOnce({ type })
    await expect(openStore({ data: join(share.data, 'new', 'store') })).rejects.toThrow(`network share (${name})`)
  }
  expect(filesIn(share)).toEqual([])
})

test('a table of mounts tells a share by the innermost mount', () => {
  const linux = 'root / ext4 rw 0 0\nme@nas: /mnt/my\\040nas fuse.sshfs rw 0 0\nd /mnt/my\\040nas/usb fuseblk rw 0 0\n'
  expect(shareAmong(linux, '/mnt/my nas/pot', 'linux')).toBe('fuse.sshfs')
  for (const path of ['/mnt/my nas/usb/pot', '/mnt/my nas2']) expect(shareAmong(linux, path, 'linux')).toBeUndefined()
  const mac = '/dev/disk3s1 on / (apfs, sealed, local)\n//me@nas/pot on /Volumes/My Pot (smbfs, nodev, nosuid)\n'
  expect(shareAmong(mac, '/Volumes/My Pot', 'darwin')).toBe('smbfs')
  expect(shareAmong(mac, '/Users/me', 'darwin')).toBeUndefined()
})
