import { expect, test } from 'vitest'
import { kitchen } from '../support/kitchen.ts'

const recipes = {
  'mains/dal.cook': '---\ntitle: Dal\nservings: 3\n---\nBoil @lentils{300%g}, @eggs{3} and @?chilli in @water{1%l}.',
  'soups/soup.cook': '---\nservings: 2\n---\nBoil @lentils{100%g}, @leek{1} and @salt.',
}

async function household(files = {}) {
  const home = await kitchen({ ...recipes, ...files })
  const { shopping } = home.library
  const lines = async (who = home.owner, units = undefined) =>
    (await shopping.list(who, units)).aisles.flatMap(({ items }) =>
      items.map(({ name, amount, checked, in_stock }) =>
        [checked && '✓', name, amount, in_stock && '(in stock)'].filter(Boolean).join(' '),
      ),
    )
  return {
    ...home,
    shopping,
    lines,
    add: (entry) => shopping.add(home.owner, entry),
    change: (...changes) => shopping.change(home.owner, changes),
  }
}

test('a tick is an amount: needing less keeps it, and needing more shows the rest', async () => {
  const { shopping, owner, add, lines, text } = await household()
  await add({ slug: 'dal' })
  await shopping.check(owner, 'Lentil', true)
  expect(await text('.shopping-checked')).toBe('+ lentils\n-- bought: 300%g\n')
  expect(await lines(owner, 'us')).toContainEqual(expect.stringMatching(/^✓ lentils .* oz/))
  await add({ slug: 'dal', servings: 2 })
  expect(await text('.shopping-list')).toBe('./mains/dal{0.66666667}\n')
  expect(await lines()).toEqual(['chilli', 'eggs 2', '✓ lentils 200 g'])
  await add({ slug: 'dal', servings: 5 })
  expect(await lines()).toContain('lentils 200 g')
  await shopping.check(owner, 'lentils', true)
  expect(await lines()).toContain('✓ lentils 500 g')
})

test('a finished list starts clean, keeps what the finisher had not seen, and ignores a late tick', async () => {
  const { shopping, owner, add, lines, change } = await household()
  await add({ slug: 'dal' })
  await shopping.check(owner, 'eggs', true)
  const { number, entries } = await shopping.list(owner)
  await add({ item: 'bin bags' })
  const finish = { type: 'finish', list: number, keys: entries.map(({ key }) => key) }
  await change(finish)
  await add({ slug: 'dal' })
  await change({ type: 'tick', list: number, name: 'lentils', checked: true, amounts: [] }, finish)
  expect(await lines()).toEqual(['bin bags', 'chilli', 'eggs 3', 'lentils 300 g'])
})

test('an old tick does not come back as bought', async () => {
  const { add, lines } = await household({ '.shopping-list': 'salt', '.shopping-checked': '+ salt\n+ Eggs' })
  await add({ slug: 'dal' })
  expect(await lines()).toEqual(['chilli', 'eggs 3', 'lentils 300 g', '✓ salt'])
  await add({ item: 'salt' })
  expect(await lines()).toContain('salt')
})

test('two people who each make the list first end with one, and a change sent twice counts once', async () => {
  const { change, text, idOf } = await household()
  const first = [
    { type: 'item', text: '2 l milk' },
    { type: 'add', id: await idOf('mains/dal.cook') },
  ]
  await Promise.all([change(...first), change({ type: 'item', text: 'bin bags' }), change(...first)])
  expect((await text('.shopping-list')).split('\n').sort()).toEqual(['', './mains/dal', 'bin bags', 'milk{2%l}'])
})

test('a plan counts a recipe each time, and the list follows a move and tells of the trash', async () => {
  const menu = '= Monday\n@./mains/dal{}\n\n= Tuesday\n@./mains/dal{6%servings} with @rice{1%cup}\n'
  const { library, owner, shopping, add, lines, text, idOf } = await household({ 'plans/Week.menu': menu })
  await add({ menu: 'plans/Week.menu' })
  const id = await idOf('mains/dal.cook')
  await library.moves.move(owner, id, 'soups/Red Dal.cook')
  expect(await text('.shopping-list')).toBe('./plans/Week.menu\n  ./soups/Red Dal\n  ./soups/Red Dal{2}\n')
  expect(await lines()).toEqual(['chilli', 'eggs 9', 'lentils 900 g', 'rice 1 cup'])
  expect((await shopping.forMenu(owner, 'plans/Week.menu')).aisles).toEqual((await shopping.list(owner)).aisles)
  await library.files.trash(owner, id)
  expect((await shopping.list(owner)).messages).toEqual([expect.stringContaining('Red Dal was not found')])
})

