import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { printAmount, subtractAmounts } from '../src/amounts.ts'
import { recipeEffects } from '../src/effects.ts'
import { presentRecipe } from '../src/recipe.ts'
import { servingsToMake } from '../src/references.ts'
import { shoppingList } from '../src/shopping.ts'
import { parse } from './support/cooklang.ts'

const forTwo = (body) => parse(`>> servings: 2\n${body}`)
const shown = (body, servings?, units?) => presentRecipe(forTwo(body), servings, units)

async function shop(bodies, { servings, units } = {}) {
  const dishes = bodies.map((body, index) => ({ path: `${index}.cook`, recipe: forTwo(body), servings }))
  const { aisles, messages } = await shoppingList(dishes, async () => undefined, undefined, units)
  const items = aisles.flatMap((aisle) => aisle.items)
  return { items, messages, lines: items.map(({ name, amount }) => `${amount} ${name}`.trim()) }
}

describe('doubling', () => {
  test.each([
    ['75*%g', '150 g'],
    ['1/2*%cup', '1 cup'],
    ['2*', '4'],
    ['2 medium', '4 medium'],
    ['1 large%clove', '2 large cloves'],
    ['1 taza', '2 tazas'],
    ['3%ząbki', '6 ząbków'],
    ['3x200%g packs', '6x200 g packs'],
    ['2 x 400 g', '4 x 400 g'],
    ['1%(15 oz) can', '2 (15 oz) can'],
    ['1.375%cups', '2¾ cups'],
    ['1.500%kg', '3 kg'],
    ['100/120%g', '200-240 g'],
    ['3 or 4', '6-8'],
    ['2 bis 3%EL', '4-6 EL'],
    ['1 and 1/2%tsp', '3 tsp'],
    ['about 200%g', 'about 400 g'],
    ['half', '1'],
    ['two%cloves', '4 cloves'],
    ['1 lb 4 oz', '2½ lb'],
    ['1%cup plus 2 tbsp', '2¼ cups'],
    ['to taste', 'to taste'],
    ['un peu', 'un peu'],
  ])('{%s} gives %s', (written, amount) => {
    const { ingredients, warnings } = shown(`Add @it{${written}}.`, 4)
    expect([ingredients[0].amount, warnings]).toEqual([amount, []])
  })

  test.each([
    ['@milk{1%cup (240 ml)}', '2 cups milk (480 ml)'],
    ['@flour{200g/7oz}(sifted)', '400 g flour (14 oz, sifted)'],
    ['@butter{50%g}(plus 1 tbsp for the tin)', '100 g butter (plus 2 tbsp for the tin)'],
    ['@beans{1%can}(400 g)', '2 cans beans (400 g)'],
    ['@beef{1%kg}(2 cm cubes)', '2 kg beef (2 cm cubes)'],
  ])('%s reads %s', (body, text) => expect(shown(body, 4).steps[0].text).toBe(text))

  test.each(['100|200%g', '1%tsp per 500 g', 'juice of 2', '2%cups for 3 jars'])(
    '{%s} cannot be scaled, and the page and the list say so',
    async (written) => {
      const body = `Add @it{${written}}.`
      expect(shown(body)).toMatchObject({ warnings: [] })
      expect(shown(body, 4)).toMatchObject({
        ingredients: [{ amount: written.replace('%', ' '), unscaled: true }],
        warnings: [expect.stringContaining('could not be scaled. Multiply it by 2')],
      })
      const { items, messages } = await shop([body, body])
      expect(items).toMatchObject([{ unscaled: true, amounts: { length: 2 } }])
      expect(messages).toHaveLength(2)
    },
  )
})

test.each([
  ['10 minutes', 600],
  ['1 hour 45 minutes', 6300],
  ['2%hours and 5 minutes', 7500],
  ['1h30', 5400],
  ['half an hour', 1800],
  ['an hour and a half', 5400],
  ['50 minutes to 1 hour', 3000],
  ['2%godziny', 7200],
  ['20%dakika', 1200],
  ['2 tuntia', 7200],
  ['5%минут', 300],
  ['1時間半', 5400],
])('the timer ~{%s} runs for %d seconds', (written, seconds) => {
  expect(shown(`Wait ~{${written}}.`, 4)).toMatchObject({
    steps: [{ text: `Wait ${written.replace('%', ' ')}.`, timers: [{ seconds }] }],
    warnings: [],
  })
})

test('a timer with no unit still has its warning', () => expect(shown('Wait ~{5}.').warnings).toHaveLength(1))

