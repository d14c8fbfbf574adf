// How sync learns of changes: on other systems, on network shares, and when the clock jumps.
import { expect, onTestFinished, test, vi } from 'vitest'
import { kitchen } from '../../library/test/support/kitchen.ts'
import { Disk } from '../src/disk.ts'
import { localFolder, syncedFolder } from './support/folder.ts'

test.each([3_600_000, -3_600_000])('a save arrives after the clock has jumped by %i ms', async (jump) => {
  const k = await kitchen({ 'a.md': 'A\n' })
  const folder = syncedFolder(k)
  folder.live()
  await expect.poll(() => folder.heard.settled).toBeGreaterThan(0)
  const { now } = Date
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + jump)
  onTestFinished(() => clock.mockRestore())
  folder.write('a.md', 'B\n')
  await expect.poll(() => k.text('a.md')).toBe('B\n')
})

test.each(['darwin', 'win32'])('on %s a save does not walk the folder', async (platform) => {
  const folder = localFolder({ 'x/a.md': 'A\n', 'private/b.md': 'B\n', '.gitignore': 'private/' })
  const disk = new Disk(folder.root)
  await disk.refresh()
  const system = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform)
  onTestFinished(() => system.mockRestore())
  folder.replace('x/a.md', 'Saved.\n')
  for (const name of ['x/a.md.tmp', 'x/a.md', 'private', 'private/b.md']) disk.hint(name)
  expect([await disk.refresh(), disk.files.get('x/a.md').size]).toEqual([false, 7])
})

test('a polled folder is not watched, and its saves and deletes arrive', async () => {
  const k = await kitchen({ 'a.md': 'A\n', 'b.md': 'B\n' })
  const folder = syncedFolder(k)
  expect(new Disk(folder.root, { changed: () => {}, poll: true }).watcher).toBeUndefined()
  folder.live({ poll: true })
  await expect.poll(() => folder.heard.settled).toBeGreaterThan(0)
  folder.write('a.md', 'Saved.\n')
  folder.remove('b.md')
  await expect.poll(() => folder.heard.actions).toEqual(expect.arrayContaining(['sent a.md', 'trashed b.md']))
})

test('an iCloud placeholder is no deletion, and nothing is written beside it', async () => {
  const k = await kitchen({ 'x/a.md': 'A\n', 'b.md': 'B\n' })
  const folder = syncedFolder(k, { '.b.md.icloud': 'bplist' })
  await folder.sync()
  folder.remove('x/a.md')
  folder.write('x/.a.md.icloud', 'bplist')
  await (await k.open('x/a.md')).append('Typed.\n')
  expect([await folder.sync(), folder.names()]).toEqual([[], ['.b.md.icloud', 'x/.a.md.icloud']])
  folder.rename('x', 'y')
  expect(await folder.sync()).toEqual([])

  folder.remove('y/.a.md.icloud')
  folder.write('y/a.md', 'A\n')
  await folder.sync()
  expect([folder.read('y/a.md'), await k.library.trash.list(k.owner)]).toEqual(['A\nTyped.\n', []])
})

test("a renamed folder's files move in one save", async () => {
  const k = await kitchen({ 'old/a.md': 'A\n', 'old/deep/b.md': 'B\n', 'c.md': 'C\n' })
  const folder = syncedFolder(k)
  await folder.sync()
  folder.rename('old', 'new')
  folder.rename('c.md', 'd.md')
  const save = vi.spyOn(folder.options.client, 'save')
  await folder.sync()
  const moves = save.mock.calls.flatMap(([, saves]) => saves.map(({ moves }) => moves.map(({ path }) => path).sort()))
  expect(moves).toEqual([['new/a.md', 'new/deep/b.md'], ['d.md']])
})

test.each([
  ['its only file is moved to a new folder', 'shared/plan.md', 'private/plan.md', ['shared']],
  ['it is renamed with its only file', 'shared', 'family', ['family']],
])('the grant on a folder when %s', async (_, from, to, granted) => {
  const k = await kitchen({ 'shared/plan.md': 'Monday\n' })
  const { token } = await k.member('Ana', 'recipes:read', ['shared'])
  const folder = syncedFolder(k)
  await folder.sync()
  folder.rename(from, to)
  await folder.sync()
  expect((await k.library.credentials.authenticate(token)).folders).toEqual(granted)
})

test('a grant follows a renamed folder, though the next folder of that name has files much like its own', async () => {
  const k = await kitchen({ 'week/plan.md': 'Monday\nTuesday\n', 'week/list.md': 'Milk\n' })
  const { token } = await k.member('Ana', 'recipes:read', ['week'])
  const id = await k.idOf('week/plan.md')
  const folder = syncedFolder(k)
  await folder.sync()
  folder.rename('week', 'week-old')
  folder.write('week/plan.md', 'Monday\nTuesday\nMine\n')
  folder.write('week/list.md', 'Milk\n')
  await folder.sync()
  expect((await k.library.credentials.authenticate(token)).folders).toEqual(['week-old'])
  expect([await k.idOf('week-old/plan.md'), await k.text('week/plan.md')]).toEqual([id, 'Monday\nTuesday\nMine\n'])
})
