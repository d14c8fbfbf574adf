import { expect, test } from 'vitest'
import { site } from './support/site.ts'

test('a shopping list of too many recipes is refused by the name of its limit', async () => {
  const { owner } = await site({ 'dal.cook': 'Add @salt{1%g}.' })
  const ask = (length) => owner.post('/api/shopping-list', { recipes: Array(length).fill({ slug: 'dal' }) })
  expect((await ask(200)).status).toBe(200)
  expect(await ask(201)).toMatchObject({
    status: 413,
    json: { error: { details: { limit: 'recipesPerShoppingList' } } },
  })
})
