import { defaultLimits } from '@stockpot/core'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { convertRecipes } from '../src/importers/convert.ts'
import { ingredientIn } from '../src/importers/ingredient-lines.ts'
import { presentRecipe } from '../src/recipe.ts'
import { parse } from './support/cooklang.ts'
import { bytesOf } from './support/exports.ts'

async function imported(recipeIngredient, recipeInstructions = ['Stir.'], servings = undefined) {
  const recipe = { '@type': 'Recipe', name: 'R', recipeYield: 'two', recipeIngredient, recipeInstructions }
  const { recipes, problems } = await convertRecipes('r.json', bytesOf(recipe), defaultLimits)
  const [{ text }] = recipes
  return { ...presentRecipe(parse(text), servings), text, problems }
}

test.each([
  // Signs
  ['250 g - Red Lentils', 250, 'g', 'Red Lentils', null],
  ['✔️ 2 leeks', 2, null, 'leeks', null],
  ['(200 ml) cream', 200, 'ml', 'cream', null],
  ['☆みりん 大さじ1と1/2', 1.5, '大さじ', 'みりん', null],
  // Separators
  ['1.250 ml Brühe', 1250, 'ml', 'Brühe', null],
  ['1,250 kg Kartoffeln', 1.25, 'kg', 'Kartoffeln', null],
  ['1.125 cups milk', 1.125, 'cups', 'milk', null],
  ['1,000 g flour', 1000, 'g', 'flour', null],
  ['1 500 g de farine', 1500, 'g', 'farine', null],
  ['80/100 g di burro', '80-100', 'g', 'burro', null],
  ['3/4 cup rice', 0.75, 'cup', 'rice', null],
  ["1'500 g Mehl", 1500, 'g', 'Mehl', null],
  ['2/3 uova', '2-3', null, 'uova', null],
  ['3/4 cucchiai di olio', '3-4', 'cucchiai', 'olio', null],
  ['3/4 tasse de lait', 0.75, 'tasse', 'lait', null],
  // Halves
  ['un demi-litre de lait', 0.5, 'litre', 'lait', null],
  ['1 demi-oignon', 0.5, null, 'oignon', null],
  ['a half-cup milk', 0.5, 'cup', 'milk', null],
  ['1 kilo et demi de moules', 1.5, 'kilo', 'moules', null],
  ['2 tazas y 1/2 de harina', 2.5, 'tazas', 'harina', null],
  ['a cup and a half of rice', 1.5, 'cup', 'rice', null],
  ['にんじん 半分', 0.5, null, 'にんじん', null],
  ['1 cup minus 2 tbsp flour', 0.875, 'cup', 'flour', null],
  ['2 cups minus 1 tsp flour', 2, 'cups', 'flour', 'minus 1 tsp'],
  // Commas and brackets
  ['4 boneless, skinless chicken thighs, trimmed', 4, null, 'boneless, skinless chicken thighs', 'trimmed'],
  ['1 tsp cloves (whole)', 1, 'tsp', 'cloves', 'whole'],
  ['2 tbsp sprinkles for the top', 2, 'tbsp', 'sprinkles', 'for the top'],
  ['2 red (bell) peppers', 2, null, 'red peppers', 'bell'],
  ['1 cup onion ((diced (about 1 medium))', 1, 'cup', 'onion', 'diced, about 1 medium'],
  ['1 tbsp basil, mint, or parsley, torn', 1, 'tbsp', 'basil, mint, or parsley', 'torn'],
  // Two parts
  ['1 and 3/4 cups oats', 1.75, 'cups', 'oats', null],
  ['900g/2lb potatoes', 900, 'g', 'potatoes', '2lb'],
  ['1 lb 9 oz pumpkin', 25, 'oz', 'pumpkin', null],
  ['3 or 4 carrots', '3-4', null, 'carrots', null],
  ['200 g to 250 g sugar', '200-250', 'g', 'sugar', null],
  ['2-15 oz cans beans', 2, 'cans', 'beans', '15 oz'],
  ['1, 14 oz can of tomatoes', 1, 'can', 'tomatoes', '14 oz'],
  ['1 boîte de 400 g de tomates', 1, 'boîte', 'tomates', '400 g'],
  ['2 dozen mussels', 24, null, 'mussels', null],
  // Words
  ['Half a lemon', 0.5, null, 'lemon', null],
  ['Large handful of finely chopped dill', 1, 'handful', 'dill', 'Large, finely chopped'],
  ['a few sprigs thyme', null, null, 'thyme', 'a few sprigs'],
  ['3 large garlic cloves', 3, 'cloves', 'garlic', 'large'],
  ['2 pak choi', 2, null, 'pak choi', null],
  ['1 can crushed tomatoes', 1, 'can', 'crushed tomatoes', null],
  // After the name
  ['Zest of 2 oranges', 2, null, 'oranges', 'Zest'],
  ["Le jus d'1/2 citron", 0.5, null, 'citron', 'Le jus'],
  ['Farina 00 300 g', 300, 'g', 'Farina 00', null],
  ['Oeuf(s) : 2 pièce(s)', 2, 'pièce', 'Oeuf', null],
  ['Uova 3', 3, null, 'Uova', null],
  ['Mehl Type 405', null, null, 'Mehl Type 405', null],
  ['ginger, cut into 2 cm pieces', null, null, 'ginger', 'cut into 2 cm pieces'],
  // Languages
  ['2 gestr. TL Backpulver', 2, 'TL', 'Backpulver', 'gestr.'],
  ["2 c. à café d'huile", 2, 'c. à café', 'huile', null],
  ['media taza de leche', 0.5, 'taza', 'leche', null],
  ["2 spicchi d'aglio", 2, 'spicchi', 'aglio', null],
  ['2 colheres (sopa) de azeite', 2, 'colheres (sopa)', 'azeite', null],
  ['2 à 3 teentjes knoflook', '2-3', 'teentjes', 'knoflook', null],
  ['1 krm salt', 1, 'krm', 'salt', null],
  ['2 spsk. sukker', 2, 'spsk', 'sukker', null],
  ['3 fedd hvitløk', 3, 'fedd', 'hvitløk', null],
  ['2 rkl voita', 2, 'rkl', 'voita', null],
  ['2 bollar hveiti', 2, 'bollar', 'hveiti', null],
  ['1 i 1/2 szklanki mąki', 1.5, 'szklanki', 'mąki', null],
  ['сахар — 2 ст. л.', 2, 'ст. л.', 'сахар', null],
  ['1 buçuk su bardağı süt', 1.5, 'su bardağı', 'süt', null],
  ['卵２個', 2, '個', '卵', null],
  ['塩 少々', null, null, '塩', '少々'],
])('the line %j', async (line, quantity, unit, name, note) => {
  expect((await imported([line])).ingredients).toMatchObject([{ quantity, unit, name, note }])
})

