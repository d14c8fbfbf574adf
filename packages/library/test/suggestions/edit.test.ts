import { describe, expect, test } from 'vitest'
import { linkCases } from '../links/link-cases.ts'
import { kitchen } from '../support/kitchen.ts'
import { editCases } from './edit-cases.ts'

test.each(editCases)('editing, then rejecting: $name', async ({ path, text, edits, stored }) => {
  const k = await kitchen({ [path]: text })
  const base = await k.text(path, 'base')
  for (const { old_string, new_string, error } of edits) {
    const edit = k.agent.suggest(path, old_string, new_string)
    if (error === undefined) await edit
    else await expect(edit).rejects.toMatchObject({ name: 'StockpotError', message: expect.stringContaining(error) })
  }
  expect(await k.text(path)).toBe(stored)
  expect(await k.text(path, 'base')).toBe(base)
  for (const { id, author } of await k.pending()) if (author) await k.library.decisions.decide(k.owner, id, 'reject')
  expect(await k.text(path)).toBe(text)
})

test.each(linkCases)('links: $name', async ({ files, of, forward, backlinks }) => {
  const { library, owner } = await kitchen(files)
  expect(await library.queries.links(owner, of)).toMatchObject({ forward, backlinks })
})

test('an edit reaches an open editor, and so does the decision', async () => {
  const { open, agent, library, owner } = await kitchen({ 'dal.cook': 'Add @salt{1%tsp}.' })
  const cook = await open('dal.cook')
  const id = await agent.suggest('dal.cook', '1%tsp', '2%tsp')
  await cook.sees('Add @salt{{--1%tsp--}{++2%tsp++}}.')
  const accepted = await library.decisions.decide(owner, id, 'accept')
  expect(accepted.effects.map(({ text }) => text)).toEqual(['salt 1 tsp → 2 tsp'])
  await cook.sees('Add @salt{2%tsp}.')
})

describe('the read gate', () => {
  const edit = { path: 'dal.md', old: 'salt', new: 'miso' }

  test('a read counts in its own session only, and a receipt for its own credential and document only', async () => {
    const { library, agent, member, text } = await kitchen({ 'dal.md': 'Add salt.', 'other.md': 'Add salt.' })
    const { receipt } = await library.reads.read(agent.reader, 'dal.md')
    const elsewhere = { ...agent.reader, session: 'two' }
    await expect(library.suggestions.edit(elsewhere, edit)).rejects.toThrow('`read` dal.md first')
    await expect(library.suggestions.edit(elsewhere, { ...edit, path: 'other.md', receipt })).rejects.toThrow('`read`')
    await expect(library.suggestions.edit((await member('Other')).reader, { ...edit, receipt })).rejects.toThrow(
      '`read`',
    )
    await library.suggestions.edit(elsewhere, { ...edit, receipt })
    expect(await text('dal.md')).toBe('Add {--salt--}{++miso++}.')
  })

  test('the match is made on the text as it is now', async () => {
    const { library, agent, open, text } = await kitchen({ 'dal.md': 'Add salt and oil.' })
    await library.reads.read(agent.reader, 'dal.md')
    await (await open('dal.md')).typeBefore('lt and', 'vory ma')
    await expect(library.suggestions.edit(agent.reader, edit)).rejects.toThrow(/not found.*line 1:\nAdd savory malt/s)
    await library.suggestions.edit(agent.reader, { ...edit, old: 'oil' })
    expect(await text('dal.md')).toBe('Add savory malt and {--oil--}{++miso++}.')
  })
})

test.each([
  ['forms an opener with its left', 'a {x b', 'x', '++', 'form'],
  ['forms a closer with its right', 'a x} b', 'x', 'C++', 'form'],
  ['joins two halves by deleting', 'a {x-- b', 'x', '', 'form'],
  ['splits a letter from its accent', 'cafe\u0301 noir', 'cafe', 'tea', 'inside a character'],
  ['splits a joined emoji', 'a 👩‍🍳 b', '👩', 'x', 'inside a character'],
  ['holds half a character', 'Add salt.', 'salt', '\ud83c', 'half a character'],
  ['would turn a mark into code', 'x {++a++} `', 'x', '`', 'counts as a CriticMarkup mark'],
  ['matches twice once quotes are folded', 'it’s and it‘s', "it's", 'x', '2 times'],
])('an edit that %s is refused', async (_name, before, old, replacement, message) => {
  const { agent, text } = await kitchen({ 'a.md': before })
  await expect(agent.suggest('a.md', old, replacement)).rejects.toThrow(message)
  expect(await text('a.md')).toBe(before)
})

