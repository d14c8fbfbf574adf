// Every address here is that of a site which the test starts on loopback.
import { expect, test } from 'vitest'
import { gzip, jpeg, paprikaRecipe, webp } from '../../cooklang/test/support/exports.ts'
import { recipePage, redirectTo, site as website } from '../../library/test/support/site.ts'
import { site } from './support/site.ts'

const outcomes = ({ json }) => json.files.map(({ outcome, path }) => `${outcome} ${path}`)

test('a link becomes a recipe with its picture, once however often it is shared', async () => {
  const web = await website({
    '/s': redirectTo('/soup?utm_source=x'),
    '/soup?utm_source=x': recipePage(),
    '/soup': recipePage(),
    '/soup.jpg': jpeg,
  })
  const { owner } = await site()
  const first = await owner.post('/api/import/url', { url: `${web.url}/s`, folder: 'soups' })
  expect([outcomes(first), first.json.problems]).toEqual([
    ['created soups/leek-soup.cook', 'created soups/leek-soup.jpg'],
    [],
  ])
  expect((await owner.get(`/api/recipes/${first.json.files[0].id}?servings=4`)).json).toMatchObject({
    image: '/api/files/soups/leek-soup.jpg',
    metadata: { source: `${web.url}/soup` },
    ingredients: [{ quantity: 4 }, { quantity: 600 }],
  })
  const again = await owner.post('/api/import/url', { url: `${web.url}/soup#top`, folder: 'soups' })
  expect(outcomes(again)).toEqual(['unchanged soups/leek-soup.cook'])
  expect(web.seen.requests.filter(({ path }) => path === '/soup.jpg')).toHaveLength(1)
})

test('neither a link, a redirect nor a picture reaches a server that is not allowed', async () => {
  const closed = await website({ '/': recipePage(), '/a.jpg': jpeg }, { allowed: false })
  const web = await website({ '/away': redirectTo(closed.url), '/soup': recipePage({ image: `${closed.url}/a.jpg` }) })
  const { owner } = await site()
  for (const url of [closed.url, `${web.url}/away`])
    expect((await owner.post('/api/import/url', { url })).status).toBe(400)
  const answer = await owner.post('/api/import/url', { url: `${web.url}/soup` })
  expect(outcomes(answer)).toEqual(['created leek-soup.cook'])
  expect(answer.json.problems).toMatchObject([
    { message: expect.stringContaining('picture could not be fetched'), warning: true },
  ])
  expect(closed.seen.connections).toBe(0)
})

test('every failure says what it was, and nothing is fetched for someone who may not store it', async () => {
  const web = await website({ '/blank': '<p>Hello', '/cut': (response) => response.destroy() })
  const { owner, member } = await site()
  expect((await (await member('recipes:suggest')).post('/api/import/url', { url: web.url })).status).toBe(403)
  expect((await (await member('recipes:write', ['mains'])).post('/api/import/url', { url: web.url })).status).toBe(403)
  expect(web.seen.connections).toBe(0)
  const from = (path) => owner.post('/api/import/url', { url: web.url + path })
  expect((await from('/blank')).json).toMatchObject({
    files: [],
    problems: [{ message: expect.stringContaining('no recipe') }],
  })
  expect(await from('/gone')).toMatchObject({ status: 400, text: expect.stringContaining('no such page') })
  expect(await from('/cut')).toMatchObject({ status: 400, text: expect.stringContaining('could not be reached') })
  const saved = await owner.post('/api/import?name=blank.html', '<p>Hello')
  expect([outcomes(saved), saved.json.problems.length]).toEqual([['created blank.html'], 1])
})

test("Paprika's linked picture takes the thumbnail's place, unless it is gone", async () => {
  const web = await website({ '/full': webp, '/text': 'no picture' })
  const { owner } = await site()
  const from = (name, path) =>
    owner.post('/api/import?name=a.paprikarecipe', gzip({ ...paprikaRecipe, name, image_url: web.url + path }))
  expect(outcomes(await from('A', '/full'))).toEqual(['created a.cook', 'created a.webp'])
  const gone = await from('B', '/text')
  expect(outcomes(gone)).toEqual(['created b.cook', 'created b.jpg'])
  expect(gone.json.problems).toMatchObject([{ message: expect.stringContaining('only a thumbnail') }])
})

test('a text becomes a recipe, and its doubtful lines are problems until someone says what they are', async () => {
  const { owner } = await site()
  const text = 'Rice\nIngredients\n200 g rice\nMethod\nBoil the rice.\n1 tsp salt'
  expect((await owner.post('/api/import/text', { text })).json.problems).toMatchObject([
    { message: expect.stringContaining('1 tsp salt') },
  ])
  const answer = await owner.post('/api/import/text', { text, folder: 'sides', roles: { 6: 'ingredient' } })
  expect([outcomes(answer), answer.json.problems]).toEqual([['created sides/rice.cook'], []])
  expect((await owner.get(`/api/recipes/${answer.json.files[0].id}`)).json.ingredients).toHaveLength(2)
  expect((await owner.post('/api/import/text', { text: 'Hello' })).status).toBe(400)
})
