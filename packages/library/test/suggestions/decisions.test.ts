import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { kitchen } from '../support/kitchen.ts'

/** "Add miso now." with miso → soy pending, and an editor that has seen it. */
async function suggested() {
  const k = await kitchen({ 'dal.md': 'Add miso now.' })
  const id = await k.agent.suggest('dal.md', 'miso', 'soy')
  const decide = (decision, more = {}) => k.library.decisions.decide(k.owner, id, decision, more)
  return { ...k, id, decide, cook: await k.open('dal.md') }
}

describe('one suggestion', () => {
  test('typing inside it survives its rejection, which must carry what was seen', async () => {
    const { cook, decide, pending } = await suggested()
    await cook.typeBefore('miso', 'white ')
    expect(await pending()).toMatchObject([{ state: 'edited', old: 'white miso', new: 'soy' }])
    await expect(decide('accept')).rejects.toMatchObject({ code: 'conflict' })
    await expect(decide('accept', { seen: { old: 'miso', new: 'soy' } })).rejects.toMatchObject({ code: 'conflict' })
    await decide('reject', { seen: { old: 'white miso', new: 'soy' } })
    await cook.sees('Add white miso now.')
  })

  test('typing that was still on its way survives the decision', async () => {
    const { cook, decide } = await suggested()
    cook.provider.disconnect()
    cook.contents.insert(cook.text().indexOf('so--}'), 'XX')
    await decide('accept')
    cook.provider.connect()
    await cook.sees('Add XXsoy now.')
  })

  test.each(['accept', 'reject'])(
    'broken, %s removes what is left of the marks and keeps both texts',
    async (decision) => {
      const { cook, decide, pending, text } = await suggested()
      await cook.erase('}{+')
      expect(await pending()).toMatchObject([{ state: 'broken' }])
      expect([await text('dal.md', 'base'), await text('dal.md', 'accepted')]).toEqual([
        'Add misosoy now.',
        'Add misosoy now.',
      ])
      expect(await text('dal.md')).toBe('Add {--miso--+soy++} now.')
      await decide(decision)
      await cook.sees('Add misosoy now.')
    },
  )

  test.each(['{', '{--', '--}{++', 'so--}{++so', '++} now', '{--miso--}{++soy++}', 'Add {--miso--}{++soy++} now.'])(
    'it is found again after %s is deleted and that is undone',
    async (passage) => {
      const { cook, decide, pending, id } = await suggested()
      const undo = new Y.UndoManager(cook.contents)
      await cook.erase(passage)
      expect((await pending()).map(({ state }) => state)).not.toContain('intact')
      undo.undo()
      await cook.saved()
      expect(await pending()).toMatchObject([{ id, state: 'intact', author: 'Agent' }])
      await decide('reject')
      await cook.sees('Add miso now.')
    },
  )

  test('typed in, deleted whole and brought back by an undo, it is still the same suggestion', async () => {
    const { cook, pending, id } = await suggested()
    await cook.typeBefore('soy', 'dark ')
    const undo = new Y.UndoManager(cook.contents)
    await cook.erase('{--miso--}{++dark soy++}')
    undo.undo()
    await cook.saved()
    expect(await pending()).toMatchObject([{ id, state: 'edited', author: 'Agent', new: 'dark soy' }])
  })

  test('with its marks deleted, it can be rejected but not accepted', async () => {
    const { cook, decide } = await suggested()
    await cook.erase('{--miso--}{++soy++}')
    await expect(decide('accept', { seen: { old: 'miso', new: 'soy' } })).rejects.toMatchObject({ code: 'conflict' })
    expect(await decide('reject')).toMatchObject({ status: 'rejected' })
  })

  test.each([
    ['pasted elsewhere, it is the same suggestion', ' {--miso--}{++soy++}', 'Add  now. miso'],
    ['quoted in code, it is only text', ' `{--miso--}{++soy++}`', 'Add  now. `{--miso--}{++soy++}`'],
  ])('deleted and %s', async (_name, typed, withdrawn) => {
    const { cook, library, agent, id, text } = await suggested()
    await cook.erase('{--miso--}{++soy++}')
    await cook.append(typed)
    await library.decisions.withdraw(agent.principal, id)
    expect(await text('dal.md')).toBe(withdrawn)
  })

  test('made in code, it is found again after an undo', async () => {
    const { agent, open, pending } = await kitchen({ 'a.md': 'Run `stir fast`.' })
    const id = await agent.suggest('a.md', 'fast', 'slow')
    const cook = await open('a.md')
    const undo = new Y.UndoManager(cook.contents)
    await cook.erase('{--fast--}{++slow++}')
    undo.undo()
    await cook.saved()
    expect(await pending()).toMatchObject([{ id, state: 'intact' }])
  })

  test('a copy of it is a mark of its own', async () => {
    const { cook, decide, pending } = await suggested()
    await cook.type(0, '{--miso--}{++soy++}')
    expect((await pending()).map(({ author }) => author)).toEqual([null, 'Agent'])
    await decide('accept')
    await cook.sees('{--miso--}{++soy++}Add soy now.')
  })

  test('an accept racing a reject has one winner, and repeating the winner changes nothing', async () => {
    const { decide, text } = await suggested()
    const [accept, reject] = await Promise.allSettled([decide('accept'), decide('reject')])
    expect([accept.status, reject.status].sort()).toEqual(['fulfilled', 'rejected'])
    await decide(accept.value ? 'accept' : 'reject')
    expect(await text('dal.md')).toBe(accept.value ? 'Add soy now.' : 'Add miso now.')
  })

  test('its author learns why it was rejected, and only its author may withdraw it', async () => {
    const { decide, library, agent, member, id } = await suggested()
    await expect(library.decisions.withdraw((await member('Rival')).principal, id)).rejects.toMatchObject({
      code: 'forbidden',
    })
    await decide('reject', { reason: 'Too salty' })
    const { suggestions } = await library.decisions.list(agent.principal, { status: 'rejected' })
    expect(suggestions).toMatchObject([{ id, mine: true, reason: 'Too salty', decided_by: 'Owner' }])
  })

  test('an embed that a client put in the text does not shift it', async () => {
    const { open, agent, library, owner } = await kitchen({ 'dal.md': 'Add miso now.' })
    const cook = await open('dal.md')
    for (const at of [6, 0]) cook.contents.insertEmbed(at, { image: 'x' })
    await cook.saved()
    await library.decisions.decide(owner, await agent.suggest('dal.md', 'miso', 'soy'), 'accept')
    await cook.sees('Add soy now.')
    expect(cook.contents.length).toBe('Add soy now.'.length + 2)
  })
})

