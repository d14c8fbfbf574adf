import { gunzipSync } from 'node:zlib'
import { expect, test, vi } from 'vitest'
import { site } from './support/site.ts'

test('a document is made, read, opened, moved, trashed and restored', async () => {
  const { owner, open } = await site()
  const made = await owner.post('/api/documents', { path: 'mains/dal.cook', text: 'Add @salt.' })
  expect(made).toMatchObject({ status: 201, json: { path: 'mains/dal.cook', text: 'Add @salt.', pending: 0 } })
  const { id } = made.json
  expect((await owner.post('/api/documents', { path: 'Mains/DAL.cook', text: '' })).status).toBe(409)
  await open('mains/dal.cook').synced()
  expect((await owner.get('/api/files/mains/dal.cook', { 'accept-encoding': 'gzip' })).text).toBe('Add @salt.')
  expect((await owner.patch(`/api/documents/${id}`, { path: 'soups/dal.cook' })).json.path).toBe('soups/dal.cook')
  expect((await owner.delete(`/api/documents/${id}`)).json).toEqual({ id })
  expect((await owner.get(`/api/documents/${id}`)).status).toBe(404)
  expect((await owner.get('/api/trash')).json.entries).toMatchObject([{ id, deleted_by: 'Owner' }])
  expect((await owner.post(`/api/trash/${id}/restore`)).json).toMatchObject({ id, path: 'soups/dal.cook' })
})

const dal = '---\ntitle: Dal\nservings: 2\n---\nSimmer @lentils{200%g} with @salt{1%tsp}.\n'

test('a suggestion is made, seen with its effect, and decided once', async () => {
  const { owner, member, ids, text } = await site({ 'mains/dal.cook': dal })
  const cook = await member('recipes:suggest')
  const made = await cook.post('/api/suggestions', { document_id: ids['mains/dal.cook'], old: '200', new: '250' })
  expect(made.status).toBe(201)
  const { id } = made.json
  expect((await owner.get('/api/suggestions?path=MAINS/dal.cook')).json.suggestions).toMatchObject([
    { id, author: 'Member', old: '200', new: '250', effects: [{ text: 'lentils 200 g → 250 g' }] },
  ])
  const views = { stored: '{--200--}{++250++}', base: '200', accepted: '250', authored: '200' }
  for (const [view, amount] of Object.entries(views)) {
    const { json } = await owner.get(`/api/documents/${ids['mains/dal.cook']}?view=${view}`)
    expect(json.text).toBe(dal.replace('200', amount))
  }
  const accept = (body = undefined) => owner.post(`/api/suggestions/${id}/accept`, body)
  expect((await accept({ seen: { old: '200', new: '300' } })).status).toBe(409)
  expect((await accept()).json.status).toBe('accepted')
  expect((await accept({ reason: null, seen: null })).status).toBe(200)
  expect((await owner.post(`/api/suggestions/${id}/reject`)).status).toBe(409)
  expect(await text('mains/dal.cook')).toBe(dal.replace('200', '250'))
  expect((await owner.get('/api/suggestions?status=accepted')).json.suggestions).toMatchObject([{ id }])
})

test('suggestions are decided in bulk, as a change set, or withdrawn', async () => {
  const { owner, library, ids, text } = await site({ 'a.md': 'one two three' })
  const suggest = async (old) =>
    (await owner.post('/api/suggestions', { document_id: ids['a.md'], old, new: old.toUpperCase() })).json.id
  const [one, two] = [await suggest('one'), await suggest('two')]
  expect((await owner.post(`/api/suggestions/${two}/withdraw`)).json.status).toBe('withdrawn')
  const bulk = await owner.post('/api/suggestions/accept', { suggestions: [{ id: one }, { id: two }] })
  expect(bulk.json).toMatchObject({ decided: [one], skipped: [{ id: two }] })
  const reader = { principal: await library.credentials.owner(), session: 'one' }
  const set = await library.suggestions.propose(reader, { title: 'More', changes: [{ path: 'b.md', content: 'four' }] })
  expect((await owner.get(`/api/change-sets/${set.id}`)).json.title).toBe('More')
  expect((await owner.post(`/api/change-sets/${set.id}/accept`)).status).toBe(200)
  expect([await text('a.md'), await text('b.md')]).toEqual(['ONE two three', 'four'])
})

test('recipes are listed, scaled, shopped for and searched', async () => {
  const { owner, ids } = await site({ 'mains/dal.cook': dal, 'plan.md': 'Cook [[dal]].' })
  const id = ids['mains/dal.cook']
  expect((await owner.get('/api/recipes?ingredient=lentils&tag=')).json.recipes).toMatchObject([{ id, slug: 'dal' }])
  expect((await owner.get(`/api/recipes/${id}?servings=3`)).json.ingredients[0]).toMatchObject({ quantity: 300 })
  expect((await owner.get(`/api/recipes/${id}?servings=0`)).status).toBe(400)
  expect((await owner.post('/api/shopping-list', { recipes: [{ slug: 'dal', servings: 4 }] })).text).toContain('400')
  expect((await owner.get('/api/search?query=lent')).json.hits).toMatchObject([{ id }])
  expect((await owner.get(`/api/documents/${id}/links`)).json.backlinks).toEqual(['plan.md'])
  expect((await owner.put('/api/categories', { custom: ['jams'] })).json).toEqual({
    categories: ['jams', 'mains', 'uncategorized'],
    custom: ['jams'],
  })
})