test.each([
  ['Makes 3 dozen biscuits', 36],
  ['half a dozen', 6],
  ['One 9-inch pie, serves 6', 6],
  ['Two 8" cakes', 2],
  ['9x13 inch pan (12 servings)', 12],
  ['24 cookies, for 8 people', 8],
  ['Serves four', 4],
  ['Für 4 Personen', 4],
  ['2人分', 2],
  ['a 20 cm tin', null],
])('servings of %j count as %s', (text, servings) => {
  expect(parse(`>> servings: ${text}\nStir.`).servings).toBe(servings)
})

test('another size of egg is an effect, and another spelling of a time is none', () => {
  const effects = recipeEffects(parse('@eggs{2 large} ~{90%min}'), parse('@eggs{2 small} ~{1 hour 30 minutes}'))
  expect(effects.map(({ text }) => text)).toEqual(['eggs 2 large → 2 small'])
})

describe('the list', () => {
  test.each([
    ['@eggs{2 large} @eggs{3 large}', ['5 large eggs']],
    ['@large eggs{2} @egg{1 small} @eggs{1}', ['4 eggs']],
    ['@cold butter{50%g} @melted butter{25*%g} @butter, softened{25%g}', ['100 g butter']],
    [
      '@tomatoes{2} @crushed tomatoes{1%can} @hot sauce{} @sauce',
      ['1 can crushed tomatoes', 'hot sauce', 'sauce', '2 tomatoes'],
    ],
    ['@bay leaf{1} @bay leaves{2} @Ei{1} @Eier{2%Stück}', ['3 bay leaf', '3 Ei']],
    ["@huile d'olive{5%cl} @huile d’olive{3%cl}", ["8 cl huile d'olive"]],
    ['@cream{100%ml} @cream{1%tbsp}', ['115 ml cream']],
    ['@cream{10%ml} @cream{2%tbsp}', ['40 ml cream']],
    ['@oil{18.9%tbsp}', ['1¼ cups oil']],
    ['@stock{5.56%cups}', ['5⅔ cups stock']],
    ['@Öl{20%EL}', ['300 ml Öl']],
    ['@rice{700%g} @rice{550%g}', ['1.25 kg rice']],
    ['@beef{20%oz} @beef{1%lb}', ['2¼ lb beef']],
    ['@chicken breasts{2 2/3} @beans{1/2%can} @salt{1/2%pinch}', ['1 can beans', '3 chicken breasts', '½ pinch salt']],
    ['@water{1%l} @boiling water{1%cup} @lauwarmes Wasser{1%l} @eau froide{} @rose water{1%tsp}', ['1 tsp rose water']],
  ])('%s', async (body, lines) => expect((await shop([body])).lines).toEqual(lines))

  test('in either system', async () => {
    const body = '@flour{1%cup} @flour{100%g} @milk{2%cups} @beef{1%kg} @cumin{1%tsp}'
    expect((await shop([body], { units: 'metric' })).lines).toEqual([
      '1 kg beef',
      '1 tsp cumin',
      '225 g flour',
      '475 ml milk',
    ])
    expect((await shop([body], { units: 'us' })).lines).toEqual([
      '2¼ lb beef',
      '1 tsp cumin',
      '1 cup + 3¾ oz flour',
      '2 cups milk',
    ])
  })

  test('scaling by 2 and summing two copies agree', async () => {
    const number = fc.oneof(
      fc.integer({ min: 1, max: 2000 }).map(String),
      fc.constantFrom('1/3', '1 1/2', '2¾', '0,25', '1.125', '2-3', '5 or 6', '40*', 'two', 'about 7', '2x400'),
    )
    const unit = fc.constantFrom('', ' large', '%g', ' kg', '%oz', '%cups', '%tsp', '%EL', '%cl', '%cloves', ' tazas')
    const mention = fc.tuple(fc.constantFrom('flour', 'cold butter', 'butter', 'eggs'), number, unit)
    const units = fc.constantFrom(undefined, 'metric', 'us')
    await fc.assert(
      fc.asyncProperty(fc.array(mention, { minLength: 1, maxLength: 5 }), units, async (mentions, units) => {
        const body = mentions.map(([name, number, unit]) => `@${name}{${number}${unit}}`).join(' ')
        const [doubled, twice] = [await shop([body], { servings: 4, units }), await shop([body, body], { units })]
        const read = ({ items }) => items.map((item) => item.unscaled ?? item.amount)
        expect(read(doubled)).toEqual(read(twice))
      }),
    )
  })

  test.each([
    ['@it{1%kg}', '@it{250%g}', ['0.75 kg']],
    ['@it{1%cup}', '@it{1%l}', []],
    ['@it{6 large} @it{100%g}', '@it{2}', ['4 large', '100 g']],
  ])('%s less %s leaves %j', (need, have, left) => {
    const amountsIn = (body) => parse(body).ingredients.map(({ amount }) => amount)
    expect(subtractAmounts(amountsIn(need), amountsIn(have)).map(printAmount)).toEqual(left)
  })
})

