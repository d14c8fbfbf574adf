import { describe, expect, test } from 'vitest'
import { thin } from '../../../documents/src/checkpoints.ts'
import { kitchen } from '../support/kitchen.ts'

describe('import', () => {
  test('it never overwrites, and one refused file does not stop the rest', async () => {
    const { library, owner, open, agent, text } = await kitchen(
      { 'a.md': 'one', 'b.md': 'two' },
      { limits: { documentBytes: 20_000 } },
    )
    await (await open('a.md')).append('!')
    await agent.suggest('b.md', 'two', '2')
    const files = {
      'a.md': 'one',
      'B.md': 'two',
      '../c.md': '',
      'a.md/d.md': '',
      'big.md': 'x'.repeat(20_001),
      'e.md': 'new',
      'f.png': '',
    }
    const results = await library.files.import(
      owner,
      Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) })),
    )
    expect(results.map(({ outcome }) => outcome)).toEqual([
      'kept',
      'unchanged',
      'failed',
      'failed',
      'failed',
      'created',
      'created',
    ])
    expect(results.map(({ path }) => path.toLowerCase())).toEqual(Object.keys(files).map((path) => path.toLowerCase()))
    expect(await text('a.md')).toBe('one!')
  })

  test('a file whose path a suggested one has taken fails, naming the suggestion', async () => {
    const { library, owner, agent } = await kitchen()
    const changes = [{ path: 'a.md', content: 'Suggested' }]
    const { suggestions } = await library.suggestions.propose(agent.reader, { title: 'New', changes })
    const [result] = await library.files.import(owner, [{ path: 'a.md', bytes: Buffer.from('Mine') }])
    expect([result.outcome, result.error?.message]).toEqual(['failed', expect.stringContaining(suggestions[0].id)])
  })

  test('large and small files in any order each come in once', async () => {
    const files = Object.fromEntries(
      [10, 40_000, 10, 30_000, 30_000, 10].map((size, index) => [`${index}.md`, 'x'.repeat(size)]),
    )
    const { library, owner } = await kitchen(files)
    expect((await library.documents.list(owner)).documents.map(({ path }) => path)).toEqual(Object.keys(files))
  })

  test('a file comes back in its own encoding, with rejected suggestions gone and NUL kept', async () => {
    const bytes = Buffer.from('\ufeffCrème\r\nfraîche\r\n', 'utf16le')
    const { library, owner, agent, text } = await kitchen({ 'a.md': bytes })
    await library.decisions.decide(owner, await agent.suggest('a.md', 'Crème\nfr', 'x\0y'), 'reject')
    await agent.suggest('a.md', 'che', 'x\0y')
    expect(Buffer.from((await library.files.read(owner, 'a.md')).bytes)).toEqual(bytes)
    expect(await text('a.md', 'accepted')).toBe('Crème\nfraîx\0y\n')
  })
})

