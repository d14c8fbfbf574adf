import { expect, test, vi } from 'vitest'
import { PAGE_CHARS } from '../src/paging.ts'
import { agent, DAL } from './support/agent.ts'

const file_path = 'mains/dal.cook'
const failure = (text) => ({ isError: true, text: expect.stringContaining(text) })

test.each([
  ['a\nb\n', '     1\ta\n     2\tb'],
  ['a\nb', '     1\ta\n     2\tb'],
  ['a\n\n', '     1\ta\n     2\t'],
  ['\n', '     1\t'],
  ['', ''],
])('read numbers %j as cat -n does', async (text, printed) => {
  const { call } = await agent({ 'a.md': text })
  const notes = expect.stringMatching(/(^|\n)receipt: \w+$/)
  expect(await call('read', { file_path: 'a.md' })).toMatchObject({ text: printed, notes, isError: false })
})

test('read says when the path led to a document that has moved', async () => {
  const { call, library } = await agent({ 'a.md': 'text' })
  await library.moves.move(await library.credentials.owner(), 'a.md', 'b.md')
  expect((await call('read', { file_path: 'a.md' })).notes).toContain('a.md has moved to b.md')
  expect((await call('read', { file_path: 'B.md' })).notes).not.toContain('moved')
})

test('read pages by lines, and says how to go on', async () => {
  const { call } = await agent({ 'a.md': 'line\n'.repeat(2500) })
  const read = (range) => call('read', { file_path: 'a.md', ...range })
  expect((await read({})).notes).toContain('Lines 1-2000 of 2500. For more, read with offset: 2001.')
  expect(await read({ offset: '2500', limit: '9' })).toMatchObject({
    text: '  2500\tline',
    notes: expect.stringMatching(/^receipt/),
  })
  expect(await read({ offset: 2501 })).toMatchObject(failure('ends at line 2500'))
})

test("following read's notes gives back every character of a very long line", async () => {
  const text = `first\n${'🍲'.repeat(1_250_000)}\nlast`
  const { call } = await agent({ 'a.md': text })
  const lines = []
  for (let range = {}; range; ) {
    const page = await call('read', { file_path: 'a.md', ...range })
    expect(page.text.length <= PAGE_CHARS && page.text.isWellFormed()).toBe(true)
    for (const line of page.text.split('\n'))
      lines[parseInt(line, 10) - 1] = (lines[parseInt(line, 10) - 1] ?? '') + line.slice(7)
    range = /offset: (?<offset>\d+)(, column: (?<column>\d+))?/.exec(page.notes)?.groups
  }
  expect(lines.join('\n') === text).toBe(true)
  expect((await call('grep', { pattern: '🍲', output_mode: 'content' })).notes).toContain('is cut')
})

test('glob, grep, search and get_links answer in their fixed forms', async () => {
  const { call } = await agent({ 'a.md': 'Salt\nx\ny\nz\nsalt [[b]] [[none]]\n', 'sub/b.md': 'Crème salt\n' })
  const text = async (name, input) => (await call(name, input)).text
  expect(await text('glob', { pattern: '**/*.md' })).toBe('a.md\nsub/b.md')
  expect(await text('glob', { pattern: '*.md', path: 'sub' })).toBe('sub/b.md')
  expect(await text('grep', { pattern: 'salt' })).toBe('a.md\nsub/b.md')
  expect(await text('grep', { pattern: 'salt', '-i': 'true', output_mode: 'count' })).toBe('a.md:2\nsub/b.md:1')
  expect(await text('grep', { pattern: 'Salt', '-i': 'false', output_mode: 'count', path: null })).toBe('a.md:1')
  expect(await text('grep', { pattern: '^.alt', output_mode: 'content', '-C': '1' })).toBe(
    'a.md:1:Salt\na.md-2-x\n--\na.md-4-z\na.md:5:salt [[b]] [[none]]',
  )
  expect(await text('search', { query: 'CREME' })).toBe('sub/b.md\n  Crème salt')
  expect(await text('get_links', { file_path: 'a.md' })).toBe(
    'Backlinks:\n- (none)\nForward links:\n- sub/b.md\nUnresolved:\n- none',
  )
  expect(await text('get_links', { file_path: 'sub/b.md' })).toBe('Backlinks:\n- a.md\nForward links:\n- (none)')
  for (const name of ['glob', 'grep']) expect(await text(name, { pattern: 'nothing' })).toBe('No matches found.')
})

test.each([
  ['glob', { pattern: '**/*' }],
  ['grep', { pattern: 'salt' }],
  ['grep', { pattern: 'salt', head_limit: 70 }],
])('the pages of %s %j add up to the whole', async (name, input) => {
  const paths = Array.from({ length: 150 }, (_, at) => `${`${'f'.repeat(200)}/`.repeat(4)}${100 + at}.md`)
  const { call } = await agent(Object.fromEntries(paths.map((path) => [path, 'salt'])))
  const pages = []
  for (let offset = '0'; offset; ) {
    const { text, notes } = await call(name, { ...input, offset })
    pages.push(text)
    offset = /offset: (\d+)/.exec(notes)?.[1]
  }
  expect(pages.length).toBeGreaterThan(1)
  expect(pages.join('\n').split('\n')).toEqual(paths)
})

