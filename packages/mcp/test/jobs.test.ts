// Whole jobs as an agent does them, with what they cost in calls or characters.
import { expect, test } from 'vitest'
import { connectSession } from '../src/in-process.ts'
import { agent, callerOf, DAL } from './support/agent.ts'

/** An agent whose calls are counted, and must succeed. */
async function counted(files, scope = 'recipes:suggest') {
  const k = await agent(files, scope)
  const calls = []
  const call = async (name, input) => {
    const answer = await k.call(name, input)
    expect(answer.isError, answer.text).toBe(false)
    calls.push(name)
    return answer
  }
  const acceptAll = async () => {
    const sets = new Set((await k.pending()).map(({ change_set }) => change_set))
    expect(sets.size).toBe(1)
    await k.library.decisions.decideChangeSet(k.owner, [...sets][0], 'accept')
  }
  return { ...k, call, calls, acceptAll }
}

const STEW = `---
title: Chicken and chickpea stew
servings: 4
tags: [stew, weeknight]
description: A mild stew that is better on the second day, when the spices have had time to settle into the sauce.
---
= Base

Warm @olive oil{3%tbsp} in a #heavy pot{} over a medium heat. Pat @chicken thighs{800%g} dry, season them with @salt and @black pepper{}, and brown them for ~{8%minutes}, turning once. Lift them on to a plate and leave the fat behind in the pot.

Add @onions{2}(finely chopped), @carrots{2} and @celery{2%sticks}, and let them soften for ~{10%minutes} without taking any colour. Stir in @garlic{4%cloves} and @ginger{20%g} and cook until the raw smell has gone.

Sprinkle over @ground cumin{2%tsp}, @ground coriander{2%tsp} and @smoked paprika{1%tsp}. Keep everything moving with a #wooden spoon{} for ~{1%minute}, since the spices catch easily and turn bitter if they do.

= Stew

Pour in @chopped tomatoes{400%g} and @chicken stock{500%ml}, scraping up whatever has stuck to the bottom. Return the chicken with its juices, tuck in @bay leaves{2}, and bring the pot to a gentle simmer.

Cover, leaving the lid a little ajar, and cook for ~{35%minutes}. Look in now and then, and add a splash of water if the sauce is getting thick before the meat is tender enough to pull from the bone.

Take out the chicken, shred it with two forks and throw away the skin and bones. Put the meat back with @chickpeas{480%g}(drained) and simmer uncovered for ~{10%minutes}, until the sauce coats the back of a spoon.

> If the stew is for tomorrow, stop here. It keeps for three days in the fridge and three months in the freezer.

= To finish

Fold through @spinach{150%g} a handful at a time, and let it wilt in the heat of the pot. Sharpen with the juice of @lemon{1/2}, then taste, and add more salt if the spices seem flat.

Toast @flaked almonds{40%g} in a #frying pan{} for ~{3%minutes}, shaking it often. Ladle the stew into warm bowls, and top each with @yoghurt{4%tbsp}, the almonds and some torn @parsley{1%handful}. Serve with bread to wipe the bowls.
`

test('renaming a property in 32 notes takes 3 calls, and is one set of like changes', async () => {
  const note = (name, day) => `---\n${name}: ${day}\nmood: fine\n---\n${'A line about the day.\n'.repeat(20)}`
  const paths = Array.from({ length: 32 }, (_, day) => `Daily/${day + 10}.md`)
  const k = await counted({
    ...Object.fromEntries(paths.map((path, day) => [path, note('stars', day)])),
    'other.md': 'No.',
  })
  const file_paths = (await k.call('grep', { pattern: '^stars:' })).text.split('\n')
  await k.call('read', { file_paths })
  await k.call('propose', {
    title: 'Rename',
    changes: file_paths.map((file_path) => ({ file_path, old_string: 'stars:', new_string: 'rating:' })),
  })
  expect(k.calls).toHaveLength(3)
  expect((await k.pending()).map((one) => [one.old, one.new])).toEqual(paths.map(() => ['stars:', 'rating:']))
  await k.acceptAll()
  for (const [day, path] of paths.entries()) expect(await k.text(path)).toBe(note('rating', day))
})