describe('marks with no record', () => {
  const text = 'a{++1++} b{--2--} c{~~3~>4~~} d{==5==}{>>why<<} e{--6--}{++{"author":"Ana"}@@7++} `{++code++}` {++open'

  test.each([
    ['accept', 'accepted', 'a1 b c4 d5 e7 `{++code++}` {++open'],
    ['reject', 'base', 'a b2 c3 d5 e6 `{++code++}` {++open'],
  ])('%s of each gives the %s view', async (decision, view, result) => {
    const k = await kitchen({ 'a.md': text })
    const marks = await k.pending()
    expect(marks.map(({ kind }) => kind)).toEqual([
      'insertion',
      'deletion',
      'replacement',
      'highlight',
      'comment',
      'replacement',
    ])
    expect(marks.at(-1)).toMatchObject({ author: 'Ana', old: '6', new: '7' })
    expect([await k.text('a.md', view), await k.text('a.md', 'authored')]).toEqual([result, text])
    for (const { id } of marks) await k.library.decisions.decide(k.owner, id, decision)
    expect(await k.text('a.md')).toBe(result)
  })

  test('a bulk decision takes one only with the text that was seen', async () => {
    const { pending, open, library, owner, text } = await kitchen({ 'a.md': 'Add {--salt--}.' })
    const [{ id }] = await pending()
    await (await open('a.md')).typeBefore('salt', 'sea ')
    const accept = (seen) => library.decisions.decideMany(owner, [{ id, seen }], 'accept')
    expect(await accept(undefined)).toMatchObject({ decided: [], skipped: [{ id }] })
    expect(await text('a.md')).toBe('Add {--sea salt--}.')
    expect(await accept({ old: 'sea salt', new: '' })).toEqual({ decided: [id], skipped: [] })
  })

  test('an id holds while text elsewhere changes, and remembers its decision', async () => {
    const { pending, open, library, owner } = await kitchen({ 'a.md': 'Add {++salt++}.' })
    const [{ id }] = await pending()
    await (await open('a.md')).type(0, '{++salt++} ')
    expect((await pending())[1].id).toBe(id)
    await library.decisions.decide(owner, id, 'accept')
    await expect(library.decisions.decide(owner, id, 'reject')).rejects.toMatchObject({ code: 'conflict' })
  })
})

