import { expect, test } from 'vitest'
import { connectSession } from '../src/in-process.ts'
import { agent, callerOf } from './support/agent.ts'

const LONG = `${'"Quoted"\tand long. '.repeat(20)}\n`.repeat(170)
const receiptIn = ({ notes }) => /receipt: (\w+)/.exec(notes)[1]
const nextIn = ({ notes }) => /offset: (\d+)/.exec(notes)?.[1]

test('no answer is over 40,000 characters, structured content and escapes counted', async () => {
  const folder = `${'f'.repeat(200)}/`.repeat(4)
  const recipes = Array.from({ length: 100 }, (_, at) => `${folder}${at}/r${at}.cook`)
  const k = await agent({
    ...Object.fromEntries(recipes.map((path, at) => [path, `Add @salt ${at} ${'x'.repeat(200)}{1%g} [[long]].`])),
    'long.md': LONG,
    'big.cook': '"Stir" @salt{1%g} well.\n\n'.repeat(600),
    'marks.md': `{~~${'"o'.repeat(300)}~>${'"n'.repeat(300)}~~}\n`.repeat(60),
  })
  const appends = recipes.map((file_path) => ({ file_path, append: 'Add @oil{1%g} [[none]].' }))
  const calls = [
    ['propose', { title: 'Unread', changes: appends }],
    ['read', { file_path: 'long.md' }],
    ['read', { file_path: 'marks.md' }],
    ['read', { file_paths: ['long.md', ...recipes.slice(1)] }],
    ...Array.from({ length: 10 }, (_, at) => ['read', { file_paths: recipes.slice(10 * at) }]),
    ['propose', { title: 'Read', changes: appends }],
    ['glob', { pattern: '**' }],
    ['grep', { pattern: '.', output_mode: 'content' }],
    ['search', { query: 'salt', limit: 100 }],
    ['get_links', { file_path: 'long.md' }],
    ['suggestions', {}],
    ['suggestions', { file_path: 'marks.md' }],
    ['recipe_list', { limit: 1000 }],
    ['recipe_get', { slug: 'big' }],
    ['shopping_list', { recipes: recipes.map((_, at) => ({ slug: `r${at}` })) }],
    ['recipe_create', { content: 'x', category: 'none' }],
  ]
  for (const [name, input] of calls) {
    const result = await k.client.callTool({ name, arguments: input })
    expect(JSON.stringify(result).length, name).toBeLessThanOrEqual(40_000)
    const isRefused = name === 'recipe_create' || input.title === 'Unread'
    expect([result.isError ?? false, JSON.stringify(result).includes('cut to fit')], name).toEqual([
      isRefused,
      isRefused,
    ])
  }
  const slugs = []
  for (let cursor = ''; cursor !== undefined; ) {
    const { json } = await k.call('recipe_list', { cursor })
    slugs.push(...json.recipes.map(({ slug }) => slug))
    cursor = json.next_cursor
  }
  expect([slugs.length, new Set(slugs).size]).toEqual([101, 101])
})

test('of several documents, only those in the page count as read', async () => {
  const half = LONG.slice(0, 20_000)
  const k = await agent({ 'a.md': half, 'b.md': half, 'c.md': 'c' })
  const append = async (file_path) =>
    (await k.call('propose', { title: 'T', changes: [{ file_path, append: 'x' }] })).isError
  const { text, notes } = await k.call('read', { file_paths: ['a.md', 'none.md', 'b.md', 'c.md'] })
  expect(text.match(/==> .* <==/g)).toEqual(['==> a.md <=='])
  expect(notes).toMatch(/"none.md" was not found.*file_paths: \["b.md","c.md"\].*a.md receipt: \w+$/s)
  await k.call('read', { file_path: 'c.md', offset: 9 })
  expect([await append('a.md'), await append('b.md'), await append('c.md')]).toEqual([false, true, true])
})

test('a whole text is refused until every page of one version has been read', async () => {
  const k = await agent({ 'a.md': LONG })
  const read = (offset) => k.call('read', { file_path: 'a.md', offset })
  const propose = (receipt) =>
    k.call('propose', { title: 'T', changes: [{ file_path: 'a.md', content: `Top\n${LONG}`, receipt }] })
  const first = await read(1)
  for (const receipt of [undefined, receiptIn(first), receiptIn(first).slice(0, 28)])
    expect((await propose(receipt)).text).toContain('only a part')
  await read(170)
  expect((await propose()).text).toContain('only a part')
  for (let offset = nextIn(first); offset; ) offset = nextIn(await read(offset))
  expect(await propose(receiptIn(first))).toMatchObject({ isError: false })
})

test('with a new session for each call, receipts make the pages add up', async () => {
  const k = await agent({ 'a.md': LONG })
  const call = async (name, input) => {
    const client = await connectSession(k.library, k.agent.principal)
    return callerOf(client)(name, input).finally(() => client.close())
  }
  let page = await call('read', { file_path: 'a.md' })
  while (nextIn(page)) page = await call('read', { file_path: 'a.md', offset: nextIn(page), receipt: receiptIn(page) })
  await call('propose', {
    title: 'T',
    changes: [{ file_path: 'a.md', content: `Top\n${LONG}`, receipt: receiptIn(page) }],
  })
  expect(await k.text('a.md')).toBe(`{----}{++Top\n++}${LONG}`)
})

test('a recipe whose content did not fit has not been read whole', async () => {
  const k = await agent({ 'a.cook': 'Stir.\n'.repeat(5000) })
  const { left_out, receipt } = (await k.call('recipe_get', { slug: 'a' })).json
  expect(left_out).toContain('content')
  const answer = await k.call('propose', {
    title: 'T',
    changes: [{ file_path: 'a.cook', content: 'Stir.\n', receipt }],
  })
  expect(answer.text).toContain('only a part')
})