test('filling an empty note takes 2 calls', async () => {
  const k = await counted({ 'a.md': '' })
  await k.call('read', { file_path: 'a.md' })
  await k.call('propose', { title: 'Fill', changes: [{ file_path: 'a.md', content: '# Plan\n' }] })
  expect([k.calls.length, await k.text('a.md', 'base')]).toEqual([2, ''])
  await k.acceptAll()
  expect(await k.text('a.md')).toBe('# Plan\n')
})

test('two agents append to one daily note in 2 calls each, and both land', async () => {
  const k = await counted({ 'today.md': '- Woke\n' })
  const other = await connectSession(k.library, k.agent.principal)
  const calls = [k.call, callerOf(other)]
  for (const call of calls) await call('read', { file_path: 'today.md' })
  await Promise.all(
    calls.map((call, at) =>
      call('propose', { title: 'Log', changes: [{ file_path: 'today.md', append: `- Agent ${at}` }] }),
    ),
  )
  await other.close()
  expect(k.calls).toHaveLength(2)
  expect((await k.text('today.md', 'accepted')).split('\n').sort()).toEqual(['', '- Agent 0', '- Agent 1', '- Woke'])
})

test('moving a section is one whole text, and its deletion cannot be accepted alone', async () => {
  const [a, b, c] = ['# A\nApples.\n\n', '# B\nBeans.\nBarley.\nBeets.\n\n', '# C\nCorn.\nCress.\n\n']
  const k = await counted({ 'a.md': a + b + c })
  await k.call('read', { file_path: 'a.md' })
  await k.call('propose', { title: 'Reorder', changes: [{ file_path: 'a.md', content: b + c + a }] })
  expect(k.calls).toHaveLength(2)
  const pending = await k.pending()
  expect(pending.map((one) => one.old + one.new).join('')).not.toMatch(/Beans|Corn/)
  await k.library.decisions.decide(k.owner, pending.find((one) => one.new === '').id, 'accept')
  expect([await k.text('a.md'), await k.pending()]).toEqual([b + c + a, []])
})

test('making a chicken recipe vegetarian, name included, is one change set', async () => {
  const file_path = 'mains/chicken-stew.cook'
  const k = await counted({
    [file_path]: STEW,
    'mains/chicken-stew.jpg': 'picture',
    'week.md': 'Monday: [[chicken-stew.cook]]\n',
  })
  const { content, receipt } = (await k.call('recipe_get', { slug: 'chicken-and-chickpea-stew' })).json
  const vegetarian = content
    .replace('Chicken and', 'Tofu and')
    .replace('chicken thighs', 'tofu')
    .replace('chicken stock', 'vegetable stock')
  const changes = [
    { file_path, content: vegetarian, receipt },
    { file_path, move_to: 'mains/tofu-stew.cook' },
  ]
  expect((await k.call('propose', { title: 'Vegetarian', changes })).notes).toContain('tofu')
  expect([k.calls.length, await k.text(file_path, 'base')]).toEqual([2, STEW])
  await k.acceptAll()
  const recipe = await k.library.recipes.get(k.owner, 'tofu-and-chickpea-stew')
  expect(recipe).toMatchObject({
    path: 'mains/tofu-stew.cook',
    content: vegetarian,
    image: expect.stringContaining('tofu-stew.jpg'),
  })
  expect(await k.text('week.md')).toBe('Monday: [[tofu-stew.cook]]\n')
})