describe('moves', () => {
  test('links to the file, its own links, and links in suggestions are mended in one step', async () => {
    const { library, owner, agent, text, pending } = await kitchen({
      'notes/Tea.md': '[cup](../Cup.md)',
      'Cup.md': '[[Tea#Green|tea]] [t](notes/Tea.md) `[[Tea]]`',
      'Pot.md': 'See [[Tea]] and more.',
    })
    await agent.suggest('Pot.md', 'See [[Tea]]', 'Read [[Tea]]')
    const { relinked } = await library.moves.move(owner, 'notes/Tea.md', 'Chai.md')
    expect(relinked.sort()).toEqual(['Chai.md', 'Cup.md', 'Pot.md'])
    expect(await Promise.all(['Chai.md', 'Cup.md', 'Pot.md'].map((path) => text(path)))).toEqual([
      '[cup](Cup.md)',
      '[[Chai#Green|tea]] [t](Chai.md) `[[Tea]]`',
      '{--See [[Chai]]--}{++Read [[Chai]]++} and more.',
    ])
    expect(await pending()).toMatchObject([{ state: 'intact' }])
  })

  test('hidden documents are mended without being reported', async () => {
    const { library, member, text } = await kitchen({ 'mains/Dal.md': '', 'private/diary.md': '[[Dal]]' })
    const { principal } = await member('Limited', 'recipes:write', ['mains'])
    expect((await library.moves.move(principal, 'mains/Dal.md', 'mains/Daal.md')).relinked).toEqual([])
    expect(await text('private/diary.md')).toBe('[[Daal]]')
    await expect(library.moves.move(principal, 'mains/Daal.md', 'private/diary.md')).rejects.toMatchObject({
      code: 'forbidden',
    })
  })

  test('a link never comes to spell a path that is hidden from the mover', async () => {
    const { library, member, text } = await kitchen({
      'private/health/Diet.md': '',
      'pub/a.md': '[[Diet]]',
      'pub/b.md': '',
    })
    const { principal } = await member('Limited', 'recipes:write', ['pub'])
    expect((await library.moves.move(principal, 'pub/b.md', 'pub/Diet.md')).relinked).toEqual([])
    expect(await text('pub/a.md')).toBe('[[Diet]]')
  })

  test.each([
    ['Pesto', 'Sauce', 'Green Pesto.md', 'edited'],
    ['Pesto', 'Sauce', 'Green Sauce.md', 'edited'],
    [']]', ' Pie]]', 'Green Pesto.md', 'edited'],
    [']]', '|this]]', 'Green Pesto.md', 'intact'],
  ])(
    'suggesting %s → %s in a link, then moving %s, leaves the suggestion %s',
    async (old, replacement, moved, state) => {
      const k = await kitchen({ 'Green Pesto.md': '', 'Green Sauce.md': '', 'a.md': 'See [[Green Pesto]].' })
      await k.agent.suggest('a.md', old, replacement)
      await k.library.moves.move(k.owner, moved, 'Basil.md')
      expect(await k.pending()).toMatchObject([{ state }])
      expect(await k.text('a.md', 'base')).toBe(moved === 'Green Pesto.md' ? 'See [[Basil]].' : 'See [[Green Pesto]].')
    },
  )

  test('a change of case is a move, a taken path is refused, and a folder moves whole', async () => {
    const { library, owner, text } = await kitchen({ 'a/tea.md': '', 'a/b/pot.md': '', 'x.md': '[[a/tea]]' })
    await library.moves.move(owner, 'a/tea.md', 'a/Tea.md')
    await expect(library.moves.move(owner, 'a/Tea.md', 'X.md')).rejects.toMatchObject({ code: 'conflict' })
    expect(await library.moves.moveFolder(owner, 'A', 'c/d')).toBe(2)
    expect([await library.queries.glob(owner, '**'), await text('x.md')]).toEqual([
      ['c/d/Tea.md', 'c/d/b/pot.md', 'x.md'],
      '[[c/d/Tea]]',
    ])
  })
})

describe('queries', () => {
  test('links, grep and search follow live typing, new targets and the trash', async () => {
    const { library, owner, open, idOf } = await kitchen({ 'a.md': '' })
    const { queries } = library
    const ask = async () => [
      await queries.links(owner, 'a.md'),
      (await queries.grep(owner, { pattern: 'tomato', ignoreCase: true, mode: 'count' })).lines,
      (await queries.search(owner, { query: 'tomato' })).map(({ path }) => path),
    ]
    await ask()
    await (await open('a.md')).append('Tomatoes, see [[B]]')
    expect(await ask()).toMatchObject([{ forward: [], unresolved: ['B'] }, ['a.md:1'], ['a.md']])
    await library.documents.create(owner, 'x/Tomato/B.md', '[[a]] tomato tomato tomato')
    expect(await ask()).toMatchObject([
      { forward: ['x/Tomato/B.md'], backlinks: ['x/Tomato/B.md'] },
      ['a.md:1', 'x/Tomato/B.md:1'],
      ['x/Tomato/B.md', 'a.md'],
    ])
    await library.files.trash(owner, await idOf('x/Tomato/B.md'))
    expect(await ask()).toMatchObject([{ forward: [], backlinks: [] }, ['a.md:1'], ['a.md']])
  })

  test('search ignores case, accents and its own syntax, and ranks titles first', async () => {
    const { library, owner } = await kitchen({
      'a.md': 'Serve with CRÈME fraîche.',
      'Creme.md': 'Whip it.',
      'c.md': '白味噌を入れる',
      'd.md': 'Борщ',
    })
    const search = async (query) => (await library.queries.search(owner, { query })).map(({ path }) => path)
    expect(
      await Promise.all(['creme', '"crème" fraic*', '味噌', 'БОРЩ', '( -', 'whip NEAR(nothing)'].map(search)),
    ).toEqual([['Creme.md', 'a.md'], ['a.md'], ['c.md'], ['d.md'], [], ['Creme.md']])
    const [{ snippet, highlights }] = await library.queries.search(owner, { query: 'fraiche' })
    expect(highlights.map(({ from, to }) => snippet.slice(from, to))).toEqual(['fraîche'])
  })

  test('glob and grep take a folder', async () => {
    const { library, owner } = await kitchen({ 'a/x.md': 'salt', 'a/b/y.cook': 'salt', 'ab/z.md': 'salt' })
    const grep = async (query) =>
      (await library.queries.grep(owner, { pattern: 'salt', mode: 'files_with_matches', ...query })).lines
    expect(await library.queries.glob(owner, '*.md', '/A/')).toEqual(['a/x.md'])
    expect(
      await Promise.all(
        [{ path: 'a' }, { path: 'a/x.md' }, { glob: '*.md' }, { glob: '!*.md' }, { path: 'a', glob: 'b/*' }].map(grep),
      ),
    ).toEqual([['a/b/y.cook', 'a/x.md'], ['a/x.md'], ['a/x.md', 'ab/z.md'], ['a/b/y.cook'], ['a/b/y.cook']])
  })
})

