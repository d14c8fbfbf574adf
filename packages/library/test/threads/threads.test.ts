import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { kitchen } from '../support/kitchen.ts'
import { reviewer } from '../support/records.ts'

const SOUP = 'Add the red miso.\n\nServe hot.\n'

async function discussed(text = SOUP, quote = 'red miso', options = {}) {
  const k = await kitchen({ 'soup.md': text }, options)
  const { threads } = k.library
  const { id } = await threads.comment(k.owner, { file: 'soup.md', quote }, 'Which brand?')
  return { ...k, threads, id, thread: () => threads.get(k.owner, id) }
}

test('a thread changes no view and no history, and can be answered, resolved and reopened', async () => {
  const { threads, owner, agent, id, thread, text, library, idOf } = await discussed()
  await threads.comment(agent.principal, { thread: id }, ' Any. ')
  expect(await thread()).toMatchObject({
    path: 'soup.md',
    quote: 'red miso',
    at: { from: 8, to: 16 },
    line: 1,
    status: 'open',
    comments: [
      { author: 'Owner', agent: false, mine: true, text: 'Which brand?' },
      { author: 'Agent', agent: true, mine: false, text: 'Any.' },
    ],
  })
  for (const by of [agent.principal, owner]) await threads.setStatus(by, id, 'resolved')
  expect((await threads.list(owner)).threads).toEqual([])
  expect((await threads.list(owner, { status: 'resolved' })).threads).toMatchObject([{ id, resolved_by: 'Agent' }])
  expect(await threads.comment(owner, { thread: id }, 'One more thing.')).toMatchObject({ status: 'open' })
  for (const view of ['stored', 'base', 'accepted', 'authored']) expect(await text('soup.md', view)).toBe(SOUP)
  expect(await library.history.list(owner, await idOf('soup.md'))).toHaveLength(1)
})

test('it follows typing, a move and a compaction, and keeps its last words once they are deleted', async () => {
  const { open, thread, library, owner, idOf } = await discussed()
  const cook = await open('soup.md')
  await cook.type(0, 'First boil.\n')
  await cook.typeBefore('miso', 'barley ')
  await cook.typeBefore('.\n\nServe', ' paste')
  await library.maintenance.compact([await idOf('soup.md')])
  await library.moves.move(owner, 'soup.md', 'soups/miso.md')
  expect(await thread()).toMatchObject({ path: 'soups/miso.md', quote: 'red barley miso', line: 2, detached: false })
  await cook.erase(' miso')
  expect((await thread()).quote).toBe('red barley')
  await cook.erase('red barley')
  expect(await thread()).toMatchObject({ quote: 'red barley miso', at: null, detached: true, status: 'open' })
})

test('an undo, or a cut and paste, brings it back; the same words elsewhere do not take it', async () => {
  const { open, thread, threads, owner } = await discussed('Add salt and red miso.\n\nMore salt.\n')
  const onSalt = await threads.comment(owner, { file: 'soup.md', at: { from: 4, to: 8 } }, 'How much?')
  const cook = await open('soup.md')
  const undo = new Y.UndoManager(cook.contents)
  await cook.erase('salt and red miso')
  expect((await threads.list(owner)).threads.map(({ detached }) => detached)).toEqual([true, true])
  await cook.append('Top with red miso.')
  expect(await thread()).toMatchObject({ quote: 'red miso', line: 4 })
  expect((await threads.get(owner, onSalt.id)).detached).toBe(true)
  while (undo.undo());
  await cook.saved()
  expect(await thread()).toMatchObject({ quote: 'red miso', line: 1 })
})

test('a suggestion does not change its quote, and accepting one takes it to the new words', async () => {
  const { agent, thread, library, owner } = await discussed()
  const rejected = await agent.suggest('soup.md', 'the red miso.', 'soy.')
  expect((await thread()).quote).toBe('red miso')
  await library.decisions.decide(owner, rejected, 'reject')
  expect((await thread()).quote).toBe('red miso')
  await library.decisions.decide(owner, await agent.suggest('soup.md', 'miso', 'bean paste'), 'accept')
  expect((await thread()).quote).toBe('red bean paste')
  await library.decisions.decide(owner, await agent.suggest('soup.md', 'red bean paste', 'soy'), 'accept')
  expect(await thread()).toMatchObject({ quote: 'soy', detached: false })
})

