// Any client may use any node, and every promise holds across them.
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { expect, onTestFinished, test } from 'vitest'
import { awareness, rawSocket } from '../../packages/library/test/support/messages.ts'
import { describeOnPostgres } from '../support/postgres.ts'
import { introduce, present, twoNodes } from './support/nodes.ts'

const call = (client, name, args) => client.callTool({ name, arguments: args })
const numbers = (count) => Array.from({ length: count }, (_, number) => number)

/** One MCP session, whose requests go to whichever node `use` last named. */
async function roamingSession(first, token) {
  let node = first
  const transport = new StreamableHTTPClientTransport(new URL('/mcp', first.url), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
    fetch: (_url, init) => fetch(`${node.url}/mcp`, init),
  })
  const client = new Client({ name: 'Roamer', version: '1.0.0' })
  onTestFinished(() => client.close())
  await client.connect(transport)
  return (next, name, args) => {
    node = next
    return call(client, name, args)
  }
}

describeOnPostgres('two nodes', () => {
  test("a cursor has its credential's name on every node, and nobody on another node can change it", async () => {
    const { a, b } = await twoNodes({ 'dal.md': 'Lentils.' })
    const ana = await a.open('dal.md', await a.tokenFor('recipes:write', { name: 'Ana' }))
    const watchers = [await a.open('dal.md'), await b.open('dal.md')]
    introduce(ana, 'Owner')
    for (const watcher of watchers) await expect.poll(() => present(watcher)).toEqual(['Ana'])
    const token = await a.tokenFor('recipes:read', { name: 'Guest' })
    const { socket } = await rawSocket({ url: b.url, token }, 'dal.md')
    const asOwner = '{"user":{"name":"Owner"}}'
    socket.send(awareness([[ana.doc.clientID, asOwner, 1000]]))
    socket.send(awareness([[7, asOwner]]))
    for (const watcher of watchers) await expect.poll(() => present(watcher)).toEqual(['Ana', 'Guest'])
  })

  test("editors on different nodes converge and see each other's cursors, however large", async () => {
    const { a, b } = await twoNodes({ 'dal.md': 'Lentils.' })
    const ana = await a.open('dal.md')
    introduce(ana, 'Ana', { cursor: 3 })
    const ben = await b.open('dal.md')
    const sketch = '🍲'.repeat(12_000)
    introduce(ben, 'Ben', { sketch })
    await expect.poll(() => [present(ana), present(ben)].join()).toBe('Ana,Ben,Ana,Ben')
    expect(ana.provider.awareness.getStates().get(ben.doc.clientID).sketch).toBe(sketch)
    expect(ben.provider.awareness.getStates().get(ana.doc.clientID).cursor).toBe(3)

    for (const round of numbers(100)) await Promise.all([ana.type(round, 'a'), ben.append('b')])
    await ana.append('x'.repeat(200_000))
    await expect.poll(() => [ana.text().length, ben.text().length]).toEqual([200_208, 200_208])
    expect([ben.text(), await a.text('dal.md'), await b.text('dal.md')]).toEqual(Array(3).fill(ana.text()))

    ben.provider.disconnect()
    await expect.poll(() => present(ana)).toEqual(['Ana'])
  })

  test('a read on one node permits the edit on the other, in that session only', async () => {
    const { a, b } = await twoNodes({ 'dal.md': 'Add miso.' })
    const cook = await b.open('dal.md')
    const token = await a.tokenFor('recipes:suggest')
    const [session, other] = [await roamingSession(a, token), await roamingSession(a, token)]
    const edit = { file_path: 'dal.md', old_string: 'miso', new_string: 'soy' }
    await session(a, 'read', { file_path: 'dal.md' })
    await expect.poll(() => present(cook)).toEqual(['Agent'])
    expect((await other(b, 'edit', edit)).isError).toBe(true)
    expect((await session(b, 'edit', edit)).isError).toBeFalsy()
    await cook.sees('Add {--miso--}{++soy++}.')
  })

  test('200 races of one edit leave one suggestion each, and of accept against reject one decision', async () => {
    const paths = numbers(10).map((number) => `${number}.md`)
    const lines = (word) =>
      numbers(20)
        .map((line) => `Add ${word(line)}.\n`)
        .join('')
    const { a, b } = await twoNodes(Object.fromEntries(paths.map((path) => [path, lines((line) => `miso${line}g`)])))
    const agents = [await a.mcp(await a.tokenFor('recipes:suggest')), await b.mcp(await b.tokenFor('recipes:suggest'))]
    for (const file_path of paths) {
      for (const agent of agents) await call(agent, 'read', { file_path })
      for (const line of numbers(20)) {
        const edit = { file_path, old_string: `miso${line}g`, new_string: `soy${line}g` }
        const results = await Promise.all(agents.map((agent) => call(agent, 'edit', edit)))
        expect(results.filter(({ isError }) => !isError)).toHaveLength(1)
      }
      expect(await b.text(file_path)).toBe(lines((line) => `{--miso${line}g--}{++soy${line}g++}`))
    }

    const suggestions = await a.suggestions()
    expect(suggestions).toHaveLength(200)
    const kept = new Map()
    for (const { id, path, old, new: replacement } of suggestions) {
      const decide = async (node, decision) =>
        (await node.fetch(`/api/suggestions/${id}/${decision}`, { json: {} })).status
      const statuses = await Promise.all([decide(a, 'accept'), decide(b, 'reject')])
      expect(statuses.toSorted()).toEqual([200, 409])
      kept.set(path + old, statuses[0] === 200 ? replacement : old)
    }
    for (const path of paths) expect(await a.text(path)).toBe(lines((line) => kept.get(`${path}miso${line}g`)))
  }, 300_000)

  test('200 races of two renames to one slug have one winner each', async () => {
    const recipe = (title) => `---\ntitle: ${title}\n---\nBoil @water{}.\n`
    const { a, b } = await twoNodes({ 'mains/one.cook': recipe('One'), 'soups/two.cook': recipe('Two') })
    const racers = [
      { agent: await a.mcp(), slug: 'one', category: 'mains' },
      { agent: await b.mcp(), slug: 'two', category: 'soups' },
    ]
    for (const round of numbers(200)) {
      const rename = async (racer) => {
        const { agent, slug, category } = racer
        const result = await call(agent, 'recipe_update', { slug, category, content: recipe(`Stew ${round}`) })
        racer.slug = result.structuredContent.slug ?? slug
        return result.structuredContent.error ?? 'renamed'
      }
      expect((await Promise.all(racers.map(rename))).sort()).toEqual(['Recipe with new slug already exists', 'renamed'])
    }
    const { recipes } = await a.api('GET', '/api/recipes')
    expect(recipes.map(({ slug }) => slug).sort()).toEqual(racers.map(({ slug }) => slug).sort())
  }, 300_000)

  test('racing change sets land whole or not at all, and one path is made once', async () => {
    const text = numbers(20)
      .map((round) => `<${round}>`)
      .join('\n')
    const { a, b } = await twoNodes({ 'one.md': text, 'two.md': text })
    const racers = [
      { agent: await a.mcp(await a.tokenFor('recipes:suggest')), paths: ['one.md', 'two.md'], word: 'salt' },
      { agent: await b.mcp(await b.tokenFor('recipes:suggest')), paths: ['two.md', 'one.md'], word: 'miso' },
    ]
    for (const { agent, paths } of racers) for (const file_path of paths) await call(agent, 'read', { file_path })
    for (const round of numbers(20)) {
      const propose = ({ agent, paths, word }) => {
        const changes = paths.map((file_path) => ({ file_path, old_string: `<${round}>`, new_string: word }))
        return call(agent, 'propose', { title: word, changes })
      }
      await Promise.all(racers.map(propose))
      const create = async (node, path) => (await node.fetch('/api/documents', { json: { path, text: '' } })).status
      expect((await Promise.all([create(a, `new${round}.md`), create(b, `NEW${round}.md`)])).sort()).toEqual([201, 409])
    }
    expect(await a.suggestions()).toHaveLength(40)
    expect(await a.text('one.md')).toBe(await b.text('two.md'))
  })

  test('a move, a delete, a new document and a revoked token take effect on the other node', async () => {
    const { a, b } = await twoNodes({ 'mains/dal.md': 'Dal.', 'soup.md': 'See [[dal]].', 'pie.md': 'Pie.' })
    const guest = await a.api('POST', '/api/tokens', { name: 'Guest', scopes: ['recipes:write'] })
    const limited = await a.tokenFor('recipes:write', { folders: ['mains'] })
    const [dal, soup, pie, waiting] = await Promise.all(
      ['mains/dal.md', 'soup.md', 'pie.md', 'new.md'].map((room) => b.open(room)),
    )
    const [revoked, shutOut] = [await b.open('soup.md', guest.token), await b.open('mains/dal.md', limited)]

    await a.api('PATCH', `/api/documents/${await a.idOf('mains/dal.md')}`, { path: 'lentils.md' })
    await a.fetch(`/api/documents/${await a.idOf('pie.md')}`, { method: 'DELETE' })
    await a.fetch(`/api/tokens/${guest.id}`, { method: 'DELETE' })
    await a.add({ 'new.md': 'New.' })
    expect((await b.fetch('/api/documents', { token: guest.token })).status).toBe(401)
    await expect.poll(() => [shutOut, pie, revoked].map(({ closes }) => closes[0])).toEqual([4404, 4404, 4401])
    await soup.sees('See [[lentils]].')
    await waiting.sees('New.')
    await dal.append(' More.')
    expect(await a.text('lentils.md')).toBe('Dal. More.')
  })

  test('the change feed, search and sign-ins follow the other node, which opens no room for them', async () => {
    const { a, b } = await twoNodes({ 'dal.md': 'Dal.' })
    const { cursor } = await a.api('GET', '/api/changes')
    const waiting = b.api('GET', `/api/changes?cursor=${cursor}&wait=25`)
    await (await a.open('dal.md')).append(' Saffron.')
    expect((await waiting).changes).toMatchObject([{ path: 'dal.md' }])
    expect(JSON.stringify(await b.api('GET', '/api/search?query=saffron'))).toContain('dal.md')

    const signedIn = await a.fetch('/api/session', { token: null, json: { secret: a.token } })
    const cookie = signedIn.headers.get('set-cookie').split(';')[0]
    expect((await b.fetch('/api/documents', { token: null, headers: { cookie } })).status).toBe(200)

    const rooms = async (node) => /^stockpot_rooms (\d+)$/m.exec(await (await node.fetch('/metrics')).text())[1]
    expect([await rooms(a), await rooms(b)]).toEqual(['1', '0'])
  })
})
