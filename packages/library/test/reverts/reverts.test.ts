import { describe, expect, test } from 'vitest'
import { kitchen } from '../support/kitchen.ts'

const conflict = { code: 'conflict' }

async function reviewing(files) {
  const k = await kitchen(files)
  const { library, owner, agent } = k
  const decide = (id, decision) => library.decisions.decide(owner, id, decision)
  return {
    ...k,
    decide,
    accepted: async (path, old, replacement) =>
      (await decide(await agent.suggest(path, old, replacement), 'accept')).id,
    revert: (id) => library.undos.suggestion(owner, id, 'revert'),
    reopen: (id) => library.undos.suggestion(owner, id, 'reopen'),
    paths: async () => (await library.documents.list(owner)).documents.map(({ path }) => path),
    versions: async (path) => library.history.list(owner, await k.idOf(path)),
    async propose(changes, by = agent) {
      for (const path of Object.keys(files)) await library.reads.read(by.reader, path)
      return library.suggestions.propose(by.reader, { title: 'Set', changes })
    },
  }
}

/** A time after all that has happened, and before all that will. */
async function now() {
  const start = Date.now()
  await expect.poll(Date.now, { interval: 1 }).toBeGreaterThan(start)
  return Date.now()
}

describe('an accept', () => {
  test('taking it back keeps what was typed since, once, and its author learns of it', async () => {
    const { accepted, revert, open, library, agent } = await reviewing({ 'dal.md': 'Add salt.\n\nStir.' })
    const id = await accepted('dal.md', 'salt', 'sugar')
    const cook = await open('dal.md')
    await cook.typeBefore('sugar', 'white ')
    await cook.typeBefore('.', ' now')
    expect(await Promise.all([revert(id), revert(id)])).toMatchObject([{ status: 'reverted' }, { status: 'reverted' }])
    await cook.sees('Add white salt now.\n\nStir.')
    const { events } = await library.eventLog.recent(agent.principal)
    expect(events.map(({ status }) => status).sort()).toEqual(['accepted', 'reverted'])
  })

  test('it can be taken back after a compaction and a restart', async () => {
    const k = await reviewing({ 'dal.md': 'Add salt and oil.' })
    const id = await k.accepted('dal.md', ' and oil', '')
    await k.close()
    const { library, owner, text } = await kitchen({}, { location: k.location })
    await library.undos.suggestion(owner, id, 'revert')
    expect(await text('dal.md')).toBe('Add salt and oil.')
  })

  test.each([
    ['typed in', (cook) => cook.typeBefore('0 g', '7')],
    ['partly deleted', (cook) => cook.erase('5')],
    ['deleted', (cook) => cook.erase('150')],
    ['made part of another amount', (cook) => cook.typeBefore(' g', '0')],
  ])('with its words %s, it is refused and nothing is written', async (_name, edit) => {
    const { accepted, revert, open, text } = await reviewing({ 'dal.md': 'Add 200 g.' })
    const id = await accepted('dal.md', '200', '150')
    const cook = await open('dal.md')
    await edit(cook)
    await expect(revert(id)).rejects.toMatchObject(conflict)
    expect(await text('dal.md')).toBe(cook.text())
  })

  test('words do not come back into a passage that is gone', async () => {
    const { accepted, revert, open } = await reviewing({ 'dal.md': 'Boil.\nAdd some salt.\nEat.' })
    const id = await accepted('dal.md', 'some ', '')
    await (await open('dal.md')).erase('Add salt.\n')
    await expect(revert(id)).rejects.toMatchObject(conflict)
  })

  test('a later accept on its words must be taken back first', async () => {
    const { accepted, revert, text } = await reviewing({ 'dal.md': 'Add salt.' })
    const [first, second] = [await accepted('dal.md', 'salt', 'sugar'), await accepted('dal.md', 'sugar', 'honey')]
    await expect(revert(first)).rejects.toMatchObject(conflict)
    await revert(second)
    await revert(first)
    expect(await text('dal.md')).toBe('Add salt.')
  })

  test('a suggestion on its words refuses it, and one beside them does not', async () => {
    const { accepted, revert, agent, decide, text } = await reviewing({ 'dal.md': 'Add salt and oil.' })
    const [swap, cut] = [await accepted('dal.md', 'salt', 'sugar'), await accepted('dal.md', ' and oil', '')]
    const later = await agent.suggest('dal.md', 'sugar', 'honey')
    await expect(revert(swap)).rejects.toThrow('Decide it first')
    await revert(cut)
    expect(await text('dal.md')).toBe('Add {--sugar--}{++honey++} and oil.')
    await decide(later, 'reject')
    await revert(swap)
    expect(await text('dal.md')).toBe('Add salt and oil.')
  })

  test.each([[[0, 1]], [[1, 0]]])('two deletions side by side come back in their order (%j)', async (order) => {
    const { accepted, revert, text } = await reviewing({ 'dal.md': 'Add red hot oil.' })
    const ids = [await accepted('dal.md', 'red ', ''), await accepted('dal.md', 'hot ', '')]
    for (const index of order) await revert(ids[index])
    expect(await text('dal.md')).toBe('Add red hot oil.')
  })

  test('one that is pending or rejected is not taken back', async () => {
    const { agent, decide, revert } = await reviewing({ 'dal.md': 'Add salt.' })
    const id = await agent.suggest('dal.md', 'salt', 'sugar')
    await expect(revert(id)).rejects.toThrow('is pending')
    await decide(id, 'reject')
    await expect(revert(id)).rejects.toThrow('is rejected')
  })
})

