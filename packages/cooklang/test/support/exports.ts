import { gzipSync } from 'node:zlib'
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js'

export const jpeg = new Uint8Array([0xff, 0xd8, 0xff, 0xe0, 1, 2, 3])
export const webp = new Uint8Array(Buffer.from('RIFF\0\0\0\0WEBPVP8 '))

export const bytesOf = (value) =>
  value instanceof Uint8Array
    ? value
    : new TextEncoder().encode(typeof value === 'string' ? value : JSON.stringify(value))

export const gzip = (value) => new Uint8Array(gzipSync(bytesOf(value)))

export async function zip(files, options = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options })
  for (const [path, value] of Object.entries(files)) await writer.add(path, new Uint8ArrayReader(bytesOf(value)))
  return writer.close()
}

export const paprikaRecipe = {
  uid: 'A1',
  name: 'Flat Bread: the #1',
  servings: '4',
  source: 'Gran',
  source_url: 'https://example.com/bread',
  prep_time: '10 min',
  rating: 5,
  categories: ['Baking', 'Quick'],
  ingredients: 'Dough:\n1½ cups plain flour, sifted\n200ml water\n1/2 tsp salt\n\nTopping:\n2 tbsp olive oil\nza’atar',
  directions:
    '1. Mix the flour, 200 ml water and salt.\r\n\r\n2. Rest for 20-30 minutes -- no less.\nBake @ 220C with the oil.',
  notes: 'Freezes well.\nGood with soup.',
  nutritional_info: '210 kcal',
  photo_data: Buffer.from(jpeg).toString('base64'),
}

export const mealieRecipe = {
  name: 'Leek Soup',
  slug: 'leek-soup',
  recipe_servings: 4,
  recipe_yield: '',
  perform_time: 'PT90M',
  org_url: 'https://example.com/soup',
  tags: [{ name: 'Winter' }],
  recipe_category: [{ name: 'Soup' }],
  tools: [{ name: 'Blender' }],
  recipe_ingredient: [
    { quantity: 3, unit: null, food: { name: 'leek' }, note: 'sliced' },
    { quantity: 0.3333333, unit: { name: 'cup' }, food: { name: 'cream' }, note: '' },
    { quantity: 1, unit: null, food: null, note: '750 ml stock' },
  ],
  recipe_instructions: [
    { title: 'Base', text: 'Soften the leeks, then add the stock.' },
    { title: '', text: 'Stir in the cream.' },
  ],
  notes: [{ title: 'Tip', text: 'Wash well.' }],
  nutrition: { calories: '180', fat_content: '9', sugar_content: null },
}

export const tandoorRecipe = {
  name: 'Crumble',
  keywords: [{ name: 'pudding' }],
  working_time: 15,
  waiting_time: 0,
  servings: 6,
  servings_text: 'bowls',
  steps: [
    {
      name: 'Fruit',
      instruction: 'Toss {{ ingredients[0] }} with the sugar.',
      time: 0,
      ingredients: [
        { food: { name: 'apples' }, unit: null, amount: '4.0000000000000000', note: '' },
        { food: { name: 'sugar' }, unit: { name: 'g' }, amount: 30, note: null },
      ],
    },
    {
      name: 'Top',
      instruction: 'Rub the butter into the sugar. Bake.',
      time: 35,
      ingredients: [
        { food: { name: 'sugar' }, unit: { name: 'g' }, amount: 80 },
        { food: { name: 'butter' }, unit: { name: 'g' }, amount: 100, note: 'cold' },
        { food: { name: 'salt' }, unit: null, amount: 1, no_amount: true },
      ],
    },
  ],
}

export const linkedRecipe = {
  '@context': 'https://schema.org',
  '@graph': [
    { '@type': 'Person', '@id': '#cook', name: 'The Kitchen' },
    {
      '@type': ['Recipe', 'NewsArticle'],
      name: 'Mac &amp;amp; Cheese',
      author: { '@id': '#cook' },
      image: [{ '@type': 'ImageObject', url: 'https://example.com/mac.jpg' }],
      recipeYield: ['4', '4 servings'],
      totalTime: 'PT1H5M',
      keywords: 'pasta, comfort',
      recipeIngredient: ['250 g macaroni', '&frac12; cup milk', '200g/7oz cheddar cheese (grated)'],
      recipeInstructions: [
        {
          '@type': 'HowToSection',
          name: 'Pasta',
          itemListElement: [
            { '@type': 'HowToStep', name: 'Boil the…', text: '<p>Boil the macaroni for 8 minutes.</p>' },
          ],
        },
        { '@type': 'HowToStep', name: 'Finish', text: 'Add the milk &amp; cheddar.' },
      ],
    },
  ],
}

export const microdataPage = `<!doctype html><article itemscope itemtype="http://schema.org/Recipe">
  <div itemprop="author" itemscope itemtype="http://schema.org/Person"><span itemprop="name">The Kitchen</span></div>
  <h1 itemprop="name">Cr&egrave;pes</h1><meta itemprop="prepTime" content="PT5M">
  <img itemprop="image" src="data:image/jpeg;base64,${Buffer.from(jpeg).toString('base64')}">
  <ul><li itemprop="recipeIngredient"><b>2</b>
    eggs<li itemprop="recipeIngredient">100 g flour</ul>
  <ol itemprop="recipeInstructions"><li>Whisk the eggs
    and flour.</li><li>Fry.</li></ol></article>`