test('a move mends links unless it is told not to', async () => {
  const { owner, ids, text } = await site({ 'a/dal.md': '', 'plan.md': '[x](a/dal.md)' })
  expect((await owner.post('/api/folders/move', { from: 'a', to: 'b' })).json).toEqual({ moved: 1 })
  expect(await text('plan.md')).toBe('[x](b/dal.md)')
  await owner.patch(`/api/documents/${ids['a/dal.md']}`, { path: 'c/soup.md', rewrite_links: false })
  expect(await text('plan.md')).toBe('[x](b/dal.md)')
})

test('an earlier version is read and restored', async () => {
  const { owner, ids, open } = await site({ 'a.md': 'one' })
  const cook = await open('a.md').synced()
  await cook.append(' two')
  const route = `/api/documents/${ids['a.md']}/versions`
  const first = (await owner.get(route)).json.versions.at(-1).revision
  expect((await owner.get(`${route}/${first}`)).json.text).toBe('one')
  await owner.post(`${route}/${first}/restore`)
  await cook.sees('one')
})

test('a path that names nothing gives an empty list', async () => {
  const { owner } = await site({ 'a.md': '{++x++}' })
  expect((await owner.get('/api/documents?path=b.md')).json).toEqual({ documents: [] })
  expect((await owner.get('/api/suggestions?path=b.md')).json).toEqual({ suggestions: [] })
})

test.each(['documents', 'tokens'])('the %s come a page at a time', async (list) => {
  const { owner, member } = await site({ 'a.md': '', 'b.md': '', 'c.md': '' })
  for (const _ of 'abc') await member('recipes:read')
  const first = (await owner.get(`/api/${list}?limit=2`)).json
  const second = (await owner.get(`/api/${list}?limit=2&cursor=${first.next_cursor}`)).json
  expect(first[list]).toHaveLength(2)
  expect(second).not.toHaveProperty('next_cursor')
  expect([...first[list], ...second[list]]).toEqual((await owner.get(`/api/${list}`)).json[list])
})

test('a long poll answers when something changes, but not to a token revoked meanwhile', async () => {
  const { owner, member, library } = await site()
  const reader = await member('recipes:read')
  const route = `/api/changes?wait=30&cursor=${(await owner.get('/api/changes')).json.cursor}`
  const asked = vi.spyOn(library.feed, 'changes')
  const polls = [owner.get(route), reader.get(route)]
  await expect.poll(() => asked.mock.calls.length).toBe(2)
  await owner.delete(`/api/tokens/${reader.id}`)
  await owner.post('/api/documents', { path: 'a.md', text: 'new' })
  expect((await polls[0]).json.changes).toMatchObject([{ path: 'a.md' }])
  expect((await polls[1]).status).toBe(401)
})

test.each([
  ['POST', '/api/documents', '{"path":', 400, 'not JSON'],
  ['POST', '/api/documents', Buffer.from('{"path":"caf\xe9.md"}', 'latin1'), 400, 'UTF-8'],
  ['POST', '/api/documents', 'null', 400, 'expected object'],
  ['POST', '/api/documents', { path: 7 }, 400, '"path"'],
  ['POST', '/api/documents', { path: '../a.md' }, 400, '".."'],
  ['POST', '/api/tokens', { name: 'A', scopes: ['root'] }, 400, '"root" is not a scope'],
  ['GET', '/api/documents?limit=many', undefined, 400, '"limit"'],
  ['GET', '/api/documents?cursor=x', undefined, 400, 'not a cursor'],
  ['GET', '/api/documents/1?view=raw', undefined, 400, '"view"'],
  ['GET', '/api/documents/one', undefined, 404, '"one"'],
  ['GET', '/api/documents/999999999999999', undefined, 404, 'not found'],
  ['GET', '/api/files/100%', undefined, 400, '%25'],
  ['GET', '/api/files/a%0Ab.md', undefined, 400, 'control character'],
  ['POST', '/api/suggestions/a%00b/accept', undefined, 404, 'not found'],
  ['GET', '/api/nothing', undefined, 404, 'no route'],
  ['PUT', '/api/documents', undefined, 404, 'no route PUT'],
  ['GET', '/.well-known/nothing', undefined, 404, 'no route'],
])('%s %s with %j is refused with %i', async (method, path, body, status, words) => {
  const { owner, logs } = await site()
  const answer = await owner.by(method)(path, body, { accept: 'text/html' })
  expect(answer).toMatchObject({ status, json: { error: { message: expect.stringContaining(words) } } })
  expect(logs.filter(({ level }) => level === 'error')).toEqual([])
})

test('an unknown error is logged, and the client learns nothing of it', async () => {
  const { owner, stranger, library, logs } = await site()
  expect((await stranger.get('/healthz')).status).toBe(200)
  vi.spyOn(library.documents, 'list').mockRejectedValue(new Error('/home/cook/secret'))
  vi.spyOn(library.operations, 'checkHealth').mockRejectedValue(new Error('/home/cook/secret'))
  const answers = [await owner.get('/api/documents'), await stranger.get('/healthz')]
  expect(answers.map(({ status }) => status)).toEqual([500, 503])
  for (const { text } of answers) expect(text).not.toContain('cook')
  expect(logs).toContainEqual(expect.objectContaining({ level: 'error', path: '/api/documents' }))
})

test('a long answer is compressed for a client that takes it', async () => {
  const { owner, ids } = await site({ 'a.md': 'word '.repeat(1000) })
  const get = (encoding) => owner.get(`/api/documents/${ids['a.md']}`, { 'accept-encoding': encoding })
  const plain = await get('gzip;q=0')
  expect(plain.json.text).toHaveLength(5000)
  expect(gunzipSync((await get('br, gzip')).bytes)).toEqual(plain.bytes)
})
