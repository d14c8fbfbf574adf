import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { kitchen } from '../support/kitchen.ts'

async function writing(text = 'Add salt.') {
  const k = await kitchen({ 'dal.md': text })
  const id = await k.idOf('dal.md')
  const join = async (name) => k.open('dal.md', (await k.member(name, 'recipes:write')).token)
  const read = async () => {
    const [{ spans }, base] = [await k.library.authors.spans(k.owner, id), await k.text('dal.md', 'base')]
    return spans.map(({ from, to, author, agent, accepted_by }) => [
      base.slice(from, to),
      author,
      ...[agent && 'agent', accepted_by].filter(Boolean),
    ])
  }
  /** The same must be read from the log and after its compaction. */
  const authors = async () => {
    const logged = await read()
    await k.library.maintenance.compact([id])
    expect(await read()).toEqual(logged)
    return logged
  }
  return { ...k, id, join, authors }
}

/** An update that adds `text` at the end of what an editor has, under a chosen client id. */
function written(editor, client, text) {
  const doc = new Y.Doc()
  Y.applyUpdate(doc, Y.encodeStateAsUpdate(editor.doc))
  doc.clientID = client
  const before = Y.encodeStateVector(doc)
  doc.getText('contents').insert(editor.contents.length, text)
  return Y.encodeStateAsUpdate(doc, before)
}

async function send(editor, update) {
  editor.provider.ws.send(Uint8Array.of(0, 2, update.length, ...update))
  await editor.saved()
}

test('typing, an accepted suggestion and a revert each keep their writer', async () => {
  const { join, agent, library, owner, authors } = await writing()
  await (await join('Ana')).append(' Stir 🍲.')
  const id = await agent.suggest('dal.md', 'Stir', 'Whisk')
  const typed = [
    ['Add salt.', 'Owner'],
    [' Stir 🍲.', 'Ana'],
  ]
  expect(await authors()).toEqual(typed)
  await library.decisions.decide(owner, id, 'reject')
  await library.undos.suggestion(owner, id, 'reopen')
  await library.decisions.decide(owner, id, 'accept')
  expect(await authors()).toEqual([typed[0], [' ', 'Ana'], ['Whisk', 'Agent', 'agent', 'Owner'], [' 🍲.', 'Ana']])
  await library.undos.suggestion(owner, id, 'revert')
  expect(await authors()).toEqual(typed)
})

test("words under another's client id are the sender's, and sending another's words again claims nothing", async () => {
  const { join, authors } = await writing()
  const [ana, eve] = [await join('Ana'), await join('Eve')]
  const client = ana.doc.clientID
  await ana.append(' Stir.')
  ana.provider.disconnect()
  await eve.sees('Add salt. Stir.')
  await send(eve, written(eve, client, ' Burn.'))
  for (const _time of [1, 2]) {
    await send(eve, Y.encodeStateAsUpdate(eve.doc))
    expect(await authors()).toEqual([
      ['Add salt.', 'Owner'],
      [' Stir.', 'Ana'],
      [' Burn.', 'Eve'],
    ])
  }
})

test.each([false, true])(
  'an update that never applies cannot reserve ids (compacted between: %s)',
  async (compacts) => {
    const { join, authors } = await writing()
    const [ana, eve] = [await join('Ana'), await join('Eve')]
    const unsent = new Y.Doc()
    unsent.getText('contents').insert(0, 'x')
    await send(eve, written({ doc: unsent, contents: unsent.getText('contents') }, ana.doc.clientID, 'reserved'))
    if (compacts) await authors()
    await ana.append(' Stir now.')
    expect(await authors()).toEqual([
      ['Add salt.', 'Owner'],
      [' Stir now.', 'Ana'],
    ])
  },
)

test("typing offline is kept as the typist's, and what another relays is kept too", async () => {
  const { join, authors } = await writing()
  const [ana, ben] = [await join('Ana'), await join('Ben')]
  ana.provider.disconnect()
  ana.contents.insert(9, ' Stir.')
  Y.applyUpdate(ben.doc, Y.encodeStateAsUpdate(ana.doc))
  await ben.saved()
  ana.contents.insert(15, ' Eat.')
  ana.provider.connect()
  await ben.sees('Add salt. Stir. Eat.')
  expect((await authors()).slice(1)).toEqual([
    [' Stir.', 'Ben'],
    [' Eat.', 'Ana'],
  ])
})

test('text with no record is unknown, and stays so when a client sends it again', async () => {
  const { library, join, authors } = await writing()
  await library.store.driver.run('DELETE FROM authorship')
  const ana = await join('Ana')
  await send(ana, Y.encodeStateAsUpdate(ana.doc))
  await ana.append(' Stir.')
  expect(await authors()).toEqual([
    ['Add salt.', null],
    [' Stir.', 'Ana'],
  ])
})

test('the spans come in pages', async () => {
  const { library, owner, id, join } = await writing()
  await (await join('Ana')).typeBefore('salt', 'sea ')
  const first = await library.authors.spans(owner, id, { limit: 2 })
  const rest = await library.authors.spans(owner, id, { cursor: first.next_cursor })
  expect([first.spans.length, rest]).toMatchObject([2, { spans: [{ from: 8, to: 13, author: 'Owner' }] }])
})

test('a keystroke that reached a snapshot before it reached the log keeps its writer', async () => {
  const { library, id, join, authors } = await writing()
  const ana = await join('Ana')
  await ana.append(' Stir.')
  const early = written(ana, 7, ' Eat.')
  const replica = await library.store.transaction((tables) => library.replicas.take(tables, id))
  await library.replicas.preview(library.store, id, replica, [early], () => {})
  await library.maintenance.compact([id])
  await send(ana, early)
  expect((await authors()).at(-1)).toEqual([' Stir. Eat.', 'Ana'])
})