test('a bulk decision skips what someone has typed in, and a list pages through the rest', async () => {
  const { agent, open, library, owner, text } = await kitchen({ 'a.md': 'one two', 'b.md': 'three' })
  const ids = [
    await agent.suggest('a.md', 'one', '1'),
    await agent.suggest('a.md', 'two', '2'),
    await agent.suggest('b.md', 'three', '3'),
  ]
  const paged = []
  for (let page = {}; paged.length === 0 || page.next_cursor; paged.push(...page.suggestions)) {
    page = await library.decisions.list(owner, { limit: 1, cursor: page.next_cursor })
  }
  expect(paged.map(({ id }) => id)).toEqual(ids)
  await (await open('a.md')).typeBefore('2', 'x')
  const outcome = await library.decisions.decideMany(
    owner,
    [...ids, 'nothing'].map((id) => ({ id })),
    'accept',
  )
  expect(outcome).toMatchObject({ decided: [ids[0], ids[2]], skipped: [{ id: ids[1] }, { id: 'nothing' }] })
  expect([await text('a.md'), await text('b.md')]).toEqual(['1 {--two--}{++x2++}', '3'])
})

describe('change sets', () => {
  const changes = [
    { path: 'dal.cook', old: '@salt{1%tsp}', new: '@./Masala{2%tsp}' },
    { path: 'menu.md', old: 'Dal', new: 'Masala dal' },
    { path: 'Masala.cook', content: 'Grind @cumin{1%tbsp}.\n' },
  ]
  const before = { 'dal.cook': 'Add @salt{1%tsp}.\n', 'menu.md': 'Dal\n' }

  async function proposing() {
    const k = await kitchen(before)
    for (const path of Object.keys(before)) await k.library.reads.read(k.agent.reader, path)
    const texts = async () => {
      const { documents } = await k.library.documents.list(k.owner)
      return Object.fromEntries(await Promise.all(documents.map(async ({ path }) => [path, await k.text(path)])))
    }
    const slugs = async () => (await k.library.recipes.list(k.owner)).recipes.map(({ slug }) => slug)
    const propose = (list) => k.library.suggestions.propose(k.agent.reader, { title: 'Spice it', changes: list })
    return { ...k, texts, slugs, propose }
  }

  test.each([
    ['is not found', { path: 'menu.md', old: 'Soup', new: 'x' }],
    ['repeats an earlier one', { path: 'menu.md', old: 'Dal', new: 'x' }],
    ['makes a file that exists', { path: 'MENU.md', content: 'x' }],
    ['makes a file with no extension', { path: 'desserts', content: 'x' }],
    ['makes a broken recipe', { path: 'bad.cook', content: 'Add @salt{1/0%g}.' }],
  ])('one change that %s writes nothing', async (_name, bad) => {
    const { propose, texts, open } = await proposing()
    const cook = await open('menu.md')
    await expect(propose([...changes, bad])).rejects.toMatchObject({ name: 'StockpotError' })
    await cook.saved()
    expect([await texts(), cook.text()]).toEqual([before, 'Dal\n'])
  })

  test('accepting changes every file, and only then is a new recipe listed', async () => {
    const { propose, texts, slugs, library, owner } = await proposing()
    const set = await propose(changes)
    expect(set.effects.map(({ path }) => path)).toContain('Masala.cook')
    expect((await propose(changes)).id).toBe(set.id)
    expect(await slugs()).toEqual(['dal'])
    await library.decisions.decideChangeSet(owner, set.id, 'accept')
    expect(await texts()).toEqual({
      'dal.cook': 'Add @./Masala{2%tsp}.\n',
      'menu.md': 'Masala dal\n',
      'Masala.cook': changes[2].content,
    })
    expect(await slugs()).toEqual(['dal', 'masala'])
  })

  test.each([
    ['repeat', changes[1]],
    ['revise', { ...changes[1], new: 'Red dal' }],
  ])('a second set may %s a change of the first only by taking over all of it', async (_name, shared) => {
    const { propose, texts, pending } = await proposing()
    const first = await propose(changes.slice(0, 2))
    const proposed = await texts()
    await expect(propose([shared, changes[2]])).rejects.toMatchObject({
      code: 'conflict',
      message: expect.stringContaining(first.id),
    })
    expect(await texts()).toEqual(proposed)
    const { id } = await propose([changes[0], shared, changes[2]])
    expect((await pending()).map(({ change_set }) => change_set)).toEqual([id, id, id])
  })

  test('a set that has lost a suggestion since it was seen is not decided', async () => {
    const { propose, library, owner, agent, pending } = await proposing()
    const { id, suggestions } = await propose(changes)
    const seen = Object.fromEntries(suggestions.map((one) => [one.id, { old: one.old, new: one.new }]))
    await library.decisions.withdraw(agent.principal, suggestions[2].id)
    await expect(library.decisions.decideChangeSet(owner, id, 'accept', { seen })).rejects.toMatchObject({
      code: 'conflict',
    })
    expect(await pending()).toHaveLength(2)
  })

  test('a set is named only to someone who sees all of its files', async () => {
    const { propose, library, member } = await proposing()
    const files = (...paths) => paths.map((path) => ({ path, content: 'x' }))
    await propose(files('mains/a.md', 'private/b.md'))
    const { id } = await propose(files('mains/c.md'))
    const { principal } = await member('Limited', 'recipes:read', ['mains'])
    expect((await library.decisions.list(principal)).suggestions).toMatchObject([
      { change_set: null, change_set_title: null },
      { change_set: id, change_set_title: 'Spice it' },
    ])
  })

  test('rejecting leaves no trace, not even in the trash', async () => {
    const { propose, texts, library, owner } = await proposing()
    const rejected = await library.decisions.decideChangeSet(owner, (await propose(changes)).id, 'reject', {
      reason: 'No',
    })
    expect(rejected.suggestions.map(({ reason }) => reason)).toEqual(['No', 'No', 'No'])
    expect([await texts(), await library.trash.list(owner)]).toEqual([before, []])
  })

  test('with one suggestion typed in, nothing is decided until that one has been seen', async () => {
    const { propose, texts, library, owner, open } = await proposing()
    const set = await propose(changes)
    await (await open('menu.md')).typeBefore('dal++', 'red ')
    const typed = await texts()
    await expect(library.decisions.decideChangeSet(owner, set.id, 'accept')).rejects.toMatchObject({ code: 'conflict' })
    expect(await texts()).toEqual(typed)
    const seen = { [set.suggestions[1].id]: { old: 'Dal', new: 'Masala red dal' } }
    await library.decisions.decideChangeSet(owner, set.id, 'accept', { seen })
    expect((await texts())['menu.md']).toBe('Masala red dal\n')
  })
})
