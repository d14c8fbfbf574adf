import { expect, test } from 'vitest'
import { kitchen } from '../support/kitchen.ts'

test('a tag finds the documents that have it, and not those that only have its word', async () => {
  const k = await kitchen({
    'inline.md': 'Food first.\n\nThen #Food, at last.',
    'nested.md': '#food/thai #🌲',
    'listed.md': '---\ntags:\n  - drink\n  - "#food"\n---\n',
    'dal.cook': '---\ntags: [quick, food]\n---\nStir.',
    'property.md': '---\ntags: drink\nkind: food\n---\n',
    'others.md': 'food, #foodie, #fast/food, a#food and ` #food`',
    'mill.cook': 'Use a #food mill{}.',
  })
  const search = (query, limit = undefined) => k.library.queries.search(k.owner, { query, limit })
  const paths = async (query) => (await search(query)).map(({ path }) => path).sort()
  expect(await paths('#food')).toEqual(['dal.cook', 'inline.md', 'listed.md', 'nested.md'])
  expect((await search('#food')).map(({ snippet }) => snippet)).toContain('Then #Food, at last.')
  expect(await search('#food', 2)).toHaveLength(2)
  expect(await paths('#food/thai')).toEqual(['nested.md'])
  expect(await search('#🌲')).toMatchObject([{ path: 'nested.md', highlights: [] }])
  expect(await paths('#🌱')).toEqual([])
  expect(await paths('#mill')).toEqual(['mill.cook'])
})
