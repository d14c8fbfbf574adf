// What a file holds of its document's suggestions, and who its changes are credited to.
import { expect, onTestFinished, test } from 'vitest'
import { kitchen } from '../../library/test/support/kitchen.ts'
import { startFolderSync } from '../src/folder-sync.ts'
import { syncedFolder } from './support/folder.ts'
import { asReleased } from './support/released.ts'

const DAL = '---\nrating: 7\n---\nRinse the lentils.\nAdd 2 tsp salt.\nSimmer until soft.\n'
const MARK = '{--2 tsp--}{++1 tbsp++}'

async function suggested(files) {
  const k = await kitchen(files)
  const folder = syncedFolder(k)
  await folder.sync()
  for (const path of Object.keys(files)) {
    await k.agent.suggest(path, 'rating', 'score')
    await k.agent.suggest(path, '2 tsp', '1 tbsp')
  }
  return { ...k, folder }
}

test("marks reach only a note's body, only on request, and leave when it is dropped", async () => {
  const files = {
    'note.md': `${DAL}{++Mine.++}\n`,
    'dal.cook': DAL,
    'dal.cook.md': DAL,
    'recipe.md': DAL.replace('7', '7\nrecipe: true'),
    'list.txt': DAL,
  }
  const { folder, pending } = await suggested(files)
  const before = await pending()
  expect([await folder.sync(), folder.contents()]).toEqual([[], files])
  await folder.sync({ marks: true })
  expect(folder.contents()).toEqual({ ...files, 'note.md': files['note.md'].replace('2 tsp', MARK) })
  await folder.sync()
  expect([folder.contents(), await pending()]).toEqual([files, before])
})

test('a suggestion of front matter is not written into a note that has none', async () => {
  const k = await kitchen({ 'a.md': 'Rinse.\n' })
  await k.agent.suggest('a.md', 'Rinse', '---\nrating: 7\n---\nRinse')
  const folder = syncedFolder(k)
  await folder.sync({ marks: true })
  expect(folder.read('a.md')).toBe('Rinse.\n')
})

test.each([
  ['untouched', '', '', DAL],
  ['edited beside a mark', 'salt', 'sea salt', DAL.replace('salt', 'sea salt')],
  ['edited inside a mark', '1 tbsp', '2 tbsp', DAL],
  ['with a mark taken out', MARK, '2 tsp', DAL],
  ['with a mark replaced', MARK, '3 tsp', DAL.replace('2', '3')],
])(
  'a file that holds every mark is cleaned at the first sync, with all still pending: %s',
  async (_, old, fresh, clean) => {
    const { folder, pending, text } = await suggested({ 'dal.md': DAL })
    const ids = (await pending()).map(({ id }) => id)
    await folder.sync()
    await asReleased(folder, { 'dal.md': { text: await text('dal.md') } })
    folder.edit('dal.md', old, fresh)
    await folder.sync()
    expect([folder.read('dal.md'), await text('dal.md', 'authored')]).toEqual([clean, clean])
    expect((await pending()).map(({ id }) => id)).toEqual(ids)
  },
)

test("a served folder's changes are its own, and what the owner knew of it still holds", async () => {
  const k = await kitchen({ 'dal.md': DAL })
  const folder = syncedFolder(k)
  await folder.sync()
  const serve = async () => {
    const sync = await startFolderSync({ folder: folder.root, library: k.library, logger: k.library.logger })
    onTestFinished(() => sync.close())
    await sync.close()
  }
  folder.edit('dal.md', 'Rinse', 'Wash')
  await serve()
  const versions = await k.library.history.list(k.owner, await k.idOf('dal.md'))
  expect(JSON.stringify(versions[0])).toMatch(/stockpot-\w+ \(folder\)/)
  expect(JSON.stringify(versions)).not.toContain('"agent":true')

  for (const name of ['dal.md', '.stockpot']) folder.remove(name)
  await serve()
  expect([k.logs.at(-1).msg, folder.names()]).toEqual([expect.stringContaining('unmounted'), []])
})
