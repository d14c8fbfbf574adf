import { Draft } from '@stockpot/documents'
import { expect, onTestFinished, test, vi } from 'vitest'
import { kitchen } from '../support/kitchen.ts'
import { person } from '../support/people.ts'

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

test.for(['accept', 'reject'])(
  '%sing all leaves a set whole that reaches outside the reviewer’s folders',
  async (decision) => {
    const files = ['shared/a.md', 'shared/b.md', 'private/c.md']
    const k = await kitchen(Object.fromEntries(files.map((path) => [path, 'Add salt.'])))
    const { decisions, suggestions } = k.library
    const changes = files.map((path) => ({ path, old: 'salt', new: 'miso' }))
    const set = await suggestions.suggestSet(k.owner, { title: 'Miso', changes })
    const [a, b, hidden] = set.suggestions.map(({ id }) => id)
    const single = await k.agent.suggest('shared/a.md', 'Add', 'Stir in')
    const kim = await person(k, 'Kim', 'recipes:write', ['shared'])
    const all = (...ids) =>
      decisions.decideMany(
        kim,
        ids.map((id) => ({ id })),
        decision,
      )
    const outcome = await all(a, single, b, hidden)
    expect(outcome).toMatchObject({ decided: [single], skipped: [{ id: a }, { id: b }, { id: hidden }] })
    expect(outcome.skipped[2].message).toContain('was not found')
    expect(JSON.stringify(outcome)).not.toMatch(new RegExp(`private|Miso|${set.id}`))
    await decisions.decide(k.owner, hidden, decision)
    expect((await all(a, b)).decided).toEqual([a, b])
  },
)

test('the parts of a rewrite each have the effects of the whole, before and after it is decided', async () => {
  const [simmer, brown] = ['Simmer @lentils{200%g}.\n\n', 'Brown @butter{50%g}.\n\n']
  const ancestor = `${simmer}${brown}Chop @dill{1%bunch}.\n`
  const content = `Chop @dill{1%bunch}.\n\n${simmer}Brown @butter{30%g}.\n`
  const { library, owner } = await kitchen({ 'dal.cook': ancestor })
  const set = await library.suggestions.suggestSet(owner, {
    title: 'Prep first',
    changes: [{ path: 'dal.cook', ancestor, content }],
  })
  const decided = await library.decisions.decideChangeSet(owner, set.id, 'accept')
  expect(set.suggestions.length).toBeGreaterThan(1)
  for (const { effects } of [...set.suggestions, ...decided.suggestions])
    expect(effects.map(({ text }) => text)).toEqual(['butter 50 g → 30 g'])
})

test('hundreds of changes to one document, in any order, are made and revised with one write', async () => {
  const numbers = Array.from({ length: 500 }, (_, n) => n)
  const lines = (word) => numbers.map((n) => `Add ${word} ${n}.`).join('\n')
  const { library, owner, text } = await kitchen({ 'a.md': lines('salt') }, { limits: { mainThreadBytes: 2 ** 40 } })
  const splice = vi.spyOn(Draft.prototype, 'splice')
  onTestFinished(() => splice.mockRestore())
  for (const word of ['miso', 'soy sauce']) {
    const changes = numbers
      .map((n) => (n * 7) % 500)
      .map((n) => ({ path: 'a.md', old: `salt ${n}.`, new: `${word} ${n}.` }))
    const set = await library.suggestions.suggestSet(owner, { title: word, changes })
    expect(set.suggestions.map(({ state }) => state)).toEqual(numbers.map(() => 'intact'))
    expect([await text('a.md', 'base'), await text('a.md', 'accepted')]).toEqual([lines('salt'), lines(word)])
  }
  expect(splice).toHaveBeenCalledTimes(2)
})

test('neighbours in one set cannot form a delimiter between them', async () => {
  const { library, owner } = await kitchen({ 'a.md': 'ab' })
  const changes = [
    { path: 'a.md', old: 'a', new: '{+' },
    { path: 'a.md', old: 'b', new: '+' },
  ]
  await expect(library.suggestions.suggestSet(owner, { title: 'Signs', changes })).rejects.toThrow('delimiter')
})

test.each(['first', 'last'])('accepting all keeps a file that is edited, with its deletion named %s', async (place) => {
  const { library, owner, member, ids, pending, bases } = await proposed()
  const { reader } = await member('Tidier', 'recipes:suggest')
  await library.reads.read(reader, 'b.md')
  const tidying = await library.suggestions.propose(reader, {
    title: 'Tidy',
    changes: [{ path: 'b.md', delete: true }],
  })
  const { id } = tidying.suggestions[0]
  const wanted = (place === 'first' ? [id, ...ids] : [...ids, id]).map((id) => ({ id }))
  expect(await library.decisions.decideMany(owner, wanted, 'accept')).toEqual({
    decided: ids,
    skipped: [{ id, message: expect.stringContaining('b.md was not deleted, because an edit to it was accepted') }],
  })
  expect(await bases()).toEqual(['Add miso.', 'Add miso.', 'Add miso.'])
  expect(await pending()).toMatchObject([{ id, old: 'Add miso.' }])
})
