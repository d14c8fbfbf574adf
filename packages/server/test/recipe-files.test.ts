import sharp from 'sharp'
import { expect, test } from 'vitest'
import { DOT } from './support/doors.ts'
import { site } from './support/site.ts'

async function kitchen(files) {
  const server = await site(files)
  const [id] = Object.values(server.ids)
  return { ...server, id, recipe: async (which = id) => (await server.owner.get(`/api/recipes/${which}`)).json }
}

test('a stored photo has a small, upright copy without its metadata', async () => {
  const create = { width: 2000, height: 1000, channels: 3, background: '#c60' }
  const photo = await sharp({ create }).withMetadata({ orientation: 6 }).jpeg().toBuffer()
  const { owner } = await site({ 'Dal.jpg': photo })
  const { bytes, headers } = await owner.get('/api/files/Dal.jpg?size=small')
  const { width, height, exif } = await sharp(bytes).metadata()
  expect([width, height, exif]).toEqual([320, 640, undefined])
  expect((await owner.get('/api/files/Dal.jpg?size=small', { 'if-none-match': headers.etag })).status).toBe(304)
})

test('what is no picture never replaces one', async () => {
  const { owner, id, recipe } = await kitchen({ 'Dal.cook': 'Stir.', 'Dal.png': DOT })
  for (const bytes of [Buffer.from('text'), Buffer.from('\xff\xd8\xff and text', 'latin1')])
    expect((await owner.put(`/api/recipes/${id}/picture`, bytes)).status).toBe(400)
  expect((await recipe()).image).toBe('/api/files/Dal.png')
  for (const _twice of [1, 2]) expect((await owner.put(`/api/recipes/${id}/picture`, DOT)).status).toBe(200)
  expect((await recipe()).image).toBe('/api/files/Dal.gif')
})

test.each(['accept', 'reject'])('a suggested picture waits for the decision to %s it', async (decision) => {
  const { owner, member, id, recipe } = await kitchen({ 'Dal.cook': '>> image: none\n\nStir.', 'Dal.png': DOT })
  const guest = await member('recipes:suggest')
  const { name } = (await guest.put(`/api/recipes/${id}/suggested-picture`, DOT)).json
  await guest.post('/api/suggestions', { document_id: id, old: 'none', new: name })
  expect((await owner.put(`/api/recipes/${id}/suggested-picture`, DOT)).status).toBe(409)
  expect((await recipe()).image).toBe('/api/files/Dal.png')
  await owner.post(`/api/suggestions/${(await owner.get('/api/suggestions')).json.suggestions[0].id}/${decision}`)
  expect((await recipe()).image).toBe(`/api/files/${decision === 'accept' ? name : 'Dal.png'}`)
  expect((await owner.get(`/api/recipes/${id}/suggested-picture`)).status).toBe(404)
  await owner.patch(`/api/documents/${id}`, { path: 'mains/Dal.cook' })
  expect((await recipe()).image).toBe(`/api/files/mains/${decision === 'accept' ? name : 'Dal.png'}`)
})

test('renaming a recipe gives it the title', async () => {
  const { owner, id, recipe } = await kitchen({ 'soup.cook': "---\ntitle: Grandma's Soup\nservings: 4\n---\nStir." })
  await owner.patch(`/api/documents/${id}`, { path: 'Sunday Soup.cook', title: 'Sunday: Soup' })
  expect(await recipe()).toMatchObject({ title: 'Sunday: Soup', slug: 'sunday-soup', servings: 4 })
})

