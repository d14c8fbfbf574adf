import { sizeOfUpdate } from '@stockpot/documents'
import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import * as Y from 'yjs'
import { kitchen } from '../support/kitchen.ts'
import { handled, message, rawSocket } from '../support/messages.ts'

const MB = 2 ** 20
const tooLarge = (limit) => ({ code: 'too_large', details: { limit } })
const propose = ({ library }, { reader }, path, content) =>
  library.suggestions.propose(reader, { title: 'New', changes: [{ path, content }] })

describe('the whole Y.Doc', () => {
  const filler = (round) => `${round}`.repeat(300)
  const waiting = (doc, round) => {
    doc.getText('contents').insert(0, 'a')
    const vector = Y.encodeStateVector(doc)
    doc.getText('contents').insert(1, filler(round))
    return vector
  }
  test.each([
    ['a map', (doc, round) => doc.getMap('m').set(`${round}`, filler(round))],
    ['bytes in an array', (doc) => doc.getArray('a').push([new Uint8Array(300)])],
    ['another text', (doc, round) => doc.getText('other').insert(0, filler(round))],
    ['formatting', (doc, round) => doc.getText('contents').insert(0, 'a', { [round]: filler(round) })],
    ['embeds', (doc, round) => doc.getText('contents').insertEmbed(0, { image: filler(round) })],
    ['the names of types', (doc, round) => doc.getArray(filler(round)).push([1])],
    ['the keys of deleted entries', (doc, round) => [doc.getMap('m').set(filler(round), 1), doc.getMap('m').clear()]],
    ['a subdocument', (doc, round) => doc.getMap('m').set(`${round}`, new Y.Doc({ guid: filler(round) }))],
    ['text that waits for a missing update', waiting],
  ])('%s counts toward the limit, from one visit to the next', async (_name, fill) => {
    const k = await kitchen({ 'dal.md': 'Hi' }, { limits: { documentBytes: 1000 } })
    const outcomes = []
    for (const round of [1, 2, 3, 4]) {
      const doc = new Y.Doc()
      const vector = fill(doc, round)
      const { socket, refusal } = await rawSocket(k, 'dal.md')
      socket.send(message([0, 2], Y.encodeStateAsUpdate(doc, fill === waiting ? vector : undefined)))
      outcomes.push(await Promise.race([handled(socket), refusal]))
      socket.close()
      await k.library.maintenance.compact([await k.idOf('dal.md')])
    }
    expect(outcomes).toEqual(['handled', 'handled', 'handled', expect.stringMatching(/^4413 .*DOCUMENT_BYTES/)])
  })

  test('a document in which far more than its limit was typed and deleted stays writable', async () => {
    const k = await kitchen({ 'dal.md': 'Hi' }, { limits: { documentBytes: 100 } })
    for (let visit = 0; visit < 5; visit++) {
      const ana = await k.open('dal.md')
      for (let round = 0; round < 40; round++) {
        ana.contents.insert(1, 'x'.repeat(50))
        ana.contents.delete(1, 50)
      }
      await ana.append('!')
    }
    expect(await k.text('dal.md')).toBe('Hi!!!!!')
  })

  test('deleted pieces are bounded too, and a document over both limits can still be shortened', async () => {
    const k = await kitchen({ 'dal.md': 'x'.repeat(500) })
    const ana = await k.open('dal.md')
    ana.doc.getMap('m').set('big', 'y'.repeat(5000))
    for (let at = 0; at < 100; at++) ana.contents.delete(at, 1)
    await ana.saved()
    await k.close()

    const later = await kitchen({}, { location: k.location, limits: { documentBytes: 100, documentPieces: 100 } })
    const ben = await later.open('dal.md')
    ben.contents.delete(200, 10)
    ben.doc.getMap('m').delete('big')
    await ben.saved()
    expect(await later.text('dal.md')).toHaveLength(390)
    ben.doc.transact(() => [ben.contents.insert(0, 'z'), ben.contents.delete(0, 1)])
    await expect.poll(() => ben.closes[0]).toBe(4413)
  })

  test('of a document that holds only text, the size is that of the text', () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.string({ unit: 'grapheme' })))
    fc.assert(
      fc.property(edits, (edits) => {
        const doc = new Y.Doc()
        const text = doc.getText('contents')
        for (const [place, removed, inserted] of edits) {
          const at = place % (text.length + 1)
          text.delete(at, Math.min(removed, text.length - at))
          text.insert(at, inserted)
        }
        expect(sizeOfUpdate(Y.encodeStateAsUpdate(doc)).bytes).toBe(Buffer.byteLength(text.toString()))
      }),
    )
  })

  test('every kind of Yjs content passes from one editor to another', async () => {
    const k = await kitchen({ 'dal.md': 'Hi' })
    const [ana, ben] = [await k.open('dal.md'), await k.open('dal.md')]
    const values = [-70_000, 1.5, 0.1, true, false, null, 'é', [{ a: undefined, b: 2n, c: Uint8Array.of(1) }]]
    ana.doc.getArray('a').push([...values, new Y.Map(), new Y.XmlHook('hook'), new Y.Text('t')])
    ana.doc.getXmlFragment('x').push([new Y.XmlElement('p'), new Y.XmlText('t')])
    await expect.poll(() => ben.doc.getXmlFragment('x').toString()).toBe('<p></p>t')
    expect(ben.doc.getArray('a').slice(0, values.length)).toEqual(values)
  })
})

