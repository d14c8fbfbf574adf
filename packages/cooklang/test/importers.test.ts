import { defaultLimits } from '@stockpot/core'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { convertRecipes } from '../src/importers/convert.ts'
import { ingredientIn } from '../src/importers/ingredient-lines.ts'
import { errorsOf, presentRecipe } from '../src/recipe.ts'
import { parse } from './support/cooklang.ts'
import {
  bytesOf,
  gzip,
  jpeg,
  linkedRecipe,
  mealieRecipe,
  microdataPage,
  paprikaRecipe,
  tandoorRecipe,
  webp,
  zip,
} from './support/exports.ts'

const convert = (name, content, limits = {}) => convertRecipes(name, bytesOf(content), { ...defaultLimits, ...limits })

/** The one recipe in a file, as a cook would see it. */
async function imported(name, content) {
  const { recipes, problems } = await convert(name, content)
  expect(problems).toEqual([])
  expect(recipes).toHaveLength(1)
  const parsed = parse(recipes[0].text)
  expect(parsed).toMatchObject({ title: recipes[0].title, problems: [] })
  const shown = presentRecipe(parsed)
  const texts = (list) => list.map(({ text }) => text)
  return { ...shown, ...recipes[0], steps: texts(shown.steps), notes: texts(shown.notes) }
}

const withSteps = (recipeIngredient, recipeInstructions) =>
  imported('r.json', { '@type': 'Recipe', name: 'R', recipeIngredient, recipeInstructions })