test('the pantry is taken off the list, and ranks the recipes', async () => {
  const { library, owner, add, lines } = await household({
    'config/pantry.conf': '[fridge]\neggs = "12"\nlentils = "0.1%kg"\n',
  })
  await add({ slug: 'dal' })
  expect(await lines()).toEqual(['chilli', 'eggs 3 (in stock)', 'lentils 200 g'])
  const ranked = async (query) =>
    (await library.recipes.list(owner, query)).recipes.map(({ slug, missing }) => [slug, ...missing])
  expect(await ranked({ pantry: true })).toEqual([['dal'], ['soup', 'leek', 'salt']])
  expect(await ranked({ have: ['Leeks', 'lentil', 'salt'] })).toEqual([['soup'], ['dal', 'eggs']])
  const { next_cursor: cursor } = await library.recipes.list(owner, { have: ['leek', 'salt'], limit: 1 })
  expect(await ranked({ have: ['leek', 'salt'], cursor })).toEqual([['dal', 'lentils', 'eggs']])
})

test('someone limited to a folder has that folder’s list, and sees nothing from outside', async () => {
  const { shopping, member, add, lines, idOf, text } = await household({
    'config/pantry.conf': 'salt = "1%kg"',
    'soups/.shopping-list': './mains/dal\n',
  })
  await add({ item: 'a present' })
  const { principal } = await member('Sam', 'recipes:write', ['soups'])
  await shopping.add(principal, { slug: 'soup' })
  expect(await text('soups/.shopping-list')).toBe('./mains/dal\n./soup\n')
  expect(await lines(principal)).toEqual(['leek 1', 'lentils 100 g', 'salt'])
  expect((await shopping.sources(principal, [await idOf('mains/dal.cook')])).dishes).toMatchObject([
    { path: 'soups/soup.cook' },
  ])
})

test('someone with two folders cannot put one’s recipes where the other’s people read them', async () => {
  const { shopping, member, lines } = await household()
  const { principal } = await member('Sam', 'recipes:write', ['mains', 'soups'])
  await expect(shopping.add(principal, { slug: 'soup' })).rejects.toMatchObject({ code: 'forbidden' })
  expect((await shopping.list((await member('Kim', 'recipes:read', ['mains'])).principal)).entries).toEqual([])
  expect(await lines(principal)).toEqual([])
})

test('a list that was stored as an attachment is read, and becomes a document', async () => {
  const { add, lines, text } = await household({ '.shopping-list': Buffer.from('cr\xe8me\r\n', 'latin1') })
  expect(await lines()).toEqual(['crème'])
  await add({ item: 'salt' })
  expect(await text('.shopping-list')).toBe('crème\nsalt\n')
})

test('an agent’s suggestion on the list outlasts an addition, and rejecting it keeps the addition', async () => {
  const { library, owner, agent, add, text } = await household({ '.shopping-list': 'salt\nmilk\n' })
  const id = await agent.suggest('.shopping-list', 'milk\n', 'oat milk\n')
  await add({ item: 'tea' })
  expect(await text('.shopping-list', 'accepted')).toBe('salt\noat milk\ntea\n')
  await library.decisions.decide(owner, id, 'reject', {})
  expect(await text('.shopping-list')).toBe('salt\nmilk\ntea\n')
})

test('a plan goes on the list as its shopper saw it, even before their edits to it arrive', async () => {
  const { change, text, idOf } = await household({ 'Week.menu': '= Monday\n@./mains/dal{}' })
  await change({ type: 'add', id: await idOf('Week.menu'), menu: '= Monday\n@./soups/soup{4%servings}' })
  expect(await text('.shopping-list')).toBe('./Week.menu\n  ./soups/soup{2}\n')
})

const tick = (name, amounts, checked = true) => ({ type: 'tick', list: 1, name, checked, amounts })
const itemOf = async ({ shopping, owner }, name) =>
  (await shopping.list(owner)).aisles.flatMap(({ items }) => items).find((item) => item.name === name)

test('a late tick for less does not lower what was bought, and unticking the rest keeps the first part', async () => {
  const home = await household({ '.shopping-list': './mains/dal{2}' })
  await home.change(tick('lentils', ['300%g']), tick('lentils', ['0.6%kg']), tick('lentils', ['300%g']))
  const { checked, to_untick } = await itemOf(home, 'lentils')
  expect(checked).toBe(true)
  await home.change(tick('lentils', to_untick, false))
  expect(await itemOf(home, 'lentils')).toMatchObject({ checked: false, amount: '300 g', bought: '300 g' })
})

test('a tick with no amount, ours or another program’s, does not cover what is needed later', async () => {
  const { shopping, owner, add, lines } = await household({
    '.shopping-list': 'eggs\nlentils{100%g}\n',
    '.shopping-checked': '+ lentils\n',
  })
  await shopping.check(owner, 'eggs', true)
  await add({ slug: 'dal' })
  expect(await lines()).toEqual(['chilli', 'eggs 3', 'lentils 300 g'])
})