describe('suggestions', () => {
  test('they leave half of the room in a document to its writers', async () => {
    const k = await kitchen({ 'dal.md': 'One two three.' }, { limits: { documentBytes: 1000 } })
    await k.agent.suggest('dal.md', 'One', 'x'.repeat(400))
    const other = await k.member('Other')
    await expect(other.suggest('dal.md', 'two', 'y'.repeat(400))).rejects.toMatchObject(tooLarge('documentBytes'))
    await (await k.open('dal.md')).append('z'.repeat(500))
    expect(await k.pending()).toHaveLength(1)
  })

  test('revising one for ever does not use up the pieces of a document', async () => {
    const k = await kitchen({ 'dal.md': 'One two.' }, { limits: { documentPieces: 60 } })
    const churn = async () => {
      for (let round = 0; round < 60; round++)
        await k.library.decisions.withdraw(k.agent.principal, await k.agent.suggest('dal.md', 'One', `${round}`))
    }
    await expect(churn()).rejects.toMatchObject(tooLarge('documentPieces'))
    await (await k.open('dal.md')).append(' Three.')
    expect(await k.text('dal.md')).toBe('One two. Three.')
  })

  test.each([
    ['suggestionsPerPrincipal', 2],
    ['suggestionBytesPerPrincipal', 25_000],
  ])('%s counts pending and withdrawn files, until they are decided or old', async (limit, value) => {
    const k = await kitchen({}, { limits: { [limit]: value } })
    const add = (path, agent = k.agent) => propose(k, agent, path, 'x'.repeat(10_000))
    const [first, second] = [await add('a.md'), await add('b.md')]
    await k.library.decisions.withdraw(k.agent.principal, first.suggestions[0].id)
    await expect(add('c.md')).rejects.toMatchObject(tooLarge(limit))
    await add('other.md', await k.member('Other'))
    await k.library.decisions.decideChangeSet(k.owner, second.id, 'reject')
    await add('c.md')
    await expect(add('d.md')).rejects.toMatchObject(tooLarge(limit))
    const nextWeek = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 8 * 24 * 3600_000)
    await add('d.md').finally(() => nextWeek.mockRestore())
  })

  test('lists, records and change sets end their pages by size, and leave nothing out', async () => {
    const limits = { documentBytes: 40 * MB }
    const k = await kitchen({ 'dal.md': 'a b c d' }, { limits })
    const { decisions, documents, reads, suggestions } = k.library
    await reads.read(k.agent.reader, 'dal.md')
    const changes = [...'abcd'].map((old) => ({ path: 'dal.md', old, new: '.'.repeat(old === 'd' ? 1 : 5.5 * MB) }))
    const { id } = await suggestions.propose(k.agent.reader, { title: 'Long', changes })
    const pages = async (key, get) => {
      const found = []
      let cursor: string
      do {
        const page = await get({ cursor })
        found.push(page[key].map(({ old }) => old).join(''))
        cursor = page.next_cursor
      } while (cursor)
      return found
    }
    const document = await k.idOf('dal.md')
    expect(await pages('suggestions', (query) => decisions.list(k.owner, query))).toEqual([...'abcd'])
    expect(await pages('records', (query) => documents.records(k.owner, document, query))).toEqual(['abc', 'd'])
    expect(await pages('suggestions', (query) => decisions.changeSet(k.owner, id, query))).toEqual(['abc', 'd'])
    await decisions.decideChangeSet(k.owner, id, 'reject')
    const decided = await pages('suggestions', (query) => decisions.list(k.owner, { ...query, status: 'decided' }))
    expect(decided).toEqual(['dc', 'b', 'a'])
  })

  test('one cannot bring more links than the limit', async () => {
    const k = await kitchen({}, { limits: { suggestedLinks: 2 } })
    await propose(k, k.agent, 'a.md', '[[a]] [[b]]')
    await expect(propose(k, k.agent, 'b.md', '[[a]] [[b]] [[c]]')).rejects.toMatchObject(tooLarge('suggestedLinks'))
  })
})

test('a document is indexed whole, however many links and words it has', async () => {
  const links = Array.from({ length: 26_000 }, (_, index) => `[[n${index}]]`).join(' ')
  const words = Array.from({ length: 40_000 }, (_, index) => `${'w'.repeat(30)}${index}`).join(' ')
  const { library, owner } = await kitchen({
    'long.md': `aniseed ${links} ${words} [[dal]] saffron`,
    'dal.md': 'aniseed',
  })
  expect((await library.queries.links(owner, 'dal.md')).backlinks).toEqual(['long.md'])
  const search = (query) => library.queries.search(owner, { query })
  expect(await search('saffron')).toMatchObject([{ path: 'long.md', snippet: expect.stringContaining('saffron') }])
  expect(await search('aniseed saffron')).toMatchObject([{ path: 'long.md' }])
})
