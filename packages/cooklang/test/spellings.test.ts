// The ways in which people spell one amount, in stored recipes, imported lines and pasted text.
import { expect, test } from 'vitest'
import { ingredientIn } from '../src/importers/ingredient-lines.ts'
import { convertText } from '../src/importers/text.ts'
import { writeCooklang } from '../src/importers/write.ts'
import { presentRecipe } from '../src/recipe.ts'
import { parse } from './support/cooklang.ts'

const shown = (body, servings?, units?) => presentRecipe(parse(`>> servings: 2\n${body}`), servings, units)
const written = (parts) =>
  writeCooklang({ title: 'R', metadata: {}, tags: [], ingredients: [], steps: [], notes: [], ...parts })

test.each([
  // Mixed numbers and ranges
  ['1-1/2 to 2 cups sugar', '1½-2 cups', 'sugar'],
  ['2 to 2-1/2 pounds beef', '2-2½ pounds', 'beef'],
  ['1 ¹/₂ cups rice', '1½ cups', 'rice'],
  ['1/3rd cup sugar', '⅓ cup', 'sugar'],
  ["1'5 kg de patatas", '1.5 kg', 'patatas'],
  ['entre 200 y 250 g de harina', '200-250 g', 'harina'],
  ['od 2 do 3 łyżek cukru', '2-3 łyżki', 'cukru'],
  ['üç dört adet domates', '3-4 adet', 'domates'],
  // Numbers in several words
  ['two-thirds of a cup of milk', '⅔ cup', 'milk'],
  ['one and two thirds cups flour', '1⅔ cups', 'flour'],
  ['two hundred and fifty grams flour', '250 grams', 'flour'],
  ['twenty-four cookies', '24', 'cookies'],
  ['twenty four-inch skewers', '20', 'four-inch skewers'],
  ['a quarter-pound bacon', '¼ pound', 'bacon'],
  ['a half-dozen eggs', '6', 'eggs'],
  ['2 chili freschi', '2', 'chili freschi'],
  ['five-spice powder', '', 'five-spice powder'],
  ['ein Viertelliter Milch', '0.25 liter', 'Milch'],
  ['trois quarts de litre de lait', '0.75 litre', 'lait'],
  ['3 quarts water', '3 quarts', 'water'],
  ['dos tercios de taza de azúcar', '⅔ taza', 'azúcar'],
  ['2 с половиной стакана муки', '2½ стакана', 'муки'],
  ['полстакана молока', '½ стакана', 'молока'],
  ['on iki adet yumurta', '12 adet', 'yumurta'],
  // A part after the unit
  ['kilo y medio de patatas', '1.5 kilos', 'patatas'],
  ['1 kg 500 de pommes', '1.5 kg', 'pommes'],
  ['1 litre 200 ml water', '1200 ml', 'water'],
  ['1 pound, 4 ounces flour', '1¼ pounds', 'flour'],
  // Counts and sizes
  ['400g x 2 tins tomatoes', '2 tins', 'tomatoes'],
  ['2 puszki po 400 g pomidorów', '2 puszki', 'pomidorów'],
  ['9-inch pie crust', '1', 'pie crust'],
  ['Eggs: 2 large', '2', 'Eggs'],
  ['2 gr. Dosen Tomaten', '2 Dosen', 'Tomaten'],
  // Units
  ['Farina g 200', '200 g', 'Farina'],
  ['2 cuilleres a soupe de miel', '2 cuilleres a soupe', 'miel'],
  ['2 colheres rasas de sopa de açúcar', '2 colheres de sopa', 'açúcar'],
  ['Сахар 2 ст/л', '2 ст. л', 'Сахар'],
  ['砂糖 小さじ2分の1', '小さじ½', '砂糖'],
  ['酒 大さじ1～大さじ2', '大さじ1-2', '酒'],
  // Numbers in names
  ['Farina 0 200 g', '200 g', 'Farina 0'],
  ['Farina tipo 1 200 g', '200 g', 'Farina tipo 1'],
  ['Яйца С1 - 2 шт.', '2 шт', 'Яйца'],
  ['80/20 ground beef, 1 lb', '1 lb', '80/20 ground beef'],
  ['三つ葉 1束', '1 束', '三つ葉'],
  ['七味唐辛子 少々', '', '七味唐辛子'],
])('%s is %s of %s', (line, amount, name) => {
  const imported = written({ ingredients: [ingredientIn(line)] })
  const pasted = convertText(`Dish\n\nIngredients\n${line}\n\nMethod\nStir.`).text
  for (const text of [imported, pasted])
    expect(presentRecipe(parse(text)).ingredients).toMatchObject([{ amount, name }])
})