test('what was done offline does not untick what another bought, nor bring a finished recipe back', async () => {
  const { change, lines, idOf } = await household({ '.shopping-list': 'milk\n', '.shopping-checked': '+ milk\n' })
  await change({ type: 'item', text: 'Milk' }, { type: 'update', id: await idOf('mains/dal.cook'), servings: 6 })
  expect(await lines()).toEqual(['✓ milk'])
})

test('finishing can keep what is left, and keeps the tick on what the finisher had not seen', async () => {
  const { shopping, owner, add, change, lines } = await household({ '.shopping-list': './mains/dal{2}\nbin bags\n' })
  const keys = (await shopping.list(owner)).entries.map(({ key }) => key)
  await add({ item: 'tea' })
  await change(tick('tea', ['some']), tick('eggs', ['6']), tick('chilli', ['some']), tick('lentils', ['200%g']))
  await change({ type: 'finish', list: 1, keys, keep: true })
  expect(await lines()).toEqual(['bin bags', 'lentils 400 g', '✓ tea'])
})

const pizza = {
  'pizza.cook': 'Top @./basics/dough{2} with @cheese{100%g}.',
  'basics/dough.cook': 'Knead @flour{250%g}.',
  'Week.menu': '= Monday\n@./pizza{2} with @olives{5}',
}

test('the list names a plan by its extension and nests the recipes that are used, as CookCLI needs', async () => {
  const { library, owner, add, text, idOf } = await household(pizza)
  await add({ menu: 'Week.menu' })
  await add({ slug: 'pizza' })
  await library.moves.move(owner, await idOf('Week.menu'), 'plans/March.menu')
  expect(await text('.shopping-list')).toBe(
    './plans/March.menu\n  ./pizza{2}\n    ./basics/dough{4}\n./pizza\n  ./basics/dough{2}\n',
  )
})

test('CookCLI’s list reads as CookCLI means it: nested multipliers are final, and a recipe twice is two batches', async () => {
  const list = './Week.menu{2}\n  ./pizza{4}\n    ./basics/dough\n./soups/soup.cook\n./soups/soup.cook\n'
  const { shopping, owner, lines } = await household({ ...pizza, '.shopping-list': list })
  expect(await lines()).toEqual(['cheese 400 g', 'flour 2 kg', 'leek 2', 'lentils 200 g', 'olives 10', 'salt'])
  const { entries } = await shopping.list(owner)
  expect(entries.map(({ name, servings, outdated }) => [name, servings, outdated])).toEqual([
    ['Week', undefined, undefined],
    ['soup', 4, undefined],
  ])
})

test('new servings rewrite what is nested in a recipe, and keep its comments', async () => {
  const list = './pizza{2} -- Friday\n  ? basil{2%sprigs}\n  ./basics/dough{4} -- ahead\n'
  const { add, text } = await household({ ...pizza, '.shopping-list': list })
  await add({ slug: 'pizza', servings: 3 })
  expect(await text('.shopping-list')).toBe('./pizza{3} -- Friday\n  ? basil{3%sprigs}\n  ./basics/dough{6} -- ahead\n')
})

test('the list says when its plan has changed, until it is updated', async () => {
  const { shopping, owner, add } = await household({ ...pizza, '.shopping-list': './Week.menu\n  ./mains/dal\n' })
  expect((await shopping.list(owner)).entries).toMatchObject([{ outdated: true }])
  await add({ menu: 'Week.menu' })
  expect((await shopping.list(owner)).entries[0]).not.toHaveProperty('outdated')
})

test('a recipe that is used counts by its ingredients, unless it is at hand or out of sight', async () => {
  const { library, owner, member } = await household({ ...pizza, 'soups/pie.cook': 'Roll @./basics/dough{}.' })
  const missing = async (who, query, have) => (await library.recipes.list(who, { query, have })).recipes[0].missing
  expect(await missing(owner, 'pizza', ['cheese'])).toEqual(['flour'])
  expect(await missing(owner, 'pizza', ['dough'])).toEqual(['cheese'])
  expect(await missing((await member('Sam', 'recipes:read', ['soups'])).principal, 'pie', ['salt'])).toEqual(['dough'])
})

test('someone who cannot see a recipe on a folder’s list leaves its ticks alone', async () => {
  const list = { 'mains/.shopping-list': './../soups/soup\n', 'mains/.shopping-checked': '+ leek\n' }
  const { shopping, member, lines } = await household(list)
  await shopping.add((await member('Kim', 'recipes:write', ['mains'])).principal, { item: 'tea' })
  expect(await lines((await member('Sam', 'recipes:read', ['mains', 'soups'])).principal)).toContain('✓ leek 1')
})