describe('formats', () => {
  test('Paprika', async () => {
    const recipe = await imported('All.PaprikaRecipes', await zip({ 'a.paprikarecipe': gzip(paprikaRecipe) }))
    expect(recipe).toMatchObject({
      title: 'Flat Bread: the #1',
      servings: 4,
      tags: ['Baking', 'Quick'],
      metadata: { source: 'https://example.com/bread', rating: '5' },
      image: { extension: '.jpg', bytes: jpeg },
      steps: [
        'Have ready: za’atar.',
        'Mix the 1½ cups plain flour (sifted), 200 ml water and ½ tsp salt.',
        'Rest for 20-30 minutes -- no less.',
        'Bake @ 220C with the 2 tbsp olive oil.',
      ],
      notes: expect.arrayContaining(['Topping: olive oil, za’atar', 'Good with soup.', 'Nutrition: 210 kcal']),
    })
    expect(await imported('a.paprikarecipe', gzip(paprikaRecipe))).toEqual(recipe)
  })

  const soup = {
    servings: 4,
    tags: ['Soup', 'Winter'],
    image: { extension: '.webp' },
    steps: ['Soften the 3 leek (sliced), then add the 750 ml stock.', 'Stir in the ⅓ cup cream.'],
    notes: ['Tip: Wash well.', 'Equipment: Blender', 'Nutrition: calories 180, fat 9'],
  }

  test('a Mealie export', async () => {
    const files = {
      'recipes/leek-soup/leek-soup.json': mealieRecipe,
      'recipes/leek-soup/images/original.webp': webp,
      'recipes/leek-soup/images/min-original.webp': webp,
    }
    expect(await imported('mealie.zip', await zip(files))).toMatchObject(soup)
  })

  test('a Mealie backup', async () => {
    const of = (rows) => rows.map((row) => ({ recipe_id: 'ab12', ...row }))
    const database = {
      recipes: [{ id: 'ab12', name: 'Leek Soup', recipe_servings: 4 }],
      recipes_ingredients: of([
        { quantity: 3, food_id: 'f1', note: 'sliced' },
        { quantity: 1 / 3, food_id: 'f2', unit_id: 'u1' },
        { quantity: 1, food_id: null, note: '750 ml stock' },
      ]),
      ingredient_foods: [
        { id: 'f1', name: 'leek' },
        { id: 'f2', name: 'cream' },
      ],
      ingredient_units: [{ id: 'u1', name: 'cup' }],
      recipe_instructions: of(
        mealieRecipe.recipe_instructions.map((step, position) => ({ ...step, position })),
      ).reverse(),
      notes: of(mealieRecipe.notes),
      recipe_nutrition: of([{ id: 7, ...mealieRecipe.nutrition }]),
      tags: [{ id: 't', name: 'Winter' }],
      recipes_to_tags: of([{ tag_id: 't' }]),
      categories: [{ id: 'c', name: 'Soup' }],
      recipes_to_categories: of([{ category_id: 'c' }]),
      tools: [{ id: 'b', name: 'Blender' }],
      recipes_to_tools: of([{ tool_id: 'b' }]),
    }
    const backup = await zip({ 'database.json': database, 'data/recipes/ab-12/images/original.webp': webp })
    expect(await imported('backup.zip', backup)).toMatchObject(soup)
  })

  test('Tandoor, whose steps have their own ingredients', async () => {
    const inner = await zip({ 'recipe.json': tandoorRecipe, 'image.png': jpeg })
    expect(await imported('export.zip', await zip({ '1.zip': inner }))).toMatchObject({
      servings: 6,
      image: { extension: '.jpg' },
      steps: [
        'Have ready: salt.',
        'Toss 4 apples with the 30 g sugar.',
        'Rub the 100 g butter (cold) into the 80 g sugar. Bake. (35 minutes)',
      ],
    })
  })

  test('JSON-LD, alone or in a page beside a broken script', async () => {
    const recipe = await imported('mac.json', linkedRecipe)
    expect(recipe).toMatchObject({
      title: 'Mac & Cheese',
      metadata: { author: 'The Kitchen', time: '1 hour 5 minutes' },
      steps: [
        'Boil the 250 g macaroni for 8 minutes.',
        'Finish: Add the ½ cup milk & 200 g cheddar cheese (7oz, grated).',
      ],
    })
    expect(recipe.text).toContain('= Pasta\n')
    const scripts = ['{oops', `//<![CDATA[\n${JSON.stringify(linkedRecipe)}\n//]]>`]
    const page = scripts.map((script) => `<script type=application/ld+json>${script}</script>`).join('')
    expect(await imported('mac.html', page)).toEqual(recipe)
  })

  test('microdata, in the encodings that browsers save', async () => {
    const page = microdataPage.replace('&egrave;', 'ê')
    for (const bytes of [bytesOf(page), Buffer.from(`\uFEFF${page}`, 'utf16le')]) {
      expect(await imported('page.htm', bytes)).toMatchObject({
        title: 'Crêpes',
        image: { bytes: jpeg },
        steps: ['Whisk the 2 eggs and 100 g flour.', 'Fry.'],
      })
    }
  })

  test('a file in an archive that is not UTF-8 is reported, not guessed at', async () => {
    const archive = await zip({ 'a.json': mealieRecipe, 'b.json': Buffer.from('{"name":"Crème"}', 'latin1') })
    expect((await convert('c.zip', archive)).problems).toEqual([
      { name: 'b.json', message: expect.stringContaining('it is not UTF-8, from line 1 on') },
    ])
  })

  test('an export that was cut short is reported, not taken for some other file', async () => {
    const exports = { 'a.json': bytesOf(mealieRecipe), 'b.zip': await zip({ 'a.json': mealieRecipe }) }
    for (const [name, bytes] of Object.entries(exports)) {
      const problems = [{ name, message: expect.stringMatching(/damaged or incomplete.*Export it again/) }]
      expect(await convert(name, bytes.slice(0, -30))).toEqual({ recipes: [], problems })
    }
  })

  test('other files are left to the caller', async () => {
    const others = {
      'a.json': { name: 'x' },
      'b.json': '{',
      'd.zip': await zip({ 'a.md': 'x' }),
      'e.md': linkedRecipe,
    }
    for (const [name, content] of Object.entries(others)) expect(await convert(name, content), name).toBeUndefined()
  })
})

