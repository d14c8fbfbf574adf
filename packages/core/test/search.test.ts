import fc from 'fast-check'
import { expect, test } from 'vitest'
import { textToIndex, wordsOf, wordsToIndex } from '../src/search.ts'

const indexed = (text) => [...wordsToIndex(text)].flat()

test('a long text is indexed in stretches that part no word, and has each word once', () => {
  const text = Array.from({ length: 20_000 }, (_, index) => `crème${index % 15_000}${' \n—,'[index % 4]}`).join('')
  expect([...wordsToIndex(text)].length).toBeGreaterThan(2)
  expect(indexed(text)).toEqual([...new Set(wordsOf(text))])
})

test('of a long text, every different word is indexed', () => {
  const words = Array.from({ length: 40_000 }, (_, index) => `w${index}`)
  expect(indexed(words.join(' '))).toEqual(words)
})

test('the text to index is its words, however it is made', () => {
  const pieces = ['s', 'es', 'ies', 'rr', 'ss', 'o', 'ch', 'X', 'a', '7', ' ', '_', '.\n', 'é', 'a'.repeat(62)]
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 }), (text) => {
      expect(textToIndex(text)).toBe(wordsToIndex(text).join(' '))
    }),
    {
      numRuns: 20 * fc.readConfigureGlobal().numRuns,
      examples: [['Berries, rries; tomatoes as glasses'], ['a '.repeat(50_000)]],
    },
  )
})
