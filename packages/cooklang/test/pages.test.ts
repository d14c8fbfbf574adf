import { defaultLimits } from '@stockpot/core'
import { expect, test } from 'vitest'
import { convertPage, convertRecipes } from '../src/importers/convert.ts'
import { durationOf } from '../src/importers/fields.ts'
import { presentRecipe } from '../src/recipe.ts'
import { parse } from './support/cooklang.ts'
import { bytesOf } from './support/exports.ts'

const soup = {
  '@type': 'Recipe',
  name: 'Soup',
  recipeIngredient: ['2 leeks', '500 ml stock'],
  recipeInstructions: ['Simmer the leeks in the stock.'],
}
const json = JSON.stringify(soup)
const script = (data) =>
  `<script type="application/ld+json">${typeof data === 'string' ? data : JSON.stringify(data)}</script>`

async function read(html, contentType = undefined) {
  const page = { url: 'https://cook.example/soups/leek', contentType, bytes: bytesOf(html) }
  const { recipes, problems } = await convertPage(page, defaultLimits)
  const shown = recipes[0] && presentRecipe(parse(recipes[0].text))
  return {
    ...recipes[0],
    count: recipes.length,
    servings: shown?.servings,
    amounts: shown?.ingredients.map(({ name, quantity, unit }) => [quantity, unit, name].filter(Boolean).join(' ')),
    steps: shown?.steps.map(({ text }) => text),
    problems: problems.map(({ message }) => message),
  }
}
const amounts = ['2 leeks', '500 ml stock']

test.each(
  Object.entries({
    'a trailing comma': json.replace(/}$/, ',}').replace('stock"]', 'stock",]'),
    'an escape that JSON lacks': json.replace('Simmer', "Don\\'t boil. Simmer"),
    'a control character': json.replace('Simmer ', 'Simmer\u0003'),
    'a comment': json.replace('"name"', '/* title */ "name"'),
    'a missing comma': json.replace(',"recipeIngredient"', ' "recipeIngredient"'),
    'two objects': `{"@type":"WebSite"},${json}`,
    'escaped quotes': json.replaceAll('"', '&quot;'),
    'keys with capitals': json.replace('recipeInstructions', 'RecipeInstructions'),
  }),
)('JSON-LD with %s converts', async (_, data) => {
  expect(await read(script(data))).toMatchObject({ title: 'Soup', amounts, problems: [] })
})

test('a page says what it lacks', async () => {
  expect((await read(script({ ...soup, recipeInstructions: [] }))).problems).toEqual([
    expect.stringContaining('No steps'),
  ])
  expect((await read(script({ ...soup, recipeIngredient: [null] }))).problems).toEqual([
    expect.stringContaining('No ingredients'),
  ])
  for (const html of ['<p>Hello', script({ '@type': 'Recipe', name: 'Empty' }), script('{"@type":"Recipe", ]]')]) {
    const failure = { recipes: [], problems: [{ message: expect.stringContaining('no recipe') }] }
    expect(await convertRecipes('saved.html', bytesOf(html), defaultLimits)).toMatchObject(failure)
  }
})

test('what the data lacks is taken from the text, and that is said', async () => {
  const body = `<nav><a>Ingredients</a></nav><h1>Leek soup</h1><p>Serves 4</p>
    <div><h2>Ingredients</h2><button>Print</button><ul><li><div>2</div><div>leeks</div><li>500 ml stock</ul>
    <h2>Method</h2><ol><li>Slice the leeks.<li>Simmer them in the stock.</ol><p>Follow us for a new soup every week.</div>`
  const steps = ['Slice the 2 leeks.', 'Simmer them in the 500 ml stock.']
  const problems = [expect.stringContaining("ingredients and steps were picked out of the page's text")]
  expect(await read(body)).toMatchObject({ title: 'Leek soup', servings: 4, amounts, steps, problems })
  expect(await read(script({ '@type': 'Recipe', name: 'Soup' }) + body)).toMatchObject({
    title: 'Soup',
    steps,
    problems,
  })
})

test('microdata that a stray end tag cut off still belongs to its recipe', async () => {
  const html = `<div itemscope itemtype="https://schema.org/Recipe"><b itemprop="name">Soup</b></div>
    <p itemprop="recipeIngredient">2 leeks<p itemprop="recipeIngredient">500 ml stock
    <p itemprop="recipeInstructions" itemscope>Simmer the leeks in the stock.`
  expect(await read(html)).toMatchObject({ title: 'Soup', amounts, problems: [] })
})

test('a recipe that two plugins describe comes once, and two recipes come both', async () => {
  expect((await read(script(soup) + script({ ...soup, recipeYield: 2 }))).count).toBe(1)
  expect((await read(script([soup, { ...soup, name: 'Broth' }]))).count).toBe(2)
})

test('pictures are found from where the page was, and only on the web', async () => {
  const head = '<meta property="og:image" content="//cdn.example/b.jpg">'
  const { imageLinks, text } = await read(head + script({ ...soup, image: ['../a.jpg', 'file:///c.jpg'] }))
  expect(imageLinks).toEqual(['https://cook.example/a.jpg', 'https://cdn.example/b.jpg'])
  expect(text).toContain('source: https://cook.example/soups/leek')
})

test('a page is read in the encoding that it declares', async () => {
  const latin = (head) => Buffer.from(head + script({ ...soup, name: 'Crème' }), 'latin1')
  expect((await read(latin(''), 'text/html; charset=ISO-8859-1')).title).toBe('Crème')
  expect((await read(latin('<meta charset="windows-1251">'))).title).toBe('Crиme')
})

test('a PropertyValue keeps its unit code', async () => {
  const recipeIngredient = [
    { '@type': 'PropertyValue', value: 350, unitCode: 'GRM', name: 'buttermilk' },
    { value: 2, unitCode: 'G24', name: 'honey' },
  ]
  expect((await read(script({ ...soup, recipeIngredient }))).amounts).toEqual(['350 g buttermilk', '2 tbsp honey'])
})

test.each([
  ['PT0D0H30M', '30 minutes'],
  ['P0Y0M0DT1H5M0.000S', '1 hour 5 minutes'],
  ['PT1.5H', '1 hour 30 minutes'],
  ['PTH25MS', '25 minutes'],
  ['P1D', '24 hours'],
  ['PT20-25M', '20-25 minutes'],
  ['PT1 hour', '1 hour'],
  ['PTHM', ''],
  ['PTundefinedM', ''],
  ['PT-476070H19M32S', ''],
  ['Plenty', 'Plenty'],
])('the duration %s is %j', (written, read) => expect(durationOf(written)).toBe(read))