test.each([
  '11/2 cups flour',
  '1.125 g saffron, to taste',
  'the thick end of 3 carrots',
  '50 g butter, plus 2 tbsp for the tin',
  '12345',
])('%j is doubtful, and stays an ingredient', async (line) => {
  expect(ingredientIn(line).doubt).toEqual(expect.any(String))
  expect(await imported([line])).toMatchObject({ ingredients: { length: 1 }, notes: [] })
})

test('a line as long as a paragraph stays an ingredient, whole', async () => {
  const { ingredients } = await imported([`${'very '.repeat(150)}good salt`])
  expect(ingredients).toMatchObject([{ note: expect.stringMatching(/good salt$/) }])
})

test('a list that a page gives in both systems counts once', async () => {
  const lines = ['200 g flour', '100 g butter', '2 eggs', 'salt', '7 oz flour', '3.5 oz butter', '2 eggs', 'salt']
  const { steps } = await imported(lines, ['Mix flour, butter, eggs and salt.'], 4)
  expect(steps).toMatchObject([{ text: 'Mix 400 g flour (14 oz), 200 g butter (7 oz), 4 eggs and salt.' }])
})

test.each([
  ['Simmer for 1 1/2 to 2 hours.', [5400]],
  ['Roast for 1 and 1/4 hours, then rest 10-15 mins.', [4500, 600]],
  ['Bake for 1 hour and 15 minutes. 5 minutes before the end, baste.', [4500, 300]],
  ['Chill for 1 hour. 10 minutes later, stir.', [3600, 600]],
  ['Leave for half an hour, then fry for two minutes.', [1800, 120]],
  ['Add a second batch, and keep for 3 days.', []],
  ['Mit Salz würzen und 1 Std. 20 Min. backen.', [4800]],
  ['Ajouter le sel et cuire 1 h 30.', [5400]],
  ['弱火で10分煮る。', [600]],
])('the timers of %j', async (step, seconds) => {
  const { steps, warnings } = await imported([], [step])
  expect([steps[0].timers.map((timer) => timer.seconds), warnings]).toEqual([seconds, []])
})