test.each([
  ['1 tsp each salt and pepper', 'each of several'],
  ['je 1 TL Salz und Pfeffer', 'each of several'],
  ['75 g rice per person', 'one person'],
  ['12 inch tortillas', 'size of one'],
  ['2 cups cubed', 'No food'],
  ['1 gr. Zwiebel', 'size'],
  ['Farina 1 200 g', 'one number'],
  ['みりん 大2', '大さじ'],
])('%s is to be checked', (line, doubt) => expect(ingredientIn(line).doubt).toContain(doubt))

test.each([
  ['1-1/2 to 2%cups', '3-4 cups'],
  ['1 500%g', '3000 g'],
  ['two thirds%cup', '1⅓ cups'],
  ['a%cup', '2 cups'],
  ['una taza', '2 tazas'],
  ['a pinch', 'a pinch'],
  ['1%taza y media', '3 tazas'],
  ['1%cup and a half', '3 cups'],
  ['1個半', '3 個'],
  ['bir buçuk%su bardağı', '3 su bardağı'],
  ['2-14 oz%cans', '4x14 oz cans'],
])('twice {%s} is %s', (amount, doubled) =>
  expect(shown(`@it{${amount}}`, 4)).toMatchObject({ ingredients: [{ amount: doubled }], warnings: [] }),
)

test('a number in words that cannot be scaled is flagged', () =>
  expect(shown('@it{two or so}', 4).ingredients).toMatchObject([{ unscaled: true }]))

test.each([
  ['Bake for twenty five minutes.', 25],
  ['Bake 1 hour 30 to 1 hour 45 minutes.', 90],
  ['Eine Viertelstunde backen.', 15],
  ["Cuire trois quarts d'heure.", 45],
  ['Hornear treinta y cinco minutos.', 35],
  ["Cuocere mezz'ora.", 30],
  ['Варить полчаса.', 30],
  ['On beş dakika pişirin.', 15],
])('%s takes %i minutes, and reads as it did', (text, minutes) => {
  const { steps, warnings } = presentRecipe(parse(written({ steps: [{ text }] })))
  expect([steps, warnings]).toMatchObject([[{ text, timers: [{ seconds: minutes * 60 }] }], []])
})

test.each([
  ['metric', 'Bake at 350/375°F.', 'Bake at 175/190°C.'],
  ['metric', 'Keep it between 350 and 375°F.', 'Keep it between 175 and 190°C.'],
  ['metric', 'Reduce the oven temperature 25°F.', 'Reduce the oven temperature 14°C.'],
  ['metric', 'Lower the eggs into 68°F water.', 'Lower the eggs into 20°C water.'],
  ['metric', 'При 350 градусах по Фаренгейту.', 'При 175°C.'],
  ['us', 'Bei 180 °C (Umluft 160) backen.', 'Bei 350°F (Umluft 325°F) backen.'],
  ['us', 'Hornear a 350 grados.', 'Hornear a 350 grados.'],
  ['metric', '@flour{2%heaped cups}', '2 heaped cups flour'],
])('in %s measures, %s', (units, body, text) => expect(shown(body, undefined, units).steps[0].text).toBe(text))

test.each([
  ['Serves twenty-four', 24],
  ['für vier Personen', 4],
  ['26er Springform', null],
])('%s is for %s', (text, servings) =>
  expect(presentRecipe(parse(`>> servings: ${text}\n@it{1}`)).base_servings).toBe(servings),
)