describe('a change set', () => {
  const files = {
    'dal.cook': 'Add @salt{}.',
    'menu.md': 'Eat [[old]] and [[dal]].',
    'old.md': 'Old.',
    'junk.md': 'Junk.',
  }
  const changes = [
    { path: 'dal.cook', old: 'salt', new: 'miso' },
    { path: 'rice.cook', content: 'Boil @rice{}.' },
    { path: 'old.md', moveTo: 'notes/new.md' },
    { path: 'junk.md', delete: true },
  ]
  async function acceptedSet() {
    const k = await reviewing(files)
    const { id } = await k.propose(changes)
    await k.library.decisions.decideChangeSet(k.owner, id, 'accept')
    const texts = async () =>
      Object.fromEntries(await Promise.all((await k.paths()).map(async (path) => [path, await k.text(path)])))
    return { ...k, id, texts, undo: (how) => k.library.undos.changeSet(k.owner, id, how) }
  }

  test('its edit, new file, move and deletion are all taken back, and can be suggested again', async () => {
    const { id, undo, texts, library, owner } = await acceptedSet()
    const accepted = await texts()
    for (const _click of [1, 2])
      expect((await undo('revert')).suggestions.map(({ status }) => status)).toEqual(changes.map(() => 'reverted'))
    expect(await texts()).toEqual(files)
    expect((await library.recipes.list(owner)).recipes.map(({ slug }) => slug)).toEqual(['dal'])
    expect(await library.trash.list(owner)).toMatchObject([{ path: 'rice.cook' }])

    expect((await undo('reopen')).suggestions.map(({ status }) => status)).toEqual(changes.map(() => 'pending'))
    expect((await library.recipes.list(owner)).recipes.map(({ slug }) => slug)).toEqual(['dal'])
    await library.decisions.decideChangeSet(owner, id, 'accept')
    expect(await texts()).toEqual(accepted)
    await undo('revert')
    expect(await texts()).toEqual(files)
  })

  test.each([
    ['its new file was added to', async ({ open }) => (await open('rice.cook')).append(' Drain.')],
    ['its words were changed', async ({ open }) => (await open('dal.cook')).erase('is')],
    ['another file took an old path', ({ library, owner }) => library.documents.create(owner, 'old.md', 'Other.')],
    ['another took a deleted one', ({ library, owner }) => library.documents.create(owner, 'junk.md', 'Other.')],
  ])('if %s, none of it is taken back', async (_name, interfere) => {
    const k = await acceptedSet()
    await interfere(k)
    const before = await k.texts()
    await expect(k.undo('revert')).rejects.toMatchObject(conflict)
    expect(await k.texts()).toEqual(before)
  })

  test('a rejected one is pending again under its own ids', async () => {
    const { propose, library, owner, pending } = await reviewing(files)
    const { id } = await propose(changes)
    const before = await pending()
    await library.decisions.decideChangeSet(owner, id, 'reject', { reason: 'No' })
    const ids = before.map((suggestion) => suggestion.id)
    for (const _click of [1, 2])
      expect(await library.undos.many(owner, ids, 'reopen')).toEqual({ decided: ids, skipped: [] })
    expect(await pending()).toEqual(before)
  })
})