test.each([
  ['metric', '@flour{2%cups}', '250 g flour'],
  ['metric', '@almond flour{1%cup}', '235 ml almond flour'],
  ['metric', '@rice{1%cup}(cooked)', '235 ml rice (cooked)'],
  ['metric', '@walnuts{1%cup}(chopped)', '115 g walnuts (chopped)'],
  ['metric', '@beef{3%lb} @salt{1%tsp} @eggs{2}', '1.36 kg beef 1 tsp salt 2 eggs'],
  ['metric', 'Heat to 350°F, then 425 degrees F.', 'Heat to 175°C, then 220°C.'],
  ['metric', 'Cook to 160-165 F.', 'Cook to 71-74°C.'],
  ['metric', 'Bake at 400 degrees. Turn it 90 degrees.', 'Bake at 400 degrees (205°C). Turn it 90 degrees.'],
  ['metric', 'Bake at 350°F (180°C).', 'Bake at 350°F (180°C).'],
  ['us', '@milk{250%ml} @oil{30%ml} @rum{5%ml}', '1 cup milk 2 tbsp oil 1 tsp rum'],
  ['us', '@flour{200%g} @beef{900%g} @yeast{2%g}', '7 oz flour 2 lb beef 2 g yeast'],
  [
    'us',
    'Bake at 180C or 220 °C; freeze at -18°C. Add 2 C rice.',
    'Bake at 350°F or 425°F; freeze at 0°F. Add 2 C rice.',
  ],
  ['us', 'Bei 200 Grad backen.', 'Bei 200 Grad (400°F) backen.'],
  ['us', 'Heat to 200C/180C fan/400F.', 'Heat to 200C/180C fan/400F.'],
])('in %s measures, %s', (units, body, text) => expect(shown(body, undefined, units).steps[0].text).toBe(text))

test.each([
  ['2', 8],
  ['6 servings', 6],
  ['0.25 l', 2],
  ['100 g', undefined],
])('a link that asks for %s of a sauce opens it at %s servings', (asked, servings) => {
  const sauce = presentRecipe(parse('---\nservings: 4\nyield: 500%ml\n---\n@basil{100%g}'))
  expect(servingsToMake(asked, sauce)).toBe(servings)
})

test.each([
  ['@it{大さじ2}', '大さじ4 it'],
  ['@it{２%個}', '4 個 it'],
  ['@it{1 000%g}', '2000 g it'],
  ['@it{1,500%kg}', '3 kg it'],
  ['@it{1%cup minus 2 tbsp}', '1¾ cups it'],
  ['@cutlets{8}(thin, about 1 lb total)', '16 cutlets (thin, about 2 lb total)'],
  ['@cutlets{8}(4 oz each)', '16 cutlets (4 oz each)'],
])('twice %s is %s', (body, text) => expect(shown(body, 4).steps[0].text).toBe(text))

test.each([
  ['metric', 'Raise the heat by 25°F.', 'Raise the heat by 14°C.'],
  ['us', 'With a fan, 20°C lower.', 'With a fan, 36°F lower.'],
  ['metric', 'Cool to 68°F by stirring.', 'Cool to 20°C by stirring.'],
])('a difference is no temperature: in %s measures, %s', (units, body, text) =>
  expect(shown(body, undefined, units).steps[0].text).toBe(text),
)

test('the size of a pan is no number of servings', () =>
  expect(presentRecipe(parse('>> servings: 9x13 pan\n@it{1}')).base_servings).toBe(null))

test.each([
  ['@garlic{2%cloves} @garlic cloves{3}', ['5 cloves garlic']],
  ['@whole cloves{3} @pork ribs{4}', ['4 pork ribs', '3 whole cloves']],
  ['@pepper{} @peppers{2} @red pepper{1} @red peppers{2}', ['pepper', '2 peppers', '3 red pepper']],
])('%s is bought as %j', async (body, lines) => expect((await shop([body])).lines).toEqual(lines))