test('a list that a page gives as one line is taken apart', async () => {
  const { ingredients } = await imported(['125ml milk, 1 tsp vinegar, 2 onions, sliced, 100g sugar'])
  expect(ingredients.map(({ amount, name }) => `${amount} ${name}`)).toEqual([
    '125 ml milk',
    '1 tsp vinegar',
    '2 onions',
    '100 g sugar',
  ])
})

describe('placing', () => {
  test.each([
    ['200 g butter', 'Grease a tin with butter.', 'Melt the butter.', 'Melt the 200 g butter.'],
    ['2 cups flour', 'Grease and flour two tins.', 'Sift the flour.', 'Sift the 2 cups flour.'],
    ['1 tsp baking powder', 'Take a baking dish.', 'Add baking powder.', 'Add 1 tsp baking powder.'],
    ['2 cups water', 'Rinse until the water runs clear.', 'Add the water.', 'Add the 2 cups water.'],
    ['3 onions', 'To make the onion jam: heat a pan.', 'Add the onions.', 'Add the 3 onions.'],
  ])('%s is not added by “%s”', async (line, first, second, placed) => {
    expect((await imported([line], [first, second])).steps.map(({ text }) => text)).toEqual([first, placed])
  })

  test('parts that add up are found across a step that only names the food', async () => {
    const { steps } = await imported(
      ['3 cups cheese'],
      ['Add 2 cups cheese.', 'Let the cheese melt.', 'Add 1 cup cheese.'],
      4,
    )
    expect(steps.map(({ text }) => text)).toEqual(['Add 4 cups cheese.', 'Let the cheese melt.', 'Add 2 cups cheese.'])
  })

  test.each([
    [['4 cups stock'], 'Add two cups of stock.'],
    [['3 tbsp oil'], 'Add 1 more tablespoon of oil.'],
    [['4 tbsp mayonnaise'], 'Add 2 tbsp. Mayonnaise.'],
    [['200 g sugar'], 'Beat in half the sugar.'],
    [['200 g sugar'], 'Add a little sugar. Later add the rest of the sugar.'],
    [['50 g butter'], 'Melt the butter (1 tbsp).'],
    [["6 c. à soupe d'huile"], "Chauffer 2 cuillères à soupe d'huile."],
    [['1 cup water'], 'Keep some pasta water.'],
    [['1 tsp cumin', '1 cup peas'], 'Mix all ingredients except the vegetables.'],
    [['2 eggs'], 'Pour in the egg mixture.'],
    [['1 red bell pepper'], 'Season with salt and pepper.'],
    [['2 tbsp soy sauce', '1 tsp chili powder'], 'Make the sauce, and let the chili rest.'],
  ])('%j has no place in %j', async (lines, step) => {
    expect((await imported(lines, [step])).steps.at(-1).text).toBe(step)
  })

  test.each([
    [['2 cups stock'], 'Add two cups of the stock.', 'Add 4 cups stock.'],
    [
      ['3 tbsp oil, divided'],
      'Heat 1 tbsp of the oil. Add the remaining oil.',
      'Heat 2 tbsp oil. Add the remaining 4 tbsp oil.',
    ],
    [['1 tsp vanilla extract', '200 g penne'], 'Add vanilla and pasta.', 'Add 2 tsp vanilla extract and 400 g penne.'],
    [['1 cup brown sugar', '2 cups white sugar'], 'Add sugar.', 'Add 4 cups white sugar.'],
    [
      ['1 cup brown sugar', '2 cups white sugar'],
      'Add the sugars.',
      'Add the 2 cups brown sugar and 4 cups white sugar.',
    ],
    [['1 lime'], 'Add lime juice.', 'Add lime juice (2 lime).'],
    [
      ['1 cup oats', '1 pear', '2 figs, to serve'],
      'Blend all the ingredients.',
      'Blend all the ingredients (2 cups oats, 2 pear).',
    ],
    [['1 tsp salt', '2 tsp salt'], 'Add 2 tsp salt.', 'Add 4 tsp salt.'],
    [['50 g butter, melted'], 'Add the melted butter.', 'Add the 100 g butter (melted).'],
    [['Sea salt and black pepper'], 'Add salt, then pepper.', 'Add Sea salt, then black pepper.'],
  ])('%j in %j, doubled', async (lines, step, text) => {
    expect((await imported(lines, [step], 4)).steps.at(-1).text).toBe(text)
  })
})

