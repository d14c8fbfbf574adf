import { describe, expect, test } from 'vitest'
import { recipeEffects } from '../src/effects.ts'
import { presentRecipe } from '../src/recipe.ts'
import { shoppingList } from '../src/shopping.ts'
import { parse } from './support/cooklang.ts'

describe('scaling', () => {
  test.each([
    ['1/2%cup', 6, 1, '1 cup'],
    ['1 1/2%cup', 6, 3, '3 cups'],
    ['1-1/2%cup', 6, 3, '3 cups'],
    ['½%tsp', 9, 1.5, '1½ tsp'],
    ['1½', 6, 3, '3'],
    ['0,25%l', 6, 0.5, '0.5 l'],
    ['1,000%g', 6, 2000, '2000 g'],
    ['0.1%kg', 9, 0.3, '0.3 kg'],
    ['2-3%cloves', 6, '4-6', '4-6 cloves'],
    ['½–1', 6, '1-2', '1-2'],
    ['200 g', 6, 400, '400 g'],
    ['1%cup', 4, expect.closeTo(4 / 3, 12), '1⅓ cups'],
    ['100%g', 4, expect.closeTo(400 / 3, 9), '133 g'],
    ['1/8%tsp', 1.5, 0.0625, '1/16 tsp'],
    ['0.003%g', 1, 0.001, '0.001 g'],
    ['=1%tsp', 6, 1, '1 tsp'],
    ['=1½%tsp', 6, 1.5, '1½ tsp'],
    ['a pinch', 6, 'a pinch', 'a pinch'],
    ['', 6, null, ''],
  ])('{%s} for 3, made for %d', (written, servings, quantity, amount) => {
    const { ingredients, steps } = presentRecipe(parse(`>> servings: 3\nAdd @it{${written}}.`), servings)
    expect(ingredients).toMatchObject([{ quantity, amount }])
    expect(steps[0].text).toContain(amount)
  })

  test('timers and cookware stay, and scaling leaves the recipe as it was', () => {
    const recipe = parse('>> servings: 2\nBoil @eggs{2} in #pans{2} for ~{1½%Minuten}.')
    const { steps } = presentRecipe(recipe, 4)
    expect(steps).toMatchObject([{ text: 'Boil 4 eggs in 2 pans for 1½ Minuten.', timers: [{ seconds: 90 }] }])
    expect(presentRecipe(recipe).ingredients[0].quantity).toBe(2)
  })

  test.each([
    ['servings: 4 people', 4],
    ['servings: 2-3', 2],
    ['serves: about 6', 6],
    ['yield: 12%buns', 12],
    ['yield: 500%ml', null],
    ['servings: 0', null],
    ['servings: a crowd', null],
  ])('%s counts as %s', (entry, servings) => {
    expect(parse(`---\n${entry}\n---\nStir.`).servings).toBe(servings)
  })

  test('a recipe with no servings is multiplied, and says so', () => {
    expect(presentRecipe(parse('@egg{1}'), 3)).toMatchObject({
      base_servings: null,
      ingredients: [{ quantity: 3 }],
      warnings: [expect.stringContaining('multiplied by 3')],
    })
  })

  test.each([0, -1, Number.NaN, Number.POSITIVE_INFINITY])('%d servings are refused', (servings) => {
    expect(() => presentRecipe(parse('@egg{1}'), servings)).toThrow(/Cannot scale/)
  })

  test('mentions in one unit share a row', () => {
    const { ingredients } = presentRecipe(parse('@flour{200%g} @flour @Flour{50%g} @flour{1%tbsp}'))
    expect(ingredients.map(({ amount }) => amount)).toEqual(['250 g', '1 tbsp'])
  })
})