test('it moves to the words of a revised suggestion, and back when the accept is reverted', async () => {
  const { agent, thread, library, owner } = await discussed('Add @salt{2%tsp} to the pot.', '@salt{2%tsp}')
  await agent.suggest('soup.md', '@salt{2%tsp}', '@salt{1%tsp}')
  const id = await agent.suggest('soup.md', '@salt{2%tsp}', '@salt{0.5%tsp}')
  await library.decisions.decide(owner, id, 'accept', { seen: { old: '@salt{2%tsp}', new: '@salt{0.5%tsp}' } })
  expect(await thread()).toMatchObject({ quote: '@salt{0.5%tsp}', detached: false })
  await library.undos.suggestion(owner, id, 'revert')
  expect(await thread()).toMatchObject({ quote: '@salt{2%tsp}', detached: false })
})

test.for(['revert', 'reopen'])('it comes back from an accept of several lines, after a %s', async (way) => {
  const { agent, thread, library, owner } = await discussed()
  const id = await agent.suggest('soup.md', 'red miso.\n\nServe', 'soy.\n\nEat')
  await library.decisions.decide(owner, id, 'accept')
  expect(await thread()).toMatchObject({ quote: 'soy.\n\nEat', detached: false })
  await library.undos.suggestion(owner, id, 'revert')
  if (way === 'reopen') await library.undos.suggestion(owner, id, 'reopen')
  expect(await thread()).toMatchObject({ quote: 'red miso.\n\nServe', detached: false })
})

test('a thread that was resolved before the accept is on the new words when it is reopened', async () => {
  const { agent, thread, threads, id, library, owner } = await discussed()
  const suggestion = await agent.suggest('soup.md', 'red miso', 'soy')
  await threads.setStatus(agent.principal, id, 'resolved')
  await library.decisions.decide(owner, suggestion, 'accept')
  expect(await thread()).toMatchObject({ quote: 'soy', detached: false, status: 'resolved' })
  expect(await threads.setStatus(owner, id, 'open')).toMatchObject({ quote: 'soy', detached: false })
})

test('a thread on a suggestion that only adds words quotes those', async () => {
  const { library, owner, idOf } = await kitchen({ 'soup.md': SOUP })
  const edit = { old: '', new: 'Now: ', at: { from: 0, to: 0 } }
  const { id } = await library.suggestions.suggest(owner, await idOf('soup.md'), edit)
  expect(await library.threads.comment(owner, { suggestion: id }, 'Why?')).toMatchObject({ quote: 'Now: ' })
})

test.for([
  ['a word of it changes', 'Add the red paste.\n\nServe hot.\n', { quote: 'red paste', line: 1 }],
  ['its paragraph moves', 'Serve hot.\n\nWash up.\n\nAdd the red miso.\n', { quote: 'red miso', line: 5 }],
  ['its paragraph goes', 'Serve hot.\n', { quote: 'red miso', detached: true }],
])('it follows a saved file in which %s', async ([, text, expected]) => {
  const { library, owner, idOf, thread } = await discussed()
  const save = { action: 'edit', id: await idOf('soup.md'), key: 'one', path: 'soup.md', format: {}, ancestor: SOUP }
  await library.saves.save(owner, await library.feed.identity(), [{ ...save, text }])
  expect((await library.documents.get(owner, 'soup.md')).text).toBe(text)
  expect(await thread()).toMatchObject(expected)
})

test('a suggestion has one thread, and its author revises it in place, which nobody accepts unseen', async () => {
  const { library, owner, agent, pending, text } = await kitchen({ 'soup.md': SOUP })
  const suggestion = await agent.suggest('soup.md', 'red', 'white')
  const [seen] = await pending()
  const first = await library.threads.comment(owner, { suggestion }, 'Too mild.')
  expect(await agent.suggest('soup.md', 'red', 'brown')).toBe(suggestion)
  const second = await library.threads.comment(agent.principal, { suggestion }, 'Brown, then.')
  expect(second).toMatchObject({ id: first.id, suggestion_id: suggestion, quote: 'red', line: 1 })
  expect(await pending()).toMatchObject([{ new: 'brown', revised: { previous: 'white' } }])
  await expect(library.decisions.decide(owner, suggestion, 'accept', { seen })).rejects.toThrow('since you saw it')
  await library.decisions.decide(owner, suggestion, 'accept', { seen: (await pending())[0] })
  expect(await text('soup.md')).toContain('brown miso')
  expect(await library.threads.get(owner, first.id)).toMatchObject({ quote: 'red', at: null, detached: false })
})

