import { expect, test } from 'vitest'
import { asComponent, asWords, readFields, withAmount, writeField } from '../src/index.ts'

function written(text, field, value) {
  const { at = 0, remove = 0, insert = '' } = writeField(text, field, value) ?? {}
  return text.slice(0, at) + insert + text.slice(at + remove)
}

test.each([
  ['Stir.', 'title', 'Dal', '---\ntitle: Dal\n---\n\nStir.'],
  ['>> serves: 2\nStir.', 'servings', '4', '>> serves: 4\nStir.'],
  ['>> serves: 2\nStir.', 'title', 'Dal', '>> title: Dal\n>> serves: 2\nStir.'],
  ['---\ntags:\n  - a\n  - b\n# why\n---\n', 'tags', 'a, c', '---\ntags: [a, c]\n# why\n---\n'],
  ['---\ntitle: Dal\nservings: 2\n---\n', 'servings', '', '---\ntitle: Dal\n---\n'],
  ['---\nservings: 2\n---\n', 'title', 'Soup: #1', '---\nservings: 2\ntitle: "Soup: #1"\n---\n'],
])('in %j, %s becomes %j and nothing else changes', (text, field, value, expected) => {
  expect(written(text, field, value)).toBe(expected)
  expect(readFields(expected)[field]).toBe(value)
})

test.each([
  ['ingredient', '200 g red lentils', '@red lentils{200%g}'],
  ['ingredient', 'sea salt', '@sea salt{}'],
  ['ingredient', '@salt{}', undefined],
  ['cookware', 'large pan', '#large pan{}'],
  ['timer', '10 minutes', '~{10%minutes}'],
  ['timer', '2 days', '~{2%days}'],
  ['timer', 'until soft', undefined],
])('as %s, %j is %j', (kind, words, expected) => {
  expect(asComponent(kind, words)).toBe(expected)
})

test.each([
  ['ingredient', 'Add 200 g [flour] now', '200 g flour'],
  ['ingredient', 'Add 1 1/2 cups of [milk]', '1 1/2 cups of milk'],
  ['ingredient', 'Rinse 200g red [lentils]', '200g red lentils'],
  ['ingredient', 'Crack 2 [eggs]', '2 eggs'],
  ['ingredient', '200 g [Mehl] sieben', '200 g Mehl'],
  ['ingredient', 'After 5 minutes add [rice]', 'rice'],
  ['ingredient', 'Bake at 200 with [rice]', 'rice'],
  ['ingredient', 'Add 1 tsp salt and [pepper]', 'pepper'],
  ['timer', 'Boil for 10 [minutes].', '10 minutes'],
  ['timer', 'Boil for [10]-12 min, then', '10-12 min'],
])('as %s, the choice in %j takes in %j', (kind, given, expected) => {
  const line = given.replace(/[[\]]/g, '')
  const { from, to } = withAmount(kind, line, { from: given.indexOf('['), to: given.indexOf(']') - 1 })
  expect(line.slice(from, to)).toBe(expected)
})

test('a mark comes off as the words that it showed', () => {
  const sources = ['@red lentils{200%g}', '@salt', '#pan{}', '~rest{10%min}', '@./sauces/Tarka{=2}']
  expect(sources.map(asWords)).toEqual(['200 g red lentils', 'salt', 'pan', '10 min', '2 Tarka'])
})
