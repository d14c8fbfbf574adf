import { LONGEST_BATCH, StockpotError } from '@stockpot/core'
import { expect, test } from 'vitest'
import { kitchen } from '../../library/test/support/kitchen.ts'
import { syncedFolder } from './support/folder.ts'

test('batches go one at a time, and a lost answer in the middle adds nothing twice', async () => {
  const k = await kitchen()
  const names = Array.from({ length: 2 * LONGEST_BATCH + 1 }, (_, index) => `${1000 + index}.md`)
  const folder = syncedFolder(k, Object.fromEntries(names.map((name) => [name, `${name}\n`])))
  const { client } = folder.options
  const events = []
  const save = async (store, saves) => {
    events.push(`sent ${saves.length}`)
    const results = await client.save(store, saves)
    if (events.push('stored') === 4) throw new StockpotError('unavailable', 'Cut off.')
    return results
  }
  await expect(folder.sync({ client: { ...client, save } })).rejects.toThrow('Cut off.')
  expect(events).toEqual([`sent ${LONGEST_BATCH}`, 'stored', `sent ${LONGEST_BATCH}`, 'stored'])
  expect(await folder.sync()).toEqual([`sent ${names.at(-1)}`])
  const { changes } = await k.library.feed.changes(k.owner, { limit: 1000 })
  expect([changes.map(({ path }) => path).sort(), folder.heard.problems]).toEqual([names, []])
})

test('a new file that changes after its answer was lost is saved, with no suggestion', async () => {
  const k = await kitchen()
  const folder = syncedFolder(k, { 'dal.md': '2 tsp salt\r\n', 'rice.md': 'Boil.\n' })
  const { client } = folder.options
  const save = async (store, saves) => {
    await client.save(store, saves)
    throw new StockpotError('unavailable', 'Cut off.')
  }
  await expect(folder.sync({ client: { ...client, save } })).rejects.toThrow('Cut off.')
  folder.write('dal.md', '3 tsp salt\r\n')
  expect(await folder.sync()).toEqual(['sent dal.md'])
  expect([await k.text('dal.md'), folder.read('dal.md'), folder.heard.problems]).toEqual([
    '3 tsp salt\n',
    '3 tsp salt\r\n',
    [],
  ])
})

test('changes that are read ahead during a long upload are neither missed nor taken for the latest', async () => {
  const k = await kitchen()
  const names = Array.from({ length: 8 * LONGEST_BATCH }, (_, index) => `${1000 + index}.md`)
  const folder = syncedFolder(k, Object.fromEntries(names.map((name) => [name, `${name}\n`])))
  const { client } = folder.options
  let batches = 0
  const save = async (store, saves) => {
    if (++batches === 2) await k.library.documents.create(k.owner, 'early.md', 'Early.\n')
    if (batches === 8) await k.library.files.trash(k.owner, await k.idOf(names[0]))
    return client.save(store, saves)
  }
  await folder.sync({ client: { ...client, save } })
  expect([folder.names(), folder.heard.problems]).toEqual([[...names.slice(1), 'early.md'], []])
})
