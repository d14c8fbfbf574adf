import { expect, test } from 'vitest'
import { agent, DAL } from './support/agent.ts'

const failure = (text) => ({ isError: true, text: expect.stringContaining(text) })

async function reader(files, ...rights) {
  const k = await agent(files, ...rights)
  await k.call('read', { file_paths: Object.keys(files) })
  const edit = (file_path, old_string, new_string) => k.call('edit', { file_path, old_string, new_string })
  return { ...k, edit, propose: (...changes) => k.call('propose', { title: 'Set', changes }) }
}

test.each(['Add salt and stir', 'Add miso and stir'])(
  'an edit of %j across my own suggestion names it',
  async (old) => {
    const k = await reader({ 'a.md': 'Add salt and stir.' })
    await k.edit('a.md', 'salt', 'miso')
    const [{ id }] = await k.pending()
    const answer = await k.edit('a.md', old, 'Serve')
    expect(answer).toMatchObject(failure(id))
    expect(answer.text).not.toContain('not found')
  },
)

test('an edit of an empty note points to content', async () => {
  const k = await reader({ 'a.md': '' })
  for (const old of ['', 'x']) expect(await k.edit('a.md', old, 'Text')).toMatchObject(failure('content'))
})

test('propose names every unread file, in a form that read takes', async () => {
  const k = await agent({ 'a.md': 'a', 'b.md': 'b', 'c.md': 'c', 'd.md': 'd' })
  await k.call('read', { file_path: 'b.md' })
  const changes = [
    { file_path: 'a.md', append: 'x' },
    { file_path: 'b.md', delete: true },
    { file_path: 'c.md', content: 'x' },
    { file_path: 'd.md', move_to: 'e.md' },
  ]
  const [, list] = /file_paths: (.*)/.exec((await k.call('propose', { title: 'T', changes })).text)
  expect(JSON.parse(list)).toEqual(['a.md', 'c.md', 'd.md'])
  await k.call('read', { file_paths: list })
  expect(await k.call('propose', { title: 'T', changes })).toMatchObject({ isError: false })
})

test.each([
  ['Nan’s 100%_pie.md', "nan's 100%_pie.md"],
  ["Nan's pie.md", 'Nan’s pie.md'],
  ['Photos/8.15\u202fPM.md', 'Photos/8.15 PM.md'],
])('%s is found as %s', async (path, file_path) => {
  const k = await agent({ [path]: 'salt\n' })
  expect((await k.call('read', { file_paths: [file_path] })).text).toContain(`==> ${path} <==`)
  expect((await k.call('edit', { file_path, old_string: 'salt', new_string: 'miso' })).text).toContain(path)
  expect(
    (await k.call('propose', { title: 'T', changes: [{ file_path, content: '{--salt--}{++miso++}\nMore\n' }] })).text,
  ).toContain(path)
  expect((await k.call('grep', { pattern: 'More', path: file_path })).text).toBe(path)
  expect((await k.library.documents.list(k.owner)).documents).toHaveLength(1)
})

test('near paths are offered when there are two, and never found outside the folders', async () => {
  const k = await agent({ 'in/a’s.md': '', 'in/a‘s.md': '', 'Nan’s/b.md': '' }, 'recipes:read', ['in', "Nan's"])
  expect((await k.call('read', { file_path: "in/a's.md" })).text).toMatch(
    /in\/a‘s.md.*in\/a’s.md|in\/a’s.md.*in\/a‘s.md/,
  )
  expect(await k.call('read', { file_path: "Nan's/b.md" })).toMatchObject(failure('was not found'))
})

test('recipe_list refuses an unknown category, and takes singular and plural alike', async () => {
  const k = await agent({
    'mains/a.cook': 'Beat @egg{1} and @berry{1}.',
    'mains/b.cook': 'Beat @eggs{2} and @berries{2}.',
    'mains/dal.cook': DAL,
  })
  expect((await k.call('recipe_list', { category: 'main' })).json).toMatchObject({
    error: 'Invalid category',
    details: { categories: expect.arrayContaining(['mains']) },
  })
  expect((await k.call('recipe_list', { category: 'soups' })).json.recipes).toEqual([])
  for (const filter of ['ingredient', 'query'])
    for (const word of ['egg', 'eggs', 'berry', 'berries'])
      expect((await k.call('recipe_list', { [filter]: word })).json.recipes.map(({ slug }) => slug)).toEqual(['a', 'b'])
})