test('open threads travel on the socket, to those who are there and those who come later', async () => {
  const k = await discussed()
  const ana = await reviewer(k, 'soup.md')
  expect(ana.threads()).toMatchObject([{ id: k.id, quote: 'red miso', comments: [{ author: 'Owner' }] }])
  expect(JSON.stringify(ana.threads())).not.toMatch(/principal|participants/)
  await k.threads.comment(k.agent.principal, { thread: k.id }, 'Any.')
  await expect.poll(() => ana.threads()[0].comments.length).toBe(2)
  await k.threads.setStatus(k.owner, k.id, 'resolved')
  await expect.poll(ana.threads).toEqual([])
  expect([ana.text(), ana.closes]).toEqual([SOUP, []])
})

test('they are paged across documents, hidden in the trash, and gone with a purge', async () => {
  const { library, owner, idOf, agent } = await kitchen({ 'a.md': 'A', 'b.md': 'B' })
  const { threads } = library
  for (let n = 0; n < 70; n++) await threads.comment(owner, { file: n < 40 ? 'a.md' : 'b.md' }, `@Agent ${n}`)
  const listed = async () => {
    const texts = []
    for (let page = { threads: [] }, isFirst = true; isFirst || page.next_cursor; isFirst = false) {
      page = await threads.list(owner, { limit: 33, cursor: page.next_cursor })
      texts.push(...page.threads.map(({ comments }) => Number(comments[0].text.slice(7))))
    }
    return texts
  }
  expect(await listed()).toEqual([...Array(70).keys()])
  const id = await idOf('a.md')
  await library.files.trash(owner, id)
  expect(await listed()).toHaveLength(30)
  await library.trash.purge(owner, id)
  expect(await library.store.threads.openIn(id)).toEqual([])
  const stored = library.store.events.before({ recipient: agent.principal.id }, { sequence: 2 ** 40, id: 0 })
  const documents = new Set()
  for await (const { document_id } of stored) documents.add(document_id)
  expect([...documents]).toEqual([await idOf('b.md')])
})

test('what cannot be a thread is refused with the way out, and resolving makes room', async () => {
  const { threads, owner, member, id } = await discussed(SOUP, 'red miso', { limits: { openThreadBytes: 2000 } })
  const on = (target, text = 'Hm.', by = owner) => threads.comment(by, { file: 'soup.md', ...target }, text)
  await expect(on({ quote: 'e' })).rejects.toThrow('Include more of the surrounding text')
  await expect(on({ quote: 'sugar' })).rejects.toThrow('was not found in soup.md')
  await expect(on({ at: { from: 5, to: 500 } })).rejects.toThrow('Choose the place again')
  await expect(on({ at: { from: 5, to: 5 } })).rejects.toThrow('holds no words')
  await expect(on({}, ' \n')).rejects.toThrow('The comment is empty')
  await expect(on({}, 'x'.repeat(10_001))).rejects.toThrow('STOCKPOT_LIMIT_COMMENT_CHARS')
  await expect(on({}, 'Hm.', (await member('Reader', 'recipes:read')).principal)).rejects.toThrow('recipes:suggest')
  expect((await on({ quote: 'hot', at: { from: 0, to: 3 } }, 'NUL \0 and \ud800')).at).toEqual({ from: 25, to: 28 })
  await expect(on({}, 'x'.repeat(1000))).rejects.toThrow('Resolve some of them first')
  await threads.setStatus(owner, id, 'resolved')
  await on({}, 'x'.repeat(1000))
})

test("typed comments have their author and passage, in Relay Comments' form too", async () => {
  const relay = '{{authorId="u1" author="Ada">>Which pan?<<}}{{author="Bo">>The big one.<<}}'
  const note = `Use {==a pan==}${relay}, {>>{"author":"Cy"}@@Hot!<<} \`${relay}\` and {{name}}.`
  const { pending, text, library, owner } = await kitchen({ 'a.md': note })
  const comments = (await pending()).filter(({ kind }) => kind === 'comment')
  expect(comments.map(({ author, note, quote }) => [author, note, quote])).toEqual([
    ['Ada', 'Which pan?', 'a pan'],
    ['Bo', 'The big one.', 'a pan'],
    ['Cy', 'Hot!', undefined],
  ])
  expect(await text('a.md', 'base')).toBe(`Use a pan,  \`${relay}\` and {{name}}.`)
  expect(await text('a.md', 'authored')).toBe(note)
  await library.threads.comment(owner, { suggestion: comments[0].id }, 'Any.')
  await library.decisions.decide(owner, comments[0].id, 'accept', { seen: comments[0] })
  expect(await text('a.md')).toContain('{==a pan==}{{author="Bo">>')
})
