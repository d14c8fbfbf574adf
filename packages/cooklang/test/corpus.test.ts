import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parse as parseYaml } from 'yaml'
import { hasShared, sharedPath } from '../../../test/support/shared-data.ts'
import { presentRecipe } from '../src/recipe.ts'
import { parse } from './support/cooklang.ts'

const canonical = 'data/cooklang-spec/tests/canonical.yaml'

/** Each is explained in docs/recipes.md. */
const differing = [
  'testMetadataBreak',
  'testInvalidMultiWordTimer',
  'testInvalidMultiWordIngredient',
  'testInvalidMultiWordCookware',
]

/** A step in the canonical form, apart from the spaces between words, which Stockpot tidies. */
function comparable(items) {
  const parts = items.map((item) =>
    item.type === 'text' ? item.value : `<${item.type}|${item.name}|${item.quantity}|${item.units ?? ''}>`,
  )
  return parts.join('').replace(/\s+/g, ' ').trim()
}

function canonicalItem(mention) {
  if (mention.type === 'text') return { type: 'text', value: mention.text }
  const { type, name, amount } = mention
  const none = { ingredient: 'some', cookware: 1, timer: '' }[type]
  const { value = none, unit } = amount ?? {}
  const quantity = typeof value !== 'object' ? value : [...new Set([value.low, value.high])].join('-')
  return { type, name: name ?? '', quantity, units: unit }
}

test.skipIf(!hasShared(canonical))('the canonical tests pass, apart from those that the manual lists', () => {
  const { tests } = parseYaml(readFileSync(sharedPath(canonical), 'utf8'))
  const failed = Object.entries(tests).filter(([, { source, result }]) => {
    const recipe = parse(source)
    const metadata = { ...recipe.metadata, ...(recipe.servingsText && { servings: recipe.servingsText }) }
    const got = [recipe.steps.map((step) => comparable(step.mentions.map(canonicalItem))), metadata]
    const entries = Object.entries(result.metadata).map(([key, value]) => [key.toLowerCase(), String(value)])
    const want = [result.steps.map(comparable), Object.fromEntries(entries)]
    return JSON.stringify(got) !== JSON.stringify(want)
  })
  expect(Object.keys(tests)).toHaveLength(60)
  expect(failed.map(([name]) => name)).toEqual(differing)
})

function sharedRecipes() {
  return ['data/recipes', 'data/cooklang-spec/examples'].flatMap((folder) =>
    readdirSync(sharedPath(folder), { recursive: true })
      .filter((path) => path.endsWith('.cook'))
      .map((path) => [path, readFileSync(sharedPath(`${folder}/${path}`), 'utf8')]),
  )
}

test.skipIf(!hasShared('data/recipes'))('every public recipe parses and scales', () => {
  const recipes = sharedRecipes()
  expect(recipes.length).toBeGreaterThan(30)
  for (const [path, text] of recipes) {
    for (const servings of [undefined, 1, 7]) {
      const shown = presentRecipe(parse(text), servings)
      expect(shown.errors, path).toEqual([])
      expect(shown.ingredients.length > 0, path).toBe(text.includes('@'))
      for (const { amount } of shown.ingredients) expect(amount, path).not.toMatch(/NaN|^0( |$)|\.0*[1-9]\d{3}/)
    }
  }
})

test.skipIf(!hasShared('data/recipes'))('every public recipe reads the same however it was saved', () => {
  for (const [path, text] of sharedRecipes()) {
    const saved = `\uFEFF${text.normalize('NFD').replaceAll(' ', '\u00A0').replace(/\r?\n/g, '  \r\n')}`
    expect({ ...parse(saved), problems: [] }, path).toEqual({ ...parse(text), problems: [] })
  }
})
