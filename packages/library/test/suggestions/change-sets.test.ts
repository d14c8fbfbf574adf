import { expect, test } from 'vitest'
import { kitchen } from '../support/kitchen.ts'

const paths = ['a.md', 'b.md', 'c.md']

/** One set that turns salt into miso in three notes. */
async function proposed() {
  const k = await kitchen(Object.fromEntries(paths.map((path) => [path, 'Add salt.'])))
  for (const path of paths) await k.library.reads.read(k.agent.reader, path)
  const changes = paths.map((path) => ({ path, old: 'salt', new: 'miso' }))
  const set = await k.library.suggestions.propose(k.agent.reader, { title: 'Miso', changes })
  const { decisions } = k.library
  return {
    ...k,
    ids: set.suggestions.map(({ id }) => id),
    decideSet: async (decision) =>
      (await decisions.decideChangeSet(k.owner, set.id, decision)).suggestions.map(({ status }) => status),
    acceptAll: (ids) =>
      decisions.decideMany(
        k.owner,
        ids.map((id) => ({ id })),
        'accept',
      ),
    bases: () => Promise.all(paths.map((path) => k.text(path, 'base'))),
  }
}

test('after one member was rejected, accepting the set accepts the rest, once', async () => {
  const { library, owner, ids, decideSet, bases } = await proposed()
  await library.decisions.decide(owner, ids[0], 'reject')
  expect(await decideSet('accept')).toEqual(['rejected', 'accepted', 'accepted'])
  expect(await decideSet('accept')).toEqual(['rejected', 'accepted', 'accepted'])
  expect(await bases()).toEqual(['Add salt.', 'Add miso.', 'Add miso.'])
})

test('a set that was rejected whole cannot be accepted', async () => {
  const { decideSet } = await proposed()
  await decideSet('reject')
  await expect(decideSet('accept')).rejects.toThrow('already rejected by Owner')
})

test.each(['as a set', 'in bulk'])(
  'a member that was typed over is listed, and the rest is accepted %s',
  async (how) => {
    const { open, ids, pending, decideSet, acceptAll, bases, library, agent } = await proposed()
    const cook = await open('b.md')
    await cook.erase('{--salt--}{++miso++}')
    await cook.typeBefore('.', 'soy')
    expect((await pending()).map(({ state }) => state)).toEqual(['intact', 'gone', 'intact'])
    expect(await pending('b.md')).toMatchObject([{ id: ids[1], state: 'gone' }])
    await (how === 'as a set' ? decideSet('accept') : acceptAll(ids))
    expect([await bases(), await pending()]).toEqual([['Add miso.', 'Add soy.', 'Add miso.'], []])
    const { suggestions } = await library.decisions.list(agent.principal, { status: 'rejected' })
    expect(suggestions).toMatchObject([{ id: ids[1], reason: expect.stringContaining('typed over') }])
  },
)

test('a member in the trash waits for its file, and the rest is decided', async () => {
  const { library, owner, idOf, decideSet, bases } = await proposed()
  const id = await idOf('b.md')
  await library.files.trash(owner, id)
  expect(await decideSet('accept')).toEqual(['accepted', 'pending', 'accepted'])
  await library.trash.restore(owner, id)
  await decideSet('accept')
  expect(await bases()).toEqual(['Add miso.', 'Add miso.', 'Add miso.'])
})

test('a bulk decision leaves a set whole if one member was corrected, or is not named', async () => {
  const { open, ids, acceptAll, bases, agent } = await proposed()
  const single = await agent.suggest('a.md', 'Add', 'Stir in')
  expect(await acceptAll(ids.slice(1))).toMatchObject({ decided: [], skipped: [{ id: ids[1] }, { id: ids[2] }] })
  await (await open('c.md')).typeBefore('miso', 'red ')
  expect(await acceptAll([...ids, single])).toMatchObject({ decided: [single], skipped: ids.map((id) => ({ id })) })
  expect(await bases()).toEqual(['Stir in salt.', 'Add salt.', 'Add salt.'])
})

test('a part of a set that the reviewer chose is decided without the rest', async () => {
  const { library, owner, ids, bases } = await proposed()
  await library.decisions.decideMany(owner, [{ id: ids[0] }, { id: ids[2] }], 'accept', undefined, true)
  expect(await bases()).toEqual(['Add miso.', 'Add salt.', 'Add miso.'])
})