test.each([
  ['2 (15 oz) cans of tomatoes, drained', 2, 'cans', 'tomatoes', '15 oz, drained'],
  ['2 x 400g tins chickpeas', 2, 'tins', 'chickpeas', '400g'],
  ['• 1 1/2 Tbsp. sugar', 1.5, 'Tbsp', 'sugar', ''],
  ['1 cup plus 2 tbsp flour', 1.125, 'cup', 'flour', ''],
  ['4 fl oz cream', 4, 'fl oz', 'cream', ''],
  ['a pinch of salt', 1, 'pinch', 'salt', ''],
  ['3 cloves', 3, undefined, 'cloves', ''],
  ['pepper to taste', undefined, undefined, 'pepper', 'to taste'],
  ['2% milk', undefined, undefined, '2% milk', ''],
  ['5-spice powder', undefined, undefined, '5-spice powder', ''],
])('the line %j', (line, low, unit, name, note) => {
  const read = ingredientIn(line)
  expect([read.quantity?.low, read.unit, read.name, read.note]).toEqual([low, unit, name, note])
})

test.each([
  [
    ['1 g sugar', '2 g brown sugar'],
    'Add brown sugar, more brown sugar, then sugar.',
    ['Add 2 g brown sugar, more brown sugar, then 1 g sugar.'],
  ],
  [['50 g butter'], 'Butter the tin. Melt the butter.', ['Butter the tin. Melt the 50 g butter.']],
  [['50 g butter'], 'Melt 10 g of the butter.', ['Have ready: 50 g butter.', 'Melt 10 g of the butter.']],
  [['1 g salt', '2 g salt'], 'Add salt.', ['Have ready: 1 g salt, 2 g salt.', 'Add salt.']],
  [['1 cup rice'], 'Add rice(any).', ['Add 1 cup rice(any).']],
])('%j are placed in %j only where it is safe', async (ingredients, step, steps) => {
  expect((await withSteps(ingredients, step)).steps).toEqual(steps)
})

describe('bad files', () => {
  test('a damaged recipe, a damaged picture and a stray file stop nothing, and each is named', async () => {
    const archive = await zip({
      'cut.paprikarecipe': gzip(paprikaRecipe).slice(0, 50),
      'good.paprikarecipe': gzip({ ...paprikaRecipe, name: 'Good', photo_data: '???' }),
      'menu.pdf': 'x',
    })
    const { recipes, problems } = await convert('all.paprikarecipes', archive)
    expect(recipes.map(({ title }) => title)).toEqual(['Good'])
    expect(problems.map(({ name }) => name)).toEqual(['cut.paprikarecipe', 'Good', 'menu.pdf'])
  })

  test('a recipe of absurd length is named, and the next one is converted', async () => {
    const long = { ...paprikaRecipe, name: 'Long', directions: 'Stir.\n'.repeat(100_000) }
    expect(await convert('two.json', [long, mealieRecipe])).toMatchObject({
      recipes: [{ title: 'Leek Soup' }],
      problems: [{ name: 'Long', message: expect.stringContaining('over the limit') }],
    })
  })

  test('a damaged Paprika export is reported, not stored', async () => {
    expect(await convert('a.paprikarecipes', 'PK nothing')).toMatchObject({
      recipes: [],
      problems: [{ message: expect.stringContaining('damaged') }],
    })
  })

  test('unpacking stops at the limit, however the bytes are packed', async () => {
    const padded = (size) => JSON.stringify(paprikaRecipe) + ' '.repeat(size)
    const bombs = {
      'gzip.paprikarecipe': gzip(padded(2e6)),
      'zip.zip': await zip({ 'a.json': padded(2e6) }),
      'nested.zip': await zip({ 'a.zip': await zip({ 'a.paprikarecipe': gzip(padded(2e6)) }) }),
      'many.zip': await zip({ 'a.json': padded(6e5), 'b.json': padded(6e5) }),
    }
    for (const [name, bytes] of Object.entries(bombs)) {
      await expect(convert(name, bytes, { importUnpackedBytes: 1e6 }), name).rejects.toThrow(/IMPORT_UNPACKED_BYTES/)
    }
  })

  test('a zip that understates its size gives no recipe', async () => {
    const bytes = Buffer.from(await zip({ 'a.paprikarecipe': JSON.stringify(paprikaRecipe) + ' '.repeat(2e6) }))
    bytes.writeUInt32LE(10, bytes.lastIndexOf('PK\x01\x02') + 24)
    expect((await convert('a.paprikarecipes', bytes, { importUnpackedBytes: 1e6 })).recipes).toEqual([])
  })
})