const NOTE = '---\ntitle: Pie\ntags: [a, b]\n---\nBody.\n'

test.each([
  ['a.md', NOTE, 'Pie', 'Pie: the best', 'invalid front matter'],
  ['a.md', NOTE, 'b]', 'b', 'invalid front matter'],
  ['a.md', NOTE, 'tags', 'title', 'unique'],
  ['a.md', NOTE, '---\nBody', 'Body', 'no longer read'],
  ['a.md', NOTE, '---\ntitle', '# Pie\n---\ntitle', 'no longer read'],
  ['a.canvas', '{"nodes":[],"edges":[]}', '[],', '[]', 'invalid JSON'],
])('%s %j: %j → %j is refused', async (file_path, text, old_string, new_string, cause) => {
  const k = await reader({ [file_path]: text })
  expect(await k.edit(file_path, old_string, new_string)).toMatchObject(failure(cause))
  expect(await k.propose({ file_path, content: text.replace(old_string, new_string) })).toMatchObject(failure(cause))
  expect(await k.text(file_path)).toBe(text)
})

test.each([
  [NOTE, 'Pie', '"Pie: the best"'],
  [NOTE, '---\ntitle: Pie\ntags: [a, b]\n---\n', ''],
  ['---\ntitle: a: b\n---\nBody.\n', 'title', 'name'],
  ['Body.\n', 'Body.', '---\ndate: {{date}}\n---\nBody.'],
])('in %j, %j → %j breaks no front matter', async (text, old, fresh) => {
  const k = await reader({ 'a.md': text })
  expect(await k.edit('a.md', old, fresh)).toMatchObject({ isError: false })
})

test('a dead link is named, unless the same set makes its file', async () => {
  const k = await reader({ 'a.md': 'One [[old]].\n', 'b.md': 'Two.\n', 'c.md': 'See [[b]].\n' })
  const { notes } = await k.edit('a.md', 'One', 'One [[b]] [[nowhere]]')
  expect(notes.split('\n').slice(1)).toEqual(['- a.md links to "nowhere"'])
  expect(
    (await k.propose({ file_path: 'a.md', append: '[[new]]' }, { file_path: 'new.md', content: 'New' })).notes,
  ).toBe('')
  expect((await k.propose({ file_path: 'b.md', delete: true })).notes).toContain('c.md links to "b.md"')
})

test('a change asks for one thing, and its empty fields for nothing', async () => {
  const k = await reader({ 'a.md': 'a\n' })
  const blank = {
    file_path: 'a.md',
    old_string: '',
    new_string: '',
    content: '',
    append: '',
    move_to: '',
    all: false,
    delete: false,
  }
  expect(await k.propose({ file_path: 'a.md', content: 'b', move_to: 'b.md' })).toMatchObject(
    failure('list two changes'),
  )
  expect(await k.propose(blank)).toMatchObject({ isError: true })
  expect(await k.propose({ file_path: 'none.md', append: 'b' })).toMatchObject(failure('give content'))
  await k.propose({ ...blank, append: 'b' })
  expect(await k.text('a.md', 'accepted')).toBe('a\nb\n')
})

test('withdraw takes a whole change set, twice too, and only my own', async () => {
  const k = await reader({ 'a.md': 'a\n', 'b.md': 'b\n' })
  await k.propose(
    { file_path: 'a.md', append: 'x' },
    { file_path: 'b.md', delete: true },
    { file_path: 'c.md', content: 'c' },
  )
  const [{ change_set: id }] = await k.pending()
  await expect(k.library.decisions.withdrawChangeSet(k.agent.principal, id)).rejects.toMatchObject({
    code: 'forbidden',
  })
  for (const _ of [1, 2]) expect((await k.call('withdraw', { id })).text).toBe(`Change set ${id} is withdrawn.`)
  expect([await k.pending(), await k.text('a.md'), await k.text('b.md')]).toEqual([[], 'a\n', 'b\n'])
})

