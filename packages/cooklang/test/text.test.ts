import fc from 'fast-check'
import { expect, test } from 'vitest'
import { convertText } from '../src/importers/text.ts'
import { errorsOf, presentRecipe } from '../src/recipe.ts'
import { parse } from './support/cooklang.ts'

const letters = {
  title: 'T',
  description: 'D',
  ingredient: 'I',
  step: 'S',
  note: 'N',
  group: 'G',
  section: 'H',
  label: 'L',
}
/** A letter for each line's role: in lower case if it continues the line before, and with "?" if it is doubtful. */
const rolesIn = (text, chosen = {}) =>
  convertText(text, chosen)
    .lines.map(
      ({ role, continues, doubt }) => (continues ? letters[role].toLowerCase() : letters[role]) + (doubt ? '?' : ''),
    )
    .join('')
const shown = (text, servings = undefined) => presentRecipe(parse(convertText(text).text), servings)

const pancakes = `Pancakes
Serves 2 | Prep: 5 min

Ingredients
- 2 eggs
- 100 g flour
- salt

Method
1. Whisk the eggs, flour and salt.
2. Fry for 2 minutes.

Notes
They freeze well.`

test('a pasted recipe scales', () => {
  const { ingredients, steps, notes, metadata } = shown(pancakes, 4)
  expect(ingredients.map(({ name, quantity }) => [name, quantity])).toEqual([
    ['eggs', 4],
    ['flour', 200],
    ['salt', null],
  ])
  expect([steps.length, notes[0].text, metadata['prep time']]).toEqual([2, 'They freeze well.', '5 min'])
  expect(convertText(pancakes)).toMatchObject({ title: 'Pancakes', doubts: [] })
})

test.each([
  ['no headings', 'Dal\n200 g lentils\nsalt\n1 onion\nRinse the lentils.\nfry the onion and add', 'TIIISS'],
  ['a title with a number', '3 Bean Chili\n\n400 g beans\n1 onion\n\nSimmer it all for an hour.', 'TIIS'],
  ['a title with a number in words', 'One Pot Pasta\n200 g pasta\ndrizzle of oil\nBoil it all.', 'TIIS'],
  ['a title with a time', '5 minute toast\n2 slices bread\nGrill it.', 'TIS'],
  ['a list that starts with no amount', 'Salad\n\nlettuce\n2 tomatoes\n\nToss.', 'TI?IS'],
  [
    'a chat',
    '[3/4/26, 18:22] Mum: Hi love, here it is\n[3/4/26, 18:23] Mum: *Flapjack*\n200g oats\n100g butter\nMelt and mix',
    'DTIIS',
  ],
  [
    'Markdown',
    '# Pie\nA good pie.\n## Ingredients\n### Crust\n* 200 g flour\n## Directions\n### Crust\n1. Knead.',
    'TDLGILHS',
  ],
  ['groups', 'Tart\nFor the pastry\n200 g flour\nFor the filling:\n3 apples\nRoll out and fill.', 'TGIGIS'],
  ['German', 'Suppe\nZutaten für 4 Personen:\n1 Zwiebel\nSalz\nZubereitung:\nAlles kochen.', 'TLIILS'],
  [
    'French',
    'Crêpes\nPour 4 personnes\n250 g de farine\n4 œufs\n\nMélanger la farine et les œufs, puis cuire.',
    'TLIIS',
  ],
  ['Japanese', '卵焼き\n【材料】\n卵 3個\n塩 少々\n【作り方】\n①卵を混ぜる。\n②焼く。', 'TLIILSS'],
  ['emoji', 'Toast 🍞\n🛒 Ingredients:\n2 slices bread\n👩‍🍳 Method:\n1️⃣ Toast it', 'TLILS'],
  [
    'a book',
    'STEW\nServes 4\n500 g beef, trimmed and\ncubed\n2 carrots\nBrown the beef in a heavy pan, then add the\ncarrots and leave it to simmer gently for\n2 hours.\nServe hot.',
    'TLIiISssS',
  ],
  [
    'a step among the ingredients',
    'Rice\nIngredients\n200 g rice\nRinse it well under the tap.\nMethod\nBoil.',
    'TLII?LS',
  ],
  ['an ingredient among the steps', 'Rice\nIngredients\n200 g rice\nMethod\nBoil.\n1 tsp salt', 'TLILSS?'],
])('%s', (_, text, roles) => expect(rolesIn(text)).toBe(roles))

