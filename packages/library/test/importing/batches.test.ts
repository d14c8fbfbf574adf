import { StockpotError } from '@stockpot/core'
import { expect, test, vi } from 'vitest'
import { kitchen } from '../support/kitchen.ts'

const recipes = Array.from({ length: 70 }, (_, n) => ({
  '@type': 'Recipe',
  name: n % 30 === 0 ? 'Dal' : `Dish ${n}`,
  recipeIngredient: [`${n + 1} g lentils`],
  recipeInstructions: ['Boil the lentils.'],
}))
const upload = { name: 'all.json', folder: '', bytes: Buffer.from(JSON.stringify(recipes)) }

test('an import that is stopped says what it stored, and a second one adds the rest', async () => {
  const { library, owner, text } = await kitchen({ 'dal.cook': 'Mine.' })
  const store = library.files.import.bind(library.files)
  const stopping = vi.spyOn(library.files, 'import').mockImplementation(async (principal, files) => {
    if (files.some(({ path }) => path === 'dish-69.cook')) throw new StockpotError('too_large', 'Too slow.')
    return store(principal, files)
  })
  const first = await library.importer.fromFile(owner, upload)
  expect(first.files).toHaveLength(50)
  expect(first.problems).toEqual([{ name: '20 of 70 recipes', message: expect.stringContaining('Too slow.') }])

  stopping.mockRestore()
  const second = await library.importer.fromFile(owner, upload)
  expect(second.files.map(({ outcome }) => outcome)).toEqual([
    ...Array(50).fill('unchanged'),
    ...Array(20).fill('created'),
  ])
  expect([0, 30, 60].map((at) => second.files[at].path)).toEqual(['dal-2.cook', 'dal-3.cook', 'dal-4.cook'])
  expect(await text('dal.cook')).toBe('Mine.')
})