test('every digit of a line is in the recipe or in a problem, and no note has a bracket', async () => {
  const numbers = ['2', '17', '0,25', '1.50', '1.500', '3/4', '6/8', '1 1/2', '2½', '３', '05', '9-inch', '40%']
  const words = [
    'g',
    'lb',
    'oz',
    'cups',
    'EL',
    'cans',
    'x',
    'plus',
    'and',
    'or',
    'of',
    'dozen',
    'large',
    'flour',
    'Salz',
    '個',
  ]
  const piece = fc.tuple(fc.constantFrom(...numbers, ...words, ...'()[],/-:★'), fc.constantFrom(' ', ' ', ''))
  const line = fc.array(piece, { minLength: 1, maxLength: 9 }).map((pieces) => pieces.flat().join(''))
  const digitsIn = (text) => text.normalize('NFKD').match(/\d/g) ?? []
  await fc.assert(
    fc.asyncProperty(fc.array(line, { minLength: 1, maxLength: 3 }), async (lines) => {
      const { text, problems, errors, ingredients } = await imported(lines)
      const kept = digitsIn(text + JSON.stringify(problems))
      const lost = digitsIn(lines.join('')).filter(
        (digit) => !kept.includes(digit) || !kept.splice(kept.indexOf(digit), 1),
      )
      expect(lost).toEqual([])
      expect(errors).toEqual([])
      for (const { note } of ingredients) expect(note ?? '').not.toMatch(/[()[\]]/)
    }),
  )
})

test.each([
  ['Cuocere le uova per 10/15 minuti.', [600]],
  ['Lasciare la farina 2/3 ore.', [7200]],
  ['Rest for 3/4 hour.', [2700]],
  ['Rest for 3/4 of an hour.', [2700]],
  ['Rest for 1/2 an hour.', [1800]],
  ['Bake between 20 and 25 minutes.', [1200]],
  ['Heat for 1:30 minutes.', []],
  ['型の8分目まで、3分の1を注ぎ、5分焼く。', [300]],
])('the timers of “%s” are %j', async (step, seconds) => {
  const { steps, warnings } = await imported(['100 g x'], [step])
  expect([steps.at(-1).timers.map((timer) => timer.seconds), warnings]).toEqual([seconds, []])
})

test('the brackets after "all ingredients" do not pass for the whole list when one is named only later', async () => {
  const { steps } = await imported(
    ['1 banana', '1 cup kale'],
    ['Blend all ingredients.', 'Stop once the kale is fine.'],
  )
  expect(steps[0].text).toBe('Blend all ingredients (including 1 banana).')
})