test('a rejected mark that people typed comes back as it was written, once', async () => {
  const written = 'Add {~~salt~>miso~~}{>>why<<}{++ now++}.'
  const { pending, library, owner, text } = await reviewing({ 'dal.md': written })
  const marks = await pending()
  const ids = marks.map(({ id }) => id)
  await library.decisions.decideMany(
    owner,
    marks.map((mark) => ({ id: mark.id, seen: mark })),
    'reject',
  )
  for (const _click of [1, 2]) await library.undos.many(owner, ids, 'reopen')
  expect(await text('dal.md')).toBe(written)
})

test('in bulk, what cannot be taken back is skipped', async () => {
  const { accepted, open, library, owner, text } = await reviewing({ 'a.md': 'one two three' })
  const ids = []
  for (const word of ['one', 'two', 'three']) ids.push(await accepted('a.md', word, word.toUpperCase()))
  await (await open('a.md')).erase('W')
  const { decided, skipped } = await library.undos.many(owner, [...ids, 'none'], 'revert')
  expect([decided.length, skipped.map(({ id }) => id)]).toEqual([2, [ids[1], 'none']])
  expect(await text('a.md')).toBe('one TO three')
})

describe('a version', () => {
  test('an older one is taken back alone, once, even on a line that has changed since', async () => {
    const { open, versions, library, owner, idOf } = await reviewing({ 'dal.md': 'Add salt. Stir.' })
    const cook = await open('dal.md')
    await cook.erase('salt')
    await cook.typeBefore('.', 'miso')
    await cook.append(' Eat.')
    const [{ revision }] = await versions('dal.md')
    await cook.typeBefore('Stir', 'Taste. ')
    for (const _click of [1, 2]) await library.reverts.version(owner, await idOf('dal.md'), revision)
    await cook.sees('Add salt. Taste. Stir.')
    expect((await versions('dal.md')).map(({ cause }) => cause)).toEqual(['reverted', 'typed', 'typed', 'created'])
  })

  test('that of an accept marks the suggestion, and its new file goes to the trash whole', async () => {
    const { propose, decide, versions, library, owner, idOf, paths, text } = await reviewing({})
    const [{ id }] = (await propose([{ path: 'rice.cook', content: 'Boil @rice{}.' }])).suggestions
    await decide(id, 'accept')
    const [document, [{ revision }]] = [await idOf('rice.cook'), await versions('rice.cook')]
    for (const _click of [1, 2])
      expect(await library.reverts.version(owner, document, revision)).toMatchObject({ trashed: true })
    expect(await paths()).toEqual([])
    expect((await library.decisions.list(owner, { status: 'reverted' })).suggestions).toMatchObject([{ id }])
    await library.trash.restore(owner, document)
    expect(await text('rice.cook')).toBe('Boil @rice{}.')
  })

  test('one from format 1, which has no ids, is taken back by lines', async () => {
    const { accepted, open, versions, library, owner, idOf } = await reviewing({ 'dal.md': 'Add salt.\n\nStir.' })
    await accepted('dal.md', 'salt', 'miso')
    const [{ revision }] = await versions('dal.md')
    await library.store.driver.run('UPDATE versions SET ids = NULL')
    const cook = await open('dal.md')
    await cook.append(' Eat.')
    await library.reverts.version(owner, await idOf('dal.md'), revision)
    await cook.sees('Add salt.\n\nStir. Eat.')
  })
})

