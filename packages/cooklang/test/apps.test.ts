// What other apps export today.
import { defaultLimits } from '@stockpot/core'
import { expect, test } from 'vitest'
import { convertRecipes } from '../src/importers/convert.ts'
import { presentRecipe } from '../src/recipe.ts'
import { parse } from './support/cooklang.ts'
import {
  bytesOf,
  jpeg,
  linkedRecipe,
  mealieRecipe,
  paprikaRecipe,
  tandoorRecipe,
  webp,
  zip,
} from './support/exports.ts'

const convert = (name, content, limits = {}) => convertRecipes(name, bytesOf(content), { ...defaultLimits, ...limits })

test("Mealie's times and step durations are in seconds", async () => {
  const { recipes } = await convert('soup.json', {
    ...mealieRecipe,
    perform_time: null,
    prepTimeSeconds: 600,
    perform_time_seconds: 5400,
    total_time_seconds: 6000,
    recipe_instructions: [
      { text: 'Simmer.', durationSeconds: 1200 },
      { text: 'Rest for 5 minutes.', duration_seconds: 300 },
    ],
  })
  expect(recipes[0].text).toContain('prep time: 10 minutes\ncook time: 1 hour 30 minutes\ntime: 1 hour 40 minutes')
  expect(recipes[0].text).toContain('Simmer. (~{20%minutes})\n\nRest for ~{5%minutes}.\n')
})

test('a Mealie backup may be larger than an attachment, keeps its groups apart, and has other files', async () => {
  const rows = (row) => ['a', 'b'].map((recipe_id) => ({ recipe_id, ...row }))
  const database = {
    groups: [
      { id: 'g1', name: 'Home' },
      { id: 'g2', name: 'Club' },
    ],
    recipes: [
      { id: 'a', name: 'Soup', group_id: 'g1' },
      { id: 'b', name: 'Soup', group_id: 'g2' },
    ],
    recipes_ingredients: rows({ note: '2 leeks' }),
    recipe_instructions: rows({ text: 'Boil the leeks.' }),
  }
  const files = {
    'database.json': database,
    'data/.secret': 'x',
    'data/users/u1/profile.webp': webp,
    'data/groups/g1/export/old.zip': await zip({ 'a.json': mealieRecipe }),
  }
  expect(await convert('backup.zip', await zip(files), { attachmentBytes: 100 })).toMatchObject({
    recipes: [{ group: 'Home' }, { group: 'Club' }],
    problems: [],
  })
  const { problems } = await convert('backup.zip', await zip({ ...files, 'data/recipes/a/assets/card.pdf': 'x' }))
  expect(problems).toMatchObject([{ message: expect.stringContaining('attached'), warning: true }])
})

test("Paprika's picture is the full one, not the thumbnail", async () => {
  const image_url = 'https://example.com/full.jpg'
  const photos = [
    { filename: 'b', data: 'AAAA' },
    { filename: 'a', data: Buffer.from(webp).toString('base64') },
  ]
  const [full] = (await convert('r.json', { ...paprikaRecipe, image_url, photos, photo_large: 'a' })).recipes
  expect([full.image.bytes, full.imageLinks]).toEqual([webp, undefined])
  const [linked] = (await convert('r.json', { ...paprikaRecipe, image_url })).recipes
  expect([linked.image.bytes, linked.imageLinks]).toEqual([jpeg, [image_url]])
})

test("Tandoor's templates are filled in or reported, and waiting is not cooking", async () => {
  const instruction =
    'Keep {{scale(1/2)}} cup, {{ ingredients[1].amount * 2 }} {{ ingredients[1].unit }}{# why? #}, {{ x|y }}.'
  const steps = [{ ...tandoorRecipe.steps[0], instruction }]
  const { recipes, problems } = await convert('r.json', { ...tandoorRecipe, waiting_time: 90, steps })
  expect(recipes[0].text).toContain('Keep @-cup{1/2}, @-g{60}, {{ x|y }}.')
  expect(recipes[0].text).toContain('waiting time: 90 minutes')
  expect(recipes[0].text).not.toContain('cook time')
  expect(problems).toMatchObject([{ message: expect.stringContaining('{{ x|y }}') }])
})

test("numbers from Tandoor's templates scale, and are nothing more to buy", async () => {
  const instruction =
    'Keep {{ scale(1/2) }} cup of the water. Shape {{ scale(12) }} balls of {{ 20 + 5 }} g, and rest {{ scale(5) }} minutes.'
  const { recipes } = await convert('r.json', { name: 'Balls', servings: 2, working_time: 0, steps: [{ instruction }] })
  const { steps, ingredients, errors } = presentRecipe(parse(recipes[0].text), 8)
  expect(steps[0].text).toBe('Keep 2 cups of the water. Shape 48 balls of 25 g, and rest 5 minutes.')
  expect([ingredients, errors]).toEqual([[], []])
})

test("Nextcloud Cookbook's picture lies beside its recipe", async () => {
  const files = {
    'Mac/recipe.json': linkedRecipe,
    'Mac/full.jpg': jpeg,
    'Mac/thumb.jpg': webp,
    'Mac/thumb16.jpg': webp,
  }
  const { recipes, problems } = await convert('Recipes.zip', await zip(files))
  expect([recipes[0].image.bytes, recipes[0].imageLinks, problems]).toEqual([jpeg, undefined, []])
})
