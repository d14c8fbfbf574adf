// Sync running live, with its real waits, under the ways in which programs save.
import { execFileSync, spawnSync } from 'node:child_process'
import { appendFileSync, closeSync, openSync, renameSync, rmSync, writeSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { kitchen } from '../../library/test/support/kitchen.ts'
import { defaultDelays } from '../src/change-detector.ts'
import { hashOf } from '../src/disk.ts'
import { startFolderSync } from '../src/folder-sync.ts'
import { FolderWriter } from '../src/folder-writer.ts'
import { localFolder, syncedFolder } from './support/folder.ts'

const BEFORE = 'Rinse the lentils.\nAdd salt.\nSimmer.\n'
const AFTER = BEFORE.replace('salt', 'miso')
const has = (program) => spawnSync(program, ['--version']).status === 0

async function live(changes = {}) {
  const k = await kitchen({ 'mains/dal.md': BEFORE })
  const folder = syncedFolder(k)
  const running = folder.live(changes)
  await expect.poll(() => folder.heard.settled).toBeGreaterThan(0)
  const id = await k.idOf('mains/dal.md')
  const paths = async () => (await k.library.documents.list(k.owner)).documents.map(({ path }) => path)
  return { ...k, folder, running, id, paths, file: folder.at('mains/dal.md'), cook: await k.open(`~${id}`) }
}

const ways = {
  'in place': ({ folder }) => folder.write('mains/dal.md', AFTER),
  'by writing another file and renaming it': ({ folder }) => folder.replace('mains/dal.md', AFTER),
  'by moving the file aside as a backup': ({ folder }) => {
    folder.write('mains/.dal.md.swp', 'swap')
    folder.write('mains/4913', '')
    folder.rename('mains/dal.md', 'mains/dal.md~')
    folder.write('mains/dal.md', AFTER)
  },
  'with sed': has('sed') && (({ file }) => execFileSync('sed', ['-i.bak', 's/salt/miso/', file])),
  'with vim':
    has('vim') &&
    (({ file }) => execFileSync('vim', ['-Nes', '-i', 'NONE', '-c', 'set backup|%s/salt/miso/|wq', file])),
}

for (const [way, save] of Object.entries(ways)) {
  test.skipIf(!save)(`a file saved ${way} reaches an open editor, and typing reaches the file`, async () => {
    const k = await live()
    save(k)
    await k.cook.sees(AFTER)
    await k.cook.append('Serve.\n')
    await expect.poll(() => k.folder.read('mains/dal.md')).toBe(`${AFTER}Serve.\n`)
    expect(await k.paths()).toEqual(['mains/dal.md'])
  })
}

test.each([
  ['truncated', (file) => closeSync(openSync(file, 'w'))],
  ['deleted', (file) => rmSync(file)],
])('a file that is %s and written a while later is one save', async (_, begin) => {
  const { folder, cook, file, library, owner } = await live({
    delays: { ...defaultDelays, emptied: 600_000, missing: 600_000 },
  })
  const seen = []
  cook.contents.observe(() => seen.push(cook.text()))
  begin(file)
  // Sync has looked at the folder by the time that this has arrived.
  await library.documents.create(owner, 'later.md', 'Later.\n')
  await expect.poll(() => folder.read('later.md')).toBe('Later.\n')
  folder.write('mains/dal.md', AFTER)
  await cook.sees(AFTER)
  expect([seen, cook.closes]).toEqual([[AFTER], []])
})

test('a folder that is renamed, and one that is made, are still watched', async () => {
  const { folder, cook, paths, text } = await live()
  folder.rename('mains', 'dinners')
  await expect.poll(paths).toEqual(['dinners/dal.md'])
  folder.write('mains/deep/er/naan.md', 'Knead.\n')
  await expect.poll(paths).toContain('mains/deep/er/naan.md')
  folder.write('dinners/dal.md', AFTER)
  appendFileSync(folder.at('mains/deep/er/naan.md'), 'Bake.\n')
  await cook.sees(AFTER)
  await expect.poll(() => text('mains/deep/er/naan.md')).toBe('Knead.\nBake.\n')
})

test('lines appended to the file while someone types are all kept', async () => {
  const { folder, cook, file } = await live()
  for (let line = 0; line < 8; line++) {
    await cook.type(0, `typed${line}\n`)
    appendFileSync(file, `saved${line}\n`)
    await expect.poll(cook.text).toContain(`saved${line}\n`)
  }
  await expect.poll(() => folder.read('mains/dal.md')).toBe(cook.text())
  expect([cook.text().match(/^(typed|saved)\d$/gm).length, cook.text().includes('{')]).toEqual([16, false])
})

test('a program that has the file open as it is replaced does not write into the void', async () => {
  const folder = localFolder({ 'a.md': 'Old.\n', '.stockpot/staging/keep': '' })
  const descriptor = openSync(folder.at('a.md'), 'a')
  onTestFinished(() => closeSync(descriptor))
  const putting = new FolderWriter(folder.root, folder.at('.stockpot/staging')).put(
    'a.md',
    Buffer.from('New.\n'),
    hashOf('Old.\n'),
  )
  while (folder.read('a.md') === 'Old.\n') await new Promise(setImmediate)
  writeSync(descriptor, 'Late.\n')
  expect([await putting, folder.read('a.md')]).toEqual([undefined, 'Old.\nLate.\n'])
})

test('a second sync of the folder is refused', async () => {
  const { folder } = await live()
  await expect(folder.sync()).rejects.toThrow('already syncing')
})

test("a server's folder that vanishes stops sync, and resumes when it is back", async () => {
  const { library, logs, text } = await kitchen()
  const parent = localFolder({ 'vault/a.md': 'A\n' })
  const sync = await startFolderSync({ folder: parent.at('vault'), library, logger: library.logger })
  onTestFinished(() => sync.close())
  renameSync(parent.at('vault'), parent.at('away'))
  await expect.poll(() => logs.at(-1)).toMatchObject({ level: 'error', msg: expect.stringContaining('missing') })
  expect([await text('a.md'), parent.names()]).toEqual(['A\n', ['away/a.md']])
  parent.write('away/a.md', 'B\n')
  renameSync(parent.at('away'), parent.at('vault'))
  await expect.poll(() => text('a.md')).toBe('B\n')
})