describe('all that a principal did', () => {
  test('the plan writes nothing, names what it skips, and is what then happens', async () => {
    const files = { 'a.md': 'one two three [[b]]', 'b.md': 'four', 'c.md': 'five', 'd.md': 'six' }
    const k = await reviewing(files)
    const { library, owner, open, text, idOf, decide } = k
    const rogue = await k.member('Rogue', 'recipes:write')
    const suggested = async (...edit) => decide(await rogue.suggest(...edit), 'accept')
    await suggested('a.md', 'one', 'ONE')
    const since = await now()
    await suggested('a.md', 'two', 'TWO')
    await suggested('a.md', 'TWO', '2')
    await suggested('d.md', 'six', 'SIX')
    const typist = await open('c.md', rogue.token)
    await typist.erase('fi')
    await typist.append('ry bad')
    await library.moves.move(rogue.principal, 'b.md', 'e.md')
    await library.moves.move(rogue.principal, 'e.md', 'f.md')
    await library.documents.create(rogue.principal, 'b.md', 'Spam.')
    await library.files.trash(rogue.principal, await idOf('c.md'))
    await (await open('a.md')).append(' mine')
    await (await open('d.md')).erase('I')

    const query = { principalId: rogue.principal.id, since }
    const plan = await library.reverts.all(owner, { ...query, dryRun: true })
    expect(await text('a.md')).toBe('ONE 2 three [[f]] mine')
    expect(plan.skipped).toMatchObject([
      { path: 'd.md', old: 'six', new: 'SIX', message: expect.stringContaining('d.md') },
    ])
    expect(await library.reverts.all(owner, { ...query, until: Date.parse(plan.until) })).toEqual(plan)
    expect(await k.paths()).toEqual(Object.keys(files))
    const texts = () => Promise.all(Object.keys(files).map((path) => text(path)))
    expect(await texts()).toEqual(['ONE two three [[b]] mine', 'four', 'five', 'SX'])
    expect((await library.reverts.all(owner, query)).reverted).toEqual([])
  })

  test('of two who typed together, only one is undone, and undoing oneself twice does not redo it', async () => {
    const { member, open, library } = await reviewing({ 'a.md': 'Add salt and oil.' })
    const ben = await member('Ben', 'recipes:write')
    const [first, second] = [await open('a.md'), await open('a.md', ben.token)]
    await second.erase(' and oil')
    await second.append(' Burn it.')
    await first.sees('Add salt. Burn it.')
    await first.erase('Add ')
    await first.append(' Eat.')
    for (const _click of [1, 2]) await library.reverts.all(ben.principal, { principalId: ben.principal.id, since: 0 })
    await first.sees('salt and oil. Eat.')
  })

  test('what lies outside the folders of whoever asks is neither touched nor named', async () => {
    const { accepted, member, library, agent, text } = await reviewing({ 'mains/a.md': 'one', 'private/b.md': 'two' })
    const { principal } = await member('Limited', 'recipes:write', ['mains'])
    const names = async () => (await library.reverts.contributors(principal)).map(({ name }) => name).sort()
    await accepted('private/b.md', 'two', '2')
    expect(await names()).toEqual(['Owner'])
    await accepted('mains/a.md', 'one', '1')
    expect(await names()).toEqual(['Agent', 'Owner'])
    const outcome = await library.reverts.all(principal, { principalId: agent.principal.id, since: 0 })
    expect(outcome).toMatchObject({ reverted: [{ path: 'mains/a.md' }], skipped: [] })
    expect([await text('mains/a.md'), await text('private/b.md')]).toEqual(['one', '2'])
  })
})
