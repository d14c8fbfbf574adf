import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { kitchen } from '../support/kitchen.ts'

const recipe = (title, body = 'Boil @lentils{200%g}.\n\nAdd @salt{1%tsp}.\n') =>
  `---\ntitle: ${title}\nservings: 2\n---\n${body}`
const dal = recipe('Dal')

/** A library with a dal that someone has open, their cursor on "salt". */
async function cooking() {
  const k = await kitchen({
    'mains/My dal.cook': dal,
    'mains/My dal.jpg': Uint8Array.of(255, 216, 0),
    'Soups/pho.cook': recipe('Pho', 'Serve with @../mains/My dal{}.\n'),
    'menu.md': 'Monday: [[My dal.cook|dal]]\n',
  })
  const writer = await k.member('Writer', 'recipes:write')
  const cook = await k.open('mains/My dal.cook')
  const cursor = Y.createRelativePositionFromTypeIndex(cook.contents, dal.indexOf('salt'))
  const everything = async () => (await k.library.feed.changes(k.owner)).changes
  return {
    ...k,
    writer,
    cook,
    everything,
    atCursor: () => cook.text().substr(Y.createAbsolutePositionFromRelativePosition(cursor, cook.doc).index, 4),
    update: (given, by = writer) =>
      k.library.recipeWrites.update(by.reader, { slug: 'dal', content: dal, category: 'mains', ...given }),
  }
}

describe('recipe_update', () => {
  test.each([
    ['the same slug', 'Dal', 'MAINS', 'dal', 'mains/My dal', ['Recipe updated']],
    ['a new slug', 'Crème Dal!', 'mains', 'creme-dal', 'mains/creme-dal', ['Slug changed', 'Recipe updated']],
    ['a new category', 'Dal', 'soups', 'dal', 'Soups/My dal', ['Category changed', 'Recipe updated']],
    ['both', 'Red dal', 'uncategorized', 'red-dal', 'red-dal', ['Slug changed', 'Category changed', 'Recipe updated']],
  ])('with %s, the id, picture, links and open editor follow', async (_name, title, category, slug, stem, logged) => {
    const { update, cook, atCursor, library, owner, logs, idOf } = await cooking()
    const id = await idOf('mains/My dal.cook')
    const content = recipe(title).replace('200', '250')
    expect(await update({ content, category })).toEqual({ id, slug, path: `${stem}.cook` })
    await cook.sees(content)
    expect([atCursor(), cook.closes]).toEqual(['salt', []])
    expect(await library.recipes.get(owner, slug)).toMatchObject({
      id,
      title,
      image: encodeURI(`/api/files/${stem}.jpg`),
    })
    expect((await library.recipes.list(owner)).recipes).toHaveLength(2)
    expect((await library.queries.links(owner, id)).backlinks).toEqual(['Soups/pho.cook', 'menu.md'])
    expect(logs.map(({ msg }) => msg)).toEqual(logged)
    expect(logs.at(-1)).toMatchObject({ level: 'info', oldSlug: 'dal', newSlug: slug })
  })

  const broken = recipe('Pho', 'Add @salt{1/0%g}.')
  test.each([
    ['Recipe not found', { slug: 'nothing', category: 'nowhere', content: broken }],
    ['Invalid category', { category: 'nowhere', content: broken }],
    ['Invalid category', { category: '../' }],
    ['Invalid Cooklang content', { content: broken }],
    ['Invalid Cooklang content', { content: '' }],
    ['Invalid Cooklang content', { content: `${dal}{++Stir.++}` }],
    ['Recipe with new slug already exists', { content: recipe('Pho') }],
    ['Recipe changed since it was read', { receipt: 'made up' }],
  ])('%s leaves everything as it was', async (error, given) => {
    const { update, everything, cook } = await cooking()
    const before = await everything()
    await expect(update(given)).rejects.toMatchObject({ details: { error } })
    await cook.saved()
    expect([await everything(), cook.text(), cook.closes]).toEqual([before, dal, []])
  })

  test('a token without the scope changes nothing', async () => {
    const { update, agent, everything } = await cooking()
    const before = await everything()
    await expect(update({ content: recipe('Other') }, agent)).rejects.toThrow('recipes:write')
    expect(await everything()).toEqual(before)
  })

  test('a line typed meanwhile is kept, also through a second update; the same line refuses the call', async () => {
    const { update, cook, library, writer } = await cooking()
    await library.reads.read(writer.reader, 'mains/My dal.cook')
    await cook.typeBefore('Add', 'Taste. ')
    await update({ content: dal.replace('200', '250') })
    await update({ content: dal.replace('200', '300') })
    await cook.sees(dal.replace('200', '300').replace('Add', 'Taste. Add'))
    await expect(update({ content: recipe('New').replace('1%tsp', '2%tsp') })).rejects.toMatchObject({
      details: { error: 'Recipe changed since it was read', lines: [7] },
    })
  })

  test('a receipt names the text to merge against', async () => {
    const { update, cook, library, writer } = await cooking()
    const { receipt } = await library.reads.read({ ...writer.reader, session: 'earlier' }, 'mains/My dal.cook')
    await cook.append('\nServe.\n')
    await update({ content: dal.replace('200', '250'), receipt })
    await cook.sees(`${dal.replace('200', '250')}\nServe.\n`)
  })

  test('it works around a suggestion, whether or not the content repeats its marks, and never through one', async () => {
    const { update, agent, text, pending } = await cooking()
    await agent.suggest('mains/My dal.cook', '1%tsp', '2%tsp')
    const stored = await text('mains/My dal.cook')
    await update({ content: `${dal.replace('200', '250')}Serve.\n` })
    await update({ content: `${stored.replace('200', '300')}Serve.\n` })
    await expect(update({ content: dal.replace('Add', 'Stir in') })).rejects.toMatchObject({
      details: { error: 'Recipe has pending suggestions on these lines' },
    })
    expect(await text('mains/My dal.cook')).toBe(`${stored.replace('200', '300')}Serve.\n`)
    expect(await pending()).toMatchObject([{ state: 'intact' }])
  })

  test('of two renames to one slug, one wins', async () => {
    const { update } = await cooking()
    const content = recipe('Stew')
    const results = await Promise.allSettled([update({ content }), update({ slug: 'pho', content, category: 'soups' })])
    expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  })
})

