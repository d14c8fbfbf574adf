// Recipes as Obsidian keeps them.
import { expect, test } from 'vitest'
import { picturesOfSteps } from '../../src/recipes/step-pictures.ts'
import { kitchen } from '../support/kitchen.ts'

const SAUCE = '---\nrecipe: true\nservings: 2\n---\n# Sauce\n\n## Method\n\nMelt @butter{20%g}.\n'
const files = {
  'mains/Pasta.cook.md': '---\nservings: 2\n---\nBoil @pasta{200%g}.\n\nToss with @./Sauce{}.\n',
  'mains/Pasta.jpg': 'dish',
  'mains/Pasta.2.jpg': 'step',
  'mains/Sauce.md': SAUCE,
  'mains/Sauce.png': 'dish',
  'mains/Note.md': '---\nrecipe: false\n---\nrecipe: true\n\nAsk @sam{}.\n',
}

test('they are listed, scaled, pictured and shopped for', async () => {
  const { library, owner } = await kitchen(files)
  expect((await library.recipes.list(owner)).recipes).toMatchObject([
    { slug: 'pasta', title: 'Pasta', image: '/api/files/mains/Pasta.jpg', broken: false },
    { slug: 'sauce', title: 'Sauce', image: '/api/files/mains/Sauce.png', broken: false },
  ])
  const { ingredients, steps } = await library.recipes.get(owner, 'pasta', 4)
  expect([ingredients[0].quantity, ...steps.map(({ image }) => image)]).toEqual([
    400,
    undefined,
    '/api/files/mains/Pasta.2.jpg',
  ])
  const { aisles } = await library.recipes.shoppingList(owner, [{ slug: 'pasta' }])
  expect(aisles.flatMap(({ items }) => items.map(({ name }) => name)).sort()).toEqual(['butter', 'pasta'])
})

test('a suggestion is checked as Cooklang, and says what it does to the dish', async () => {
  const { agent, pending } = await kitchen(files)
  await expect(agent.suggest('mains/Sauce.md', '{20%g}', '{1/0%g}')).rejects.toThrow('Cooklang error')
  await agent.suggest('mains/Sauce.md', '{20%g}', '{30%g}')
  expect((await pending())[0].effects).toHaveLength(1)
})

test('a move takes their pictures along, and keeps the links to them', async () => {
  const { library, owner, text } = await kitchen(files)
  await library.moves.move(owner, 'mains/Sauce.md', 'mains/Butter.md')
  await library.moves.move(owner, 'mains/Pasta.cook.md', 'mains/Noodles.cook.md')
  expect(await text('mains/Noodles.cook.md')).toContain('@./Butter{}')
  const pictures = await library.store.files.list({ folders: null, kind: 'attachment' })
  expect(pictures.map(({ path }) => path)).toEqual(['mains/Butter.png', 'mains/Noodles.2.jpg', 'mains/Noodles.jpg'])
})

test('a new title renames one without changing its kind, and an update cannot unmake it', async () => {
  const { library, member } = await kitchen(files)
  const { reader } = await member('Cook', 'recipes:write')
  await library.reads.read(reader, 'mains/Sauce.md')
  const update = (content) => library.recipeWrites.update(reader, { slug: 'sauce', category: 'mains', content })
  await expect(update(SAUCE.replace('recipe: true\n', ''))).rejects.toThrow('recipe: true')
  expect((await update(SAUCE.replace('servings', 'title: Gravy\nservings'))).path).toBe('mains/gravy.md')
})

test('typing the line makes a note a recipe, and deleting it makes a note again', async () => {
  const { library, owner, open } = await kitchen({ 'Toast.md': '---\ntags: quick\n---\nToast @bread{2}.' })
  const state = async () => [
    (await library.recipes.list(owner)).recipes.length,
    (await library.feed.changes(owner)).changes[0].recipe,
  ]
  const { contents } = await open('Toast.md')
  contents.insert(4, 'recipe: true\n')
  await expect.poll(state).toEqual([1, true])
  contents.delete(4, 'recipe: true\n'.length)
  await expect.poll(state).toEqual([0, undefined])
})

test.each([
  [
    ['.jpg', '.1.jpg', '.3.png'],
    ['.1.jpg', undefined, '.3.png'],
  ],
  [
    ['.1.2.jpg', '.2.1.jpg', '.9.jpg'],
    [undefined, '.1.2.jpg', '.2.1.jpg'],
  ],
  [
    ['.0.jpg', '.2.jpg'],
    ['.0.jpg', undefined, '.2.jpg'],
  ],
])('the pictures %j belong to the steps as %j', (suffixes, expected) => {
  const steps = [{ section: 'Dough' }, { section: 'Dough' }, { section: 'Filling' }]
  expect(
    picturesOfSteps(
      steps,
      suffixes.map((suffix) => ({ suffix })),
    ).map((picture) => picture?.suffix),
  ).toEqual(expected)
})
