import { readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { stemOf } from '@stockpot/core'
import { expect, test } from 'vitest'
import { shoppingList } from '../src/shopping.ts'
import { parse } from './support/cooklang.ts'

const folder = fileURLToPath(new URL('../../../samples/', import.meta.url))
const paths = readdirSync(folder, { recursive: true }).map((path) => path.replaceAll('\\', '/'))
const read = (path) => readFileSync(folder + path, 'utf8')
const recipes = paths.filter((path) => path.endsWith('.cook')).map((path) => ({ path, recipe: parse(read(path)) }))

test('each sample recipe is clean, is named for its title, and has a picture', () => {
  expect(recipes.length).toBeGreaterThan(5)
  for (const { path, recipe } of recipes) {
    expect(recipe).toMatchObject({ title: stemOf(path), servings: expect.any(Number), problems: [] })
    expect(paths).toContain(path.replace(/cook$/, 'png'))
  }
})

test('everything that the samples need has an aisle', async () => {
  const follow = async (_, reference) => recipes.find(({ path }) => `./${path}` === `${reference}.cook`)
  const { aisles, messages } = await shoppingList(recipes, follow, read('config/aisle.conf'))
  expect(messages).toEqual([])
  expect(aisles.map(({ name }) => name)).toEqual([...read('config/aisle.conf').matchAll(/\[(.*)\]/g)].map((m) => m[1]))
})

test("the sample notes' links lead somewhere", () => {
  const notes = paths.filter((path) => path.endsWith('.md'))
  const targets = notes.flatMap((path) => [...read(path).matchAll(/\[\[([^\]#]+)/g)].map((link) => link[1]))
  expect(targets.length).toBeGreaterThan(0)
  expect(paths.map(stemOf)).toEqual(expect.arrayContaining(targets))
})