describe('history', () => {
  test('it says who wrote and who accepted, and takes a mistaken accept back', async () => {
    const { library, owner, open, agent, member, idOf } = await kitchen({ 'a.md': 'Add salt.' })
    const id = await idOf('a.md')
    const ana = await open('a.md', (await member('Ana', 'recipes:write')).token)
    await ana.append(' Stir.')
    await library.decisions.decide(owner, await agent.suggest('a.md', 'salt', 'sand'), 'accept')
    const versions = await library.history.list(owner, id)
    expect(versions).toMatchObject([
      { cause: 'accepted', authors: [{ name: 'Agent', agent: true }], decided_by: 'Owner' },
      { cause: 'typed', authors: [{ name: 'Ana', agent: false }] },
      { cause: 'created' },
    ])
    await library.history.restore(owner, id, versions[1].revision)
    await ana.sees('Add salt. Stir.')
    expect((await library.history.read(owner, id, versions[0].revision)).text).toBe('Add sand. Stir.')
  })

  test('old versions are thinned, keeping the first, the newest and every author', () => {
    const now = Date.UTC(2026, 0, 1)
    const versions = Array.from({ length: 5000 }, (_, age) => {
      return { revision: 5000 - age, at: now - age * 600_000, authors: [{ name: `Cook ${age}` }] }
    })
    const { dropped, widened } = thin(versions, now)
    const kept = versions.filter((version) => !dropped.includes(version))
    expect(kept.length).toBeLessThan(140)
    expect([kept[49], kept.at(-1)]).toEqual([versions[49], versions.at(-1)])
    expect(new Set([...kept, ...widened].flatMap(({ authors }) => authors.map(({ name }) => name))).size).toBe(5000)
  })
})

describe('the change feed', () => {
  test('a waiting reader hears of typing, and of a file that leaves its sight, but of nothing hidden', async () => {
    const { library, owner, open, member, idOf } = await kitchen({ 'mains/a.md': '', 'private/b.md': '' })
    const { principal } = await member('Limited', 'recipes:read', ['mains'])
    const first = await library.feed.changes(principal)
    expect(first).toMatchObject({ reset: true, changes: [{ path: 'mains/a.md' }] })
    const waiting = library.feed.changes(principal, { cursor: first.cursor, waitMs: 30_000 })
    await library.files.trash(owner, await idOf('private/b.md'))
    await (await open('mains/a.md')).append('abc')
    const second = await waiting
    expect(second).toMatchObject({ reset: false, changes: [{ path: 'mains/a.md', size: 3 }] })
    const { id } = await library.moves.move(owner, 'mains/a.md', 'private/a.md')
    expect((await library.feed.changes(principal, { cursor: second.cursor })).changes).toEqual([{ id, removed: true }])
  })

  test("another store's cursor starts over", async () => {
    const [one, other] = [await kitchen({ 'a.md': '' }), await kitchen({ 'b.md': '' })]
    const { cursor } = await one.library.feed.changes(one.owner)
    expect(await other.library.feed.changes(other.owner, { cursor })).toMatchObject({
      reset: true,
      changes: [{ path: 'b.md' }],
    })
  })
})