test('the review loop: suggest, see the effects, learn the reason, withdraw', async () => {
  const { call, library, owner, pending, text } = await agent({ [file_path]: DAL }, 'recipes:suggest')
  const edit = () => call('edit', { file_path, old_string: '30%g', new_string: '15%g', note: 'Lighter' })
  expect(await edit()).toMatchObject(failure('`read`'))
  await call('read', { file_path })
  const made = await edit()
  const [{ id }] = await pending()
  expect(made).toMatchObject({ text: expect.stringContaining(id), notes: expect.stringContaining('30 g → 15 g') })
  expect((await call('read', { file_path })).notes).toContain(`- ${id} by Robin (you), line 5`)
  await library.decisions.decide(owner, id, 'reject', { reason: 'We like butter' })

  const changes = [
    { file_path, old_string: '200%g', new_string: '250%g' },
    { file_path: 'new.md', content: 'New' },
  ]
  const set = await call('propose', { title: 'More', changes: JSON.stringify(changes) })
  expect(set.notes).toContain(`${file_path}: lentils 200 g → 250 g`)
  expect((await call('suggestions')).text).toMatch(/: pending.*: pending.*: rejected by .*reason: We like butter$/s)
  for (const { id } of await pending()) {
    expect(set.text).toContain(id)
    await call('withdraw', { id })
  }
  expect(await text(file_path)).toBe(DAL)
  expect((await call('suggestions', { status: 'pending' })).text).toBe('No suggestions found.')
})

test('suggestions come in pages', async () => {
  const { call } = await agent({ 'a.md': '{++x++} '.repeat(60) })
  const next = /status: "(?<status>.+)", cursor: "(?<cursor>.+)"/.exec((await call('suggestions')).notes).groups
  expect((await call('suggestions', { ...next })).text.match(/: pending/g)).toHaveLength(10)
})

test.each([
  ['edit', { file_path, old_string: 'a', new_string: 'b', replace_all: true }, 'There is no replace_all.'],
  [
    'get_links',
    { path: file_path },
    'file_path is missing. There is no argument "path". Call get_links again; it takes file_path,',
  ],
  ['read', { file_path, limit: 'many' }, 'limit: Invalid input: expected number'],
  ['read', { file_path, constructor: 1 }, 'There is no argument "constructor"'],
  ['read', { file_path: '../x.md' }, '..'],
  ['grep', { pattern: 'a', output_mode: 'lines' }, '"content"'],
  ['grep', { pattern: '(?<=a)b' }, 'pattern'],
  ['propose', { title: 'T', changes: [{ file_path }] }, 'changes[0]: Give old_string and new_string'],
  ['recipe_get', {}, 'Give the slug or the id'],
])('%s %j says what to do', async (name, input, advice) => {
  const { call } = await agent({ [file_path]: DAL })
  expect(await call(name, input)).toMatchObject(failure(advice))
})

test('the recipe tools give the same JSON twice, failures too', async () => {
  const { call } = await agent({ [file_path]: DAL })
  const json = async (name, input) => {
    const result = await call(name, input)
    expect([JSON.parse(result.text), result.isError]).toEqual([result.json, result.json.success === false])
    return result.json
  }
  const update = (changes) => json('recipe_update', { slug: 'dal', category: 'mains', content: DAL, ...changes })
  expect(await json('recipe_list', {})).toMatchObject({ recipes: [{ slug: 'dal', path: file_path }] })
  const recipe = await json('recipe_get', { id: '1', servings: '4' })
  expect(recipe).toMatchObject({
    content: DAL,
    receipt: expect.any(String),
    ingredients: [{ quantity: 400 }, { quantity: 60 }],
  })
  expect((await json('shopping_list', { recipes: [{ slug: 'dal', servings: '1' }] })).aisles[0].items).toHaveLength(2)
  expect(await json('recipe_get', { slug: 'none' })).toMatchObject({ error: 'Recipe not found' })
  expect(await update({ category: '../' })).toMatchObject({
    error: 'Invalid category',
    details: { categories: expect.arrayContaining(['soups']) },
  })
  expect(await update({ content: 'Add @{}' })).toMatchObject({
    error: 'Invalid Cooklang content',
    details: { line: 1 },
  })
  expect(await update({ content: DAL.replace('Dal', 'Red Dal') })).toEqual({ success: true, slug: 'red-dal' })
  expect(await json('recipe_create', { content: DAL, category: 'soups' })).toEqual({ success: true, slug: 'dal' })
  expect((await call('move', { file_path: 'soups/dal.cook', new_path: 'dal.cook' })).text).toBe(
    'Moved soups/dal.cook to dal.cook.',
  )
  expect(await json('recipe_delete', { slug: 'dal' })).toEqual({ success: true })
})