test('the later of two recipes with one title gets -2, and keeps it', async () => {
  const { library, owner, open, member } = await kitchen({ 'a/Dal.cook': 'Boil.', 'b/x.cook': dal })
  const slugs = async () => (await library.recipes.list(owner)).recipes.map(({ slug, path }) => `${slug} ${path}`)
  expect(await slugs()).toEqual(['dal a/Dal.cook', 'dal-2 b/x.cook'])
  const { reader } = await member('Writer', 'recipes:write')
  const { id } = await library.recipeWrites.delete(reader, 'dal')
  await library.recipeWrites.update(reader, { slug: 'dal-2', content: `${dal}More.`, category: 'b' })
  await library.trash.restore(owner, id)
  await library.moves.move(owner, id, 'a/Other.cook')
  expect(await slugs()).toEqual(['dal a/Other.cook', 'dal-2 b/x.cook'])
  await (await open('b/x.cook')).typeBefore('Dal', 'Red ')
  expect(await slugs()).toEqual(['dal a/Other.cook', 'red-dal b/x.cook'])
})

test('recipes are created, filtered and paged, and a broken one is listed with its problems', async () => {
  const { library, owner, member } = await kitchen({
    'Bad.COOK': 'Add @{}.',
    'pho.cook': '>> tags: Soup\nAdd @jalapeño{1}.',
  })
  const { reader } = await member('Writer', 'recipes:write')
  expect(await library.recipeWrites.create(reader, { content: dal, category: 'Mains' })).toMatchObject({
    path: 'mains/dal.cook',
  })
  await expect(library.recipeWrites.create(reader, { content: dal, category: 'sides' })).rejects.toMatchObject({
    code: 'conflict',
  })
  const slugs = async (query) => (await library.recipes.list(owner, query)).recipes.map(({ slug }) => slug)
  const { next_cursor: cursor } = await library.recipes.list(owner, { limit: 1 })
  expect(
    await Promise.all(
      [{ cursor }, { tag: 'soup' }, { ingredient: 'JALAPENO' }, { category: 'uncategorized' }, { query: 'lentil' }].map(
        slugs,
      ),
    ),
  ).toEqual([['dal', 'pho'], ['pho'], ['pho'], ['bad', 'pho'], ['dal']])
  expect(await library.recipes.get(owner, 'bad')).toMatchObject({
    broken: true,
    content: 'Add @{}.',
    errors: [{ line: 1 }],
  })
})

test('a shopping list follows references and the aisles, from the base view', async () => {
  const { library, owner, agent } = await kitchen({
    'book/mains/dal.cook': recipe('Dal', 'Boil @lentils{200%g} with @./base/Stock{}.'),
    'book/base/Stock.cook': 'Simmer @lentils{0.1%kg}.',
    'book/config/aisle.conf': '[pulses]\nlentils\n',
  })
  await agent.suggest('book/mains/dal.cook', '200', '900')
  const { aisles } = await library.recipes.shoppingList(owner, [{ slug: 'dal', servings: 4 }])
  expect(aisles).toMatchObject([{ name: 'pulses', items: [{ name: 'lentils', amount: '600 g' }] }])
})