test('a message may have its list on one line, and its steps on another', () => {
  const { ingredients, steps } = shown(
    'Scones\nYou need: 200 g flour, 50 g butter, softened, 1 egg and 2 tbsp milk\nMethod: 1. Mix the flour, butter, egg and milk. 2. Bake.',
  )
  expect(ingredients.map(({ name }) => name)).toEqual(['flour', 'butter', 'egg', 'milk'])
  expect(steps).toHaveLength(2)
})

test('a person can say what a doubtful line is', () => {
  expect(rolesIn('Rice\nIngredients\n200 g rice\nMethod\nBoil.\n1 tsp salt', { 6: 'ingredient' })).toBe('TLILSI')
})

test('what is missing is said, and what is no recipe is refused', () => {
  expect(convertText('2 eggs\n100 g flour').doubts).toEqual([
    expect.stringContaining('No title'),
    expect.stringContaining('No steps'),
  ])
  for (const text of ['', ' \n ', 'Hello']) expect(() => convertText(text)).toThrow('No ingredients or steps')
  expect(() => convertText('Stir.\n'.repeat(10_000))).toThrow('one recipe at a time')
})

test('in any order of lines, none is lost and the Cooklang has no error', () => {
  const lines = [
    'Ingredients:',
    'Method',
    'Notes',
    '',
    '21 eggs',
    '- saffron',
    '1. Whisk @ speed',
    'Leave it overnight in a cold larder.',
    'Topping:',
    'Serves 14',
    'Serves 16',
  ]
  const kept = {
    '21 eggs': '21',
    '- saffron': 'saffron',
    '1. Whisk @ speed': 'Whisk',
    'Leave it overnight in a cold larder.': 'larder',
    'Serves 14': '14',
    'Serves 16': '16',
  }
  fc.assert(
    fc.property(fc.shuffledSubarray(lines), (some) => {
      const { text } = convertText([...some, 'Method', 'Stir.'].join('\n'))
      expect(errorsOf(parse(text))).toEqual([])
      for (const line of some) expect(text).toContain(kept[line] ?? '')
    }),
  )
})

const amountsIn = (text) =>
  presentRecipe(parse(convertText(text).text)).ingredients.map(({ amount, name }) => `${amount} ${name}`.trim())

test.each([
  [
    'Блины\nИнгредиенты:\nМолоко\n500 мл\nЯйца\n3 шт.\nСоль\nМука\n200 г\nПриготовление:\nСмешать.',
    ['500 мл Молоко', '3 шт Яйца', 'Соль', '200 г Мука'],
  ],
  ['Chili\nIngredients\n1x 2x 3x\n▢\n1\nlb\nbeef\n2 cans beans\nMethod\nCook.', ['1 lb beef', '2 cans beans']],
  ['Tea\nIngredients\nsugar\n3 cloves\nMethod\nBrew.', ['sugar', '3 cloves']],
])('an amount on a line of its own joins its name: %j', (text, amounts) => expect(amountsIn(text)).toEqual(amounts))

test('an amount that could belong to either neighbour is marked', () =>
  expect(rolesIn('Cake\nIngredients\nsalt\n200 g\nflour\n2\neggs\nMethod\nBake.')).toBe('TLII?II?ILS'))

test('numbers of steps, hashtags and a mail’s signature are no steps', () => {
  const text = 'Dal\nIngredients\n1 cup lentils\nMethod\n1\nRinse.\n2\nBoil.\n#dal #vegan\nSent from my iPhone'
  expect(
    presentRecipe(parse(convertText(text).text))
      .steps.slice(1)
      .map((step) => step.text),
  ).toEqual(['Rinse.', 'Boil.'])
})

test('a word that the margin broke is whole again if the text has it whole', () => {
  const text = 'Suppe\n\n2 Zwiebeln\n\nDie Kartoffeln schälen und mit den Zwie-\nbeln in der Brühe\nkochen.'
  expect(convertText(text).text).toContain('mit den @Zwiebeln{2} in der Brühe kochen.')
})