test('a recipe too long for one answer loses whole fields, and says where to find them', async () => {
  const { call } = await agent({ [file_path]: DAL + 'Stir.\n'.repeat(100_000) })
  const { text, json } = await call('recipe_get', { slug: 'dal' })
  expect(text.length).toBeLessThanOrEqual(PAGE_CHARS)
  expect(json).toMatchObject({ path: file_path, left_out: ['content'], note: expect.stringContaining('Use read') })
  expect(json).not.toHaveProperty('content')
  expect((await call('edit', { file_path, old_string: '30%g', new_string: '5%g' })).isError).toBe(false)
})

test('the pages of a long shopping list add up to the whole', async () => {
  const spices = (dish) => Array.from({ length: 300 }, (_, at) => `Add @${dish} spice ${at}{1%g}.\n`).join('\n')
  const recipes = ['a', 'b', 'c', 'd'].map((slug) => ({ slug }))
  const { call, library, owner } = await agent(
    Object.fromEntries(recipes.map(({ slug }) => [`${slug}.cook`, spices(slug)])),
  )
  const pages = []
  for (let offset = 0; offset !== undefined; offset = pages.at(-1).next_offset) {
    const { text, json } = await call('shopping_list', { recipes, offset })
    expect(text.length).toBeLessThanOrEqual(PAGE_CHARS)
    pages.push(json)
  }
  const itemsOf = ({ aisles }) => aisles.flatMap(({ items }) => items.map(({ name, amount }) => [name, amount]))
  expect(pages.length).toBeGreaterThan(1)
  expect(pages.flatMap(itemsOf)).toEqual(itemsOf(await library.recipes.shoppingList(owner, recipes)))
  expect(await call('shopping_list', { recipes, offset: 1200 })).toMatchObject(failure('past the 1200 items'))
})

test('recipes and lists come in either system, and say what did not scale', async () => {
  const { call } = await agent({ 'bun.cook': '>> servings: 2\nBake @flour{1%cup} and @yeast{5|7%g} at 400°F.' })
  expect((await call('recipe_get', { slug: 'bun', servings: 4, units: 'metric' })).json).toMatchObject({
    ingredients: [{ amount: '250 g' }, { unscaled: true }],
    steps: [{ text: expect.stringContaining('205°C') }],
    warnings: [expect.stringContaining('could not be scaled')],
  })
  expect((await call('shopping_list', { recipes: [{ slug: 'bun' }], units: 'metric' })).json).toMatchObject({
    aisles: [{ items: [{ amount: '125 g' }, { unscaled: true }] }],
    messages: [expect.stringContaining('cannot be scaled')],
  })
  expect(await call('recipe_get', { slug: 'bun', units: 'imperial' })).toMatchObject(failure('metric'))
})

test('a tool outside the scopes is not listed, and fails naming the scope', async () => {
  const { call, tools, client } = await agent({ [file_path]: DAL }, 'recipes:read')
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([])
  expect(client.getInstructions()).not.toContain('propose')
  for (const name of ['edit', 'propose', 'withdraw']) expect(await call(name)).toMatchObject(failure('recipes:suggest'))
  for (const name of ['move', 'recipe_create', 'recipe_update', 'recipe_delete']) {
    expect(await call(name)).toMatchObject(failure('recipes:write'))
  }
  await expect(call('display_recipe')).rejects.toMatchObject({ code: -32602 })
})

test('a fault of our own goes to the log, not to the agent', async () => {
  const { call, library, logs } = await agent()
  vi.spyOn(library.queries, 'glob').mockRejectedValue(new Error('secret detail'))
  expect((await call('glob', { pattern: '*' })).text).not.toContain('secret')
  expect(logs.at(-1)).toMatchObject({ level: 'error', err: { message: 'secret detail' } })
})

test('documents are paged resources, within the folders', async () => {
  const many = Object.fromEntries(Array.from({ length: 500 }, (_, at) => [`notes/${at}.md`, '']))
  const { client } = await agent({ ...many, 'notes/été 100%?.md': 'Hot', 'hidden.md': 'No' }, 'recipes:read', ['notes'])
  const { resources, nextCursor } = await client.listResources({ cursor: (await client.listResources()).nextCursor })
  expect([resources.length, nextCursor]).toEqual([1, undefined])
  const [{ uri }] = resources
  expect((await client.readResource({ uri })).contents).toEqual([{ uri, mimeType: 'text/markdown', text: 'Hot' }])
  for (const uri of ['stockpot:///hidden.md', 'stockpot:///%', 'other:notes/1.md']) {
    await expect(client.readResource({ uri })).rejects.toMatchObject({ code: -32002 })
  }
  await expect(client.listResources({ cursor: 'wrong' })).rejects.toMatchObject({ code: -32602 })
})
