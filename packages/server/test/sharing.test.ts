import { defaultLimits } from '@stockpot/core'
import { expect, test } from 'vitest'
import { convertPage } from '../../cooklang/src/index.ts'
import { endEveryCredential } from '../../library/src/access/makers.ts'
import { DOT } from './support/doors.ts'
import { site } from './support/site.ts'

const DAL = `---
title: Dal </script><b>
servings: 2
time: 30 minutes
alarm code: hidden
source: https://example.org/dal
---

Simmer @lentils{200%g} with @./sauces/Tarka{} for ~{20%minutes}. -- hidden

Serve {--hot--}{++hidden++}.{>>hidden<<} [- hidden -]
`

async function shared(files = {}) {
  const server = await site({ 'mains/Dal.cook': DAL, 'mains/sauces/Tarka.cook': 'Fry @hidden{}.', ...files })
  const id = server.ids['mains/Dal.cook']
  const share = async (by = server.owner) => new URL((await by.post(`/api/recipes/${id}/share`)).json.url).pathname
  const status = async (link) => (await server.stranger.get(link)).status
  return { ...server, id, share, status }
}

test('a link shows the base view and its pictures alone, and another app can import it', async () => {
  const { share, stranger, status, owner, url } = await shared({ 'mains/Dal.gif': DOT, 'mains/Dal.2.gif': DOT })
  const link = await share()
  expect(await share()).toBe(link)
  const { text, headers } = await stranger.get(link)
  expect(text).not.toMatch(/hidden|mains|sauces|<b>"|<\/script><b>/)
  expect(text).toContain('<a href="https://example.org/dal"')
  expect(headers['cache-control']).toBe('no-store')
  expect(headers['referrer-policy']).toBe('no-referrer')
  expect(JSON.parse(/ld\+json">(.*)<\/script>/.exec(text)[1])).toMatchObject({
    name: 'Dal </script><b>',
    image: `${url}${link}/0.jpg`,
    totalTime: 'PT30M',
    recipeIngredient: ['200 g lentils', 'Tarka'],
    recipeInstructions: [{}, { text: 'Serve hot.', image: `${url}${link}/2.jpg` }],
  })
  expect(JSON.stringify(await convertPage({ url: url + link, bytes: Buffer.from(text) }, defaultLimits))).toContain(
    '@lentils{200%g}',
  )
  expect(await Promise.all(['0.jpg', '1.jpg', '2.jpg', 'Dal.gif'].map((name) => status(`${link}/${name}`)))).toEqual([
    200, 404, 200, 404,
  ])
  const secret = link.split('/').at(-1)
  expect((await owner.get('/api/recipes', { authorization: `Bearer ${secret}` })).status).toBe(401)
})

test('a picture that the recipe names outside its folder is not shown', async () => {
  const { share, status } = await shared({ 'mains/Dal.cook': '>> image: private/x.gif\n\nStir.', 'private/x.gif': DOT })
  expect(await status(`${await share()}/0.jpg`)).toBe(404)
})

test('a link ends when it is revoked, when the recipe is trashed, with its maker, and at a restore', async () => {
  const { id, share, status, owner, member, library } = await shared()
  const cook = await member('recipes:write')
  const endings = [
    () => owner.delete(`/api/recipes/${id}/share`),
    async () => owner.delete(`/api/shares/${(await owner.get('/api/shares')).json.shares[0].id}`),
    () => owner.delete(`/api/documents/${id}`).then(() => owner.post(`/api/trash/${id}/restore`)),
    () => owner.delete(`/api/tokens/${cook.id}`),
  ]
  for (const end of endings) {
    const link = await share(cook)
    expect((await owner.get('/api/shares')).json.shares).toMatchObject([{ granted_by: 'Member', url: null }])
    expect(await status(link)).toBe(200)
    await end()
    expect(await status(link)).toBe(404)
  }
  const link = await share()
  await library.store.transaction(endEveryCredential)
  expect(await status(link)).toBe(404)
})

test('a link shows no more than its maker may see now', async () => {
  const { id, share, status, owner, member } = await shared()
  const link = await share(await member('recipes:write', ['mains']))
  await owner.patch(`/api/documents/${id}`, { path: 'private/Dal.cook' })
  expect(await status(link)).toBe(404)
})