test.each([
  ['@butter{200%g}', '@butter{150%g}', ['butter 200 g → 150 g']],
  ['@miso{1%tbsp} @salt', '@soy{2%tbsp} @salt', ['removes miso 1 tbsp', 'adds soy 2 tbsp']],
  ['Add @rice{1%kg} for ~{1%hour}', 'Tip in @rice{400%g}, @Rice{600%g} for ~{60%min}', []],
  ['@flour{1000%g}', '@flour{1001%g}', ['flour 1000 g → 1001 g']],
  ['~{5%min} ~{10%min}', '~{1%min} ~{5%min} ~{10%min}', ['adds timer 1 min']],
  ['~{5%min} ~rest{10%min}', '~{6%min} ~rest{1%h}', ['timer 5 min → 6 min', 'rest timer 10 min → 1 h']],
  ['>> servings: 2\n@egg', '>> servings: 4\n@egg', ['servings 2 → 4']],
  ['@egg{1} @salt{%g}', '@egg{1} @salt{1%g}', []],
])('the effects of changing %j to %j', (before, after, texts) => {
  expect(recipeEffects(parse(before), parse(after)).map(({ text }) => text)).toEqual(texts)
})

describe('shopping', () => {
  async function shop(files, wanted, aisleConf?) {
    const file = (path) => (path in files ? { path, recipe: parse(files[path]) } : undefined)
    const dishes = Object.entries(wanted).map(([path, servings]) => ({ ...file(path), servings }))
    const list = await shoppingList(dishes, async (_, reference) => file(reference.slice(2)), aisleConf)
    const lines = list.aisles.flatMap(({ items }) => items.map(({ name, amount }) => `${amount} ${name}`.trim()))
    return { ...list, lines }
  }

  test('what converts is added up, and the rest stands side by side', async () => {
    const files = {
      a: '>> servings: 2\n@flour{250%g} @egg{1} @oil{1%tbsp} @salt',
      b: '@Flour{1%kg} @flour{1%cup} @eggs{3} @oil{3%tsp} @salt{a pinch}',
    }
    const { lines, aisles } = await shop(files, { a: 4, b: undefined })
    expect(lines).toEqual(['5 egg', '1.5 kg + 1 cup flour', '3 tbsp oil', 'a pinch salt'])
    expect(aisles).toMatchObject([{ name: 'other' }])
    expect(aisles[0].items[0].recipes).toEqual(['a', 'b'])
  })

  test('aisle.conf orders the list and joins synonyms', async () => {
    const conf = '\uFEFF[veg] // first\r\naubergine | eggplant\r\n\r\n[empty]\r\n[dairy]\r\nMilk\r\n'
    const { aisles, lines } = await shop({ a: '@tea @milk @eggplants{2} @aubergine{1}' }, { a: undefined }, conf)
    expect(aisles.map(({ name }) => name)).toEqual(['veg', 'dairy', 'other'])
    expect(lines).toEqual(['3 eggplants', 'milk', 'tea'])
  })

  test.each([
    ['@./pesto{}', '200 g', 0],
    ['@./pesto{} then @./pesto{}', '200 g', 0],
    ['@./pesto{3}', '600 g', 0],
    ['@./pesto{=1}', '100 g', 0],
    ['@./pesto{2%servings}', '100 g', 0],
    ['@./pesto{0.1%l}', '40 g', 0],
    ['@./pesto{200%g}', '200 g', 1],
  ])('%s, doubled, needs %s of basil', async (mention, amount, messageCount) => {
    const pesto = '---\nservings: 4\nyield: 500%ml\n---\n@basil{100%g} @salt{=1%tsp}'
    const { lines, messages } = await shop({ a: `>> servings: 1\n${mention}`, pesto }, { a: 2 })
    expect(lines).toEqual([`${amount} basil`, '1 tsp salt'])
    expect(messages).toHaveLength(messageCount)
  })

  test('a cycle, a missing recipe and a broken one each get a message', async () => {
    const files = { a: '@egg{1} @./b{} @./gone{} @./bad{}', b: '@milk{1%l} @./a{}', bad: '@{}' }
    const { lines, messages } = await shop(files, { a: undefined })
    expect(lines).toEqual(['1 egg', 'gone', '1 l milk'])
    expect(messages).toEqual(
      [/cycle/, /gone.*not found/, /bad has an error/].map((each) => expect.stringMatching(each)),
    )
  })

  test('forty diamonds of references are summed, not walked', async () => {
    const files = { top40: '@rice{1%grain}' }
    for (let level = 0; level < 40; level++) {
      files[`top${level}`] = `@./left${level}{} @./right${level}{}`
      files[`left${level}`] = files[`right${level}`] = `@./top${level + 1}{}`
    }
    expect((await shop(files, { top0: undefined })).lines).toEqual([`${2 ** 40} grain rice`])
  })
})