test('an overlap names the suggestion and its author', async () => {
  const { agent, member } = await kitchen({ 'a.md': 'Add salt now.' })
  const id = await agent.suggest('a.md', 'salt', 'miso')
  await expect((await member('Rival')).suggest('a.md', 'salt', 'soy')).rejects.toThrow(`suggestion ${id} by Agent`)
})

test('once someone has typed in a suggestion, it can be repeated but neither revised nor withdrawn', async () => {
  const { agent, open, library, text } = await kitchen({ 'a.md': 'Add salt.' })
  const id = await agent.suggest('a.md', 'salt', 'miso')
  await (await open('a.md')).typeBefore('miso', 'white ')
  expect(await agent.suggest('a.md', 'salt', 'miso')).toBe(id)
  await expect(agent.suggest('a.md', 'salt', 'soy')).rejects.toThrow('has typed in')
  await expect(agent.suggest('a.md', 'miso', 'soy')).rejects.toThrow('has typed in')
  await expect(library.decisions.withdraw(agent.principal, id)).rejects.toThrow('has typed in')
  expect(await text('a.md')).toBe('Add {--salt--}{++white miso++}.')
})

test('an edit may not give a recipe a new error, but may leave an old one', async () => {
  const { agent, text } = await kitchen({ 'a.cook': 'Add @salt{1%g}.', 'b.cook': 'Add @salt{1/0%g} now.' })
  await expect(agent.suggest('a.cook', '1%g', '1/0%g')).rejects.toThrow('Cooklang error')
  await agent.suggest('b.cook', 'now', 'later')
  expect([await text('a.cook'), await text('b.cook', 'accepted')]).toEqual([
    'Add @salt{1%g}.',
    'Add @salt{1/0%g} later.',
  ])
})

test('twenty agents racing for one passage leave exactly one suggestion', async () => {
  const { member, pending, text } = await kitchen({ 'a.md': 'Add salt.' })
  const agents = await Promise.all(Array.from({ length: 20 }, (_, index) => member(`Agent ${index}`)))
  const results = await Promise.allSettled(
    agents.map((agent, index) => agent.suggest('a.md', 'salt', `spice ${index}`)),
  )
  const winners = results.flatMap(({ status }, index) => (status === 'fulfilled' ? index : []))
  expect(winners).toHaveLength(1)
  expect(await pending()).toHaveLength(1)
  expect(await text('a.md')).toBe(`Add {--salt--}{++spice ${winners[0]}++}.`)
})

test('an edit inside its own new side, sent twice, applies once', async () => {
  const { agent, text } = await kitchen({ 'a.md': 'Add salt.' })
  const id = await agent.suggest('a.md', 'salt', 'white sugar')
  await agent.suggest('a.md', 'sugar', 'sugar cubes')
  expect(await agent.suggest('a.md', 'sugar', 'sugar cubes')).toBe(id)
  expect(await text('a.md')).toBe('Add {--salt--}{++white sugar cubes++}.')
  await agent.suggest('a.md', 'salt', 'brown sugar')
  await agent.suggest('a.md', 'sugar', 'sugar cubes')
  expect(await text('a.md')).toBe('Add {--salt--}{++brown sugar cubes++}.')
})

describe('near matches', () => {
  test('an exact passage is meant before a suggestion that nearly matches', async () => {
    const { agent, text } = await kitchen({ 'a.md': "Mum’s pie\nMum's pie\n" })
    await agent.suggest('a.md', 'Mum’s pie', 'tart')
    await agent.suggest('a.md', "Mum's pie", 'cake')
    expect(await text('a.md')).toBe("{--Mum’s pie--}{++tart++}\n{--Mum's pie--}{++cake++}\n")
  })

  test('a suggestion is revised by a near match that its own new side holds exactly', async () => {
    const { agent, text } = await kitchen({ 'a.md': 'Mum’s pie' })
    await agent.suggest('a.md', "Mum's pie", "Mum's pie, warm")
    await agent.suggest('a.md', "Mum's pie", "Mum's pie, cold")
    expect(await text('a.md')).toBe("{--Mum’s pie--}{++Mum's pie, cold++}")
  })

  test.each([
    ['x\ny', '{--x\r\ny--}{++z++}\r\n'],
    ['x\r\ny\r\n', '{--x\r\ny\r\n--}{++z++}'],
    ['\ny', 'x{--\r\ny--}{++z++}\r\n'],
  ])('%j finds a CRLF that an editor put in, and keeps it', async (old, stored) => {
    const { agent, open, text } = await kitchen({ 'a.md': '' })
    await (await open('a.md')).append('x\r\ny\r\n')
    await agent.suggest('a.md', old, 'z')
    expect(await text('a.md')).toBe(stored)
  })
})