test.each([undefined, 6])('recipe_get for %s servings is at most 3 times the file, plus 600', async (servings) => {
  const k = await counted({ 'mains/stew.cook': STEW })
  const { text, json } = await k.call('recipe_get', { slug: 'chicken-and-chickpea-stew', servings })
  expect(text.length).toBeLessThanOrEqual(3 * STEW.length + 600)
  expect(Object.keys(json)).toEqual(
    expect.arrayContaining(
      'id slug title category path ingredients cookware steps content warnings pending receipt'.split(' '),
    ),
  )
  expect(json.ingredients[2]).toEqual({ name: 'salt', quantity: null, unit: null })
  expect(json.steps[0]).toEqual({
    section: 'Base',
    text: expect.stringContaining('Warm'),
    timers: [{ name: null, seconds: 480 }],
  })
})

test('shopping_list of seven recipes is under half of the full list, with every name and amount', async () => {
  const recipes = Array.from({ length: 7 }, (_, day) => ({ slug: `stew-${day}` }))
  const stew = (day) => STEW.replace(/title: .*/, `title: Stew ${day}`).replace(/@(\w+)\{/g, `@$1 ${'abcdefg'[day]}{`)
  const k = await counted(Object.fromEntries(recipes.map(({ slug }, day) => [`mains/${slug}.cook`, stew(day)])))
  const { text, json } = await k.call('shopping_list', { recipes })
  const full = await k.library.recipes.shoppingList(k.owner, recipes)
  expect(text.length).toBeLessThan(JSON.stringify(full).length / 2)
  expect(full).toMatchObject(json)
})

test('what became of my suggestions is brief, only mine, and has the latest decision first', async () => {
  const file_paths = Array.from({ length: 32 }, (_, day) => `${day}.md`)
  const k = await counted({ ...Object.fromEntries(file_paths.map((path) => [path, 'stars: 1\n'])), 'dal.cook': DAL })
  await k.call('read', { file_paths: [...file_paths, 'dal.cook'] })
  await k.call('edit', { file_path: 'dal.cook', old_string: '30%g', new_string: '15%g' })
  const [{ id: oldest }] = await k.pending()
  const propose = (paths) =>
    k.call('propose', {
      title: 'Rename',
      changes: paths.map((file_path) => ({ file_path, old_string: 'stars', new_string: 'rating' })),
    })
  const [accepted] = /c\w+(?= waits)/.exec((await propose(file_paths.slice(0, 16))).text)
  await propose(file_paths.slice(16))
  const theirs = await k.agent.suggest('dal.cook', '200%g', '300%g')
  const { suggestions } = await k.library.decisions.decideChangeSet(k.owner, accepted, 'accept')
  await expect.poll(Date.now).toBeGreaterThan(Date.parse(suggestions.at(-1).decided_at))
  await k.library.decisions.decide(k.owner, oldest, 'reject', { reason: 'We like butter' })

  const { text } = await k.call('suggestions', { mine: true })
  expect(text).toMatch(
    new RegExp(
      `^${oldest}: rejected.*We like butter\n${accepted}: accepted.*16 suggestions.*: pending.*16 suggestions`,
      's',
    ),
  )
  expect(text).not.toContain(theirs)
  expect(text.length).toBeLessThan(600)
  expect((await k.call('suggestions', { change_set: accepted })).text.match(/: accepted/g)).toHaveLength(16)
})

test('wait tells a decision on a change set once, and its cursor passes all of it', async () => {
  const file_paths = Array.from({ length: 32 }, (_, day) => `${day}.md`)
  const k = await counted(Object.fromEntries(file_paths.map((path) => [path, 'stars: 1\n'])))
  await k.call('read', { file_paths })
  const changes = file_paths.map((file_path) => ({ file_path, old_string: 'stars', new_string: 'rating' }))
  await k.call('propose', { title: 'Rename', changes })
  const [{ id, change_set }] = await k.pending()
  await k.library.decisions.decide(k.owner, id, 'reject', { reason: 'Not this one' })
  await k.acceptAll()
  const { events, cursor } = (await k.call('wait', { timeout: 0 })).json
  expect(events).toMatchObject([
    { suggestion_id: id, status: 'rejected', reason: 'Not this one' },
    { change_set, status: 'accepted', others: 30 },
  ])
  expect((await k.call('wait', { cursor, timeout: 0 })).json.events).toEqual([])
})