test('long front matter is checked too, and past the limit it may not be changed', async () => {
  const note = (entries) => `---\n${Array.from({ length: entries }, (_, n) => `key${n}: value\n`).join('')}---\nBody.\n`
  const k = await reader({ 'a.md': note(1500) })
  expect(await k.edit('a.md', 'key700: value', 'key700: a: b')).toMatchObject(failure('invalid front matter'))
  expect(await k.edit('a.md', 'key700:', 'key7:')).toMatchObject(failure('unique'))
  expect(await k.edit('a.md', 'key700: value', `key700: ${'['.repeat(9000)}`)).toMatchObject(failure('levels deep'))
  expect(await k.edit('a.md', 'key700: value', 'key700: other')).toMatchObject({ isError: false })

  const huge = await reader({ 'a.md': note(15_000) })
  expect(await huge.edit('a.md', 'key700: value', 'key700: other')).toMatchObject(failure('too long to check'))
  expect(await huge.edit('a.md', 'Body', 'Text')).toMatchObject({ isError: false })
})

test('where several of my suggestions have one old side, the advice is one that works', async () => {
  const k = await reader({ 'a.md': 'Add salt, and more salt.' })
  const every = (new_string) => k.propose({ file_path: 'a.md', old_string: 'salt', new_string, all: true })
  await every('miso')
  expect(await k.edit('a.md', 'Add salt', 'Add soy')).toMatchObject(failure('all: true'))
  await every('soy')
  expect(await k.pending()).toMatchObject([{ new: 'soy' }, { new: 'soy' }])
})

test('a whole text that differs in nothing is refused alone, and left out beside other changes', async () => {
  const k = await reader({ 'a.md': 'Same.\n' })
  const same = { file_path: 'a.md', content: 'Same.\n' }
  expect(await k.propose(same)).toMatchObject(failure('already says this'))
  await k.propose(same, { file_path: 'a.md', move_to: 'b.md' })
  expect(await k.pending()).toMatchObject([{ kind: 'file_move' }])
})

test.each(['Kyoto', 'kyoto.md', '[[Kyoto#Trips|there]]', 'Trips/Kyoto.md'])(
  'for the path %s, the visible files of that name are offered',
  async (file_path) => {
    const k = await agent({ 'open/Kyoto.md': 'K', 'secret/Kyoto.md': 'S' }, 'recipes:suggest', ['open'])
    const offer = failure('was not found. Did you mean "open/Kyoto.md"?')
    expect(await k.call('read', { file_path })).toMatchObject(offer)
    expect(await k.call('read', { file_paths: [file_path] })).toMatchObject(offer)
    expect(await k.call('propose', { title: 'T', changes: [{ file_path, append: 'A' }] })).toMatchObject(offer)
  },
)

test("a recipe's title or path leads to its slug, within the agent's folders", async () => {
  const files = { 'open/lentils.cook': DAL.replace('Dal', 'Red Dal'), 'secret/stew.cook': 'Stew.' }
  const { call } = await agent(files, 'recipes:read', ['open'])
  const advice = async (slug) => (await call('recipe_get', { slug })).json.details.message
  for (const slug of ['Red Dal', 'open/lentils.cook']) expect(await advice(slug)).toContain('Did you mean "red-dal"?')
  expect(await advice('secret/stew.cook')).toContain('List the recipes')
})

test('an empty list or path beside a full one asks for nothing, and a plan is offered by its name', async () => {
  const { call } = await agent({ 'dal.cook': DAL, 'plans/Week.menu': '@./dal{}\n' })
  for (const input of [
    { recipes: [], menu: 'plans/Week.menu' },
    { recipes: [{ slug: 'dal' }], menu: '' },
  ])
    expect((await call('shopping_list', input)).text).toContain('200 g')
  expect(await call('shopping_list', { recipes: [] })).toMatchObject(failure('recipes is empty'))
  expect(await call('shopping_list', { menu: 'Week' })).toMatchObject(failure('plans/Week.menu'))
  expect((await call('recipe_list', { have: [] })).json).toEqual((await call('recipe_list')).json)
})

test("a recipe's front matter may be removed, but not left open or displaced", async () => {
  const k = await reader({ 'dal.cook': DAL })
  expect(await k.edit('dal.cook', '2\n---', '2')).toMatchObject(failure('no longer read as such'))
  expect(await k.edit('dal.cook', '---\ntitle', 'Soak.\n---\ntitle')).toMatchObject(failure('no longer read as such'))
  expect(await k.edit('dal.cook', '---\ntitle: Dal\nservings: 2\n---', '>> title: Dal')).toMatchObject({
    isError: false,
  })
})