test('a restored recipe has its picture and references, whatever was renamed meanwhile', async () => {
  const { owner, id, ids, recipe, text } = await kitchen({
    'mains/Dal.cook': 'Add @./sauces/Tarka{}.',
    'mains/Dal.gif': DOT,
    'mains/Rice.cook': 'Boil.',
    'sauces/Tarka.cook': 'Fry.',
    'Feast.cook': 'Serve @./mains/Dal{}.',
  })
  await owner.delete(`/api/documents/${id}`)
  const other = (await owner.post('/api/documents', { path: 'mains/Dal.cook', text: 'Other.' })).json.id
  expect((await recipe(other)).image).toBe(null)
  await owner.delete(`/api/documents/${other}`)
  await owner.patch(`/api/documents/${ids['sauces/Tarka.cook']}`, { path: 'sauces/Tadka.cook' })
  await owner.post('/api/folders/move', { from: 'mains', to: 'dinners' })
  await owner.post(`/api/trash/${id}/restore`)
  expect(await recipe()).toMatchObject({ image: '/api/files/dinners/Dal.gif', content: 'Add @./sauces/Tadka{}.' })
  expect(await text('Feast.cook')).toBe('Serve @./dinners/Dal{}.')

  await owner.delete(`/api/documents/${id}`)
  await owner.post(`/api/trash/${other}/restore`)
  await owner.post(`/api/trash/${id}/restore`, { path: 'dinners/Old dal.cook' })
  expect([(await recipe()).image, (await recipe(other)).image]).toEqual(['/api/files/dinners/Old%20dal.gif', null])
})

test('a category holds its subfolders', async () => {
  const { owner } = await site({ 'desserts/cakes/Sponge.cook': 'Bake.', 'desserts2/Sponge.cook': 'Bake.' })
  const { recipes } = (await owner.get('/api/recipes?category=Desserts&query=sponge')).json
  expect(recipes.map(({ path }) => path)).toEqual(['desserts/cakes/Sponge.cook'])
})

test('a restored recipe finds one that was renamed and then trashed too', async () => {
  const { owner, id, ids, recipe } = await kitchen({ 'Dal.cook': 'Add @./Tarka{}.', 'Tarka.cook': 'Fry.' })
  const used = ids['Tarka.cook']
  await owner.delete(`/api/documents/${id}`)
  await owner.patch(`/api/documents/${used}`, { path: 'Tadka.cook' })
  await owner.delete(`/api/documents/${used}`)
  for (const which of [id, used]) await owner.post(`/api/trash/${which}/restore`)
  expect((await recipe()).content).toBe('Add @./Tadka{}.')
})

test.each(['<h1>Not found</h1>', ''])('%j under a picture’s name does not outrank a picture', async (text) => {
  const pictures = { 'Dal.jpg': text, 'Dal.png': DOT, 'Dal.1.jpg': text, 'Dal.1.png': DOT }
  const { recipe } = await kitchen({ 'Dal.cook': 'Stir.', ...pictures })
  expect(await recipe()).toMatchObject({ image: '/api/files/Dal.png', steps: [{ image: '/api/files/Dal.1.png' }] })
})

test('references that followed a namesake come back to a restored recipe, and those written for it stay', async () => {
  const twice = 'Warm @./Dal{}, and serve @./Dal{}.'
  const files = { 'Dal.cook': 'Stir.', 'Feast.cook': twice, 'Lunch.md': '[[Dal]]', 'Both.md': '[[Dal]]' }
  const { owner, id, text } = await kitchen(files)
  await owner.delete(`/api/documents/${id}`)
  const other = (await owner.post('/api/documents', { path: 'Dal.cook', text: 'Other.' })).json.id
  await owner.patch(`/api/documents/${other}`, { path: 'Rasam.cook' })
  expect(await text('Lunch.md')).toBe('[[Rasam]]')
  await owner.post('/api/documents', { path: 'New.md', text: '[[Rasam]]' })
  for (const [path, added] of [
    ['Lunch.md', ' at noon'],
    ['Both.md', ' or [[Rasam]]'],
  ]) {
    const [document] = (await owner.get(`/api/documents?path=${path}`)).json.documents
    const made = await owner.post('/api/suggestions', { document_id: document.id, old: ']]', new: `]]${added}` })
    await owner.post(`/api/suggestions/${made.json.id}/accept`)
  }
  await owner.post(`/api/trash/${id}/restore`)
  expect(await Promise.all(['Feast.cook', 'Lunch.md', 'New.md', 'Both.md'].map((path) => text(path)))).toEqual([
    twice,
    '[[Dal]] at noon',
    '[[Rasam]]',
    '[[Rasam]] or [[Rasam]]',
  ])
})