describe('fuzzing', () => {
  const signs = [
    ...'@#~{}%()|&?-+=>\\/:.,[]"\' ',
    '--',
    '[-',
    '-]',
    '{++',
    '{--',
    '>>',
    '---',
    'salt',
    'é',
    '½',
    '2 ',
    ' g ',
    ' 5 minutes',
  ]
  const lineOf = (pieces) =>
    fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }).map((each) => each.join(''))
  const hostile = lineOf([
    ...signs,
    '\n',
    '\r',
    '\0',
    '\uD800',
    '\u0301',
    '\u2028',
    '\uFEFF',
    '<p>',
    '&lt;',
    '0',
    '1/0',
    '99999999999',
  ])

  test('whatever a recipe says, the Cooklang has no error and no mark', async () => {
    const recipes = fc.record(
      Object.fromEntries(
        ['name', 'description', 'servings', 'categories', 'ingredients', 'directions', 'notes'].map((key) => [
          key,
          hostile,
        ]),
      ),
    )
    await fc.assert(
      fc.asyncProperty(recipes, async (recipe) => {
        const [{ text, title }] = (await convert('r.json', { uid: '', ...recipe })).recipes
        expect(errorsOf(parse(text)), text).toEqual([])
        expect(parse(text).title).toBe(title)
        expect(text).not.toMatch(/\{(--|\+\+|~~|==|>>)/)
      }),
      { examples: [[{ name: '{++', ingredients: '', directions: '' }]] },
    )
  })

  test('steps, notes and names come back as they were written', async () => {
    const line = lineOf(signs.filter((sign) => sign !== ' 5 minutes')).map((text) => `x${text}x`.replace(/ +/g, ' '))
    await fc.assert(
      fc.asyncProperty(line, line, line, async (step, note, name) => {
        // A number in a unit makes an amount that is flagged, which has its own tests.
        const unit = step.replace(/\p{N}/gu, 'n')
        const recipe = await imported('r.json', {
          name: 'R',
          recipe_instructions: [{ text: `Do ${step}` }],
          notes: [{ text: note }],
          recipe_ingredient: [
            { food: { name: `Y${name}`.replaceAll('x', 'y') }, unit: { name: unit }, quantity: 2, note },
          ],
        })
        expect([recipe.steps[1], recipe.notes]).toEqual([`Do ${step}`, [note]])
        expect(recipe.ingredients).toMatchObject([{ name: `Y${name}`.replaceAll('x', 'y'), quantity: 2, unit, note }])
      }),
    )
  })

  test('a field of any type loses no recipe', async () => {
    const samples = [paprikaRecipe, mealieRecipe, tandoorRecipe, linkedRecipe['@graph'][1]]
    const telling = ['directions', 'ingredients', 'steps', '@type']
    const changed = fc.constantFrom(...samples).chain((sample) => {
      const keys = fc.constantFrom(...Object.keys(sample).filter((key) => !telling.includes(key)))
      return fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 })).map((fields) => ({ ...sample, ...fields }))
    })
    await fc.assert(
      fc.asyncProperty(changed, async (recipe) => {
        const { recipes } = await convert('r.json', recipe)
        expect(recipes.map(({ text }) => errorsOf(parse(text)))).toEqual([[]])
      }),
    )
  })

  test('damage anywhere in a file never throws', async () => {
    const files = [
      ['a.paprikarecipes', await zip({ 'a.paprikarecipe': gzip(paprikaRecipe) })],
      ['a.paprikarecipe', gzip(paprikaRecipe)],
      ['a.zip', await zip({ '1.zip': await zip({ 'recipe.json': tandoorRecipe, 'image.jpg': jpeg }) })],
      ['a.html', bytesOf(microdataPage)],
    ]
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 })
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...files), damage, async ([name, whole], changes) => {
        const bytes = whole.slice()
        for (const [at, byte] of changes) bytes[at % bytes.length] = byte
        const result = await convert(name, bytes, { importUnpackedBytes: Number.MAX_VALUE })
        for (const { text } of result?.recipes ?? []) expect(errorsOf(parse(text))).toEqual([])
      }),
    )
  })
})
