import { expect, test } from 'vitest'
import { foldSuggestions, movedText } from '../src/review/folding.ts'
import { groupPending } from '../src/review/groups.ts'
import { cookPassage, differenceOf } from '../src/review/passage.ts'

// Browsers have it, and Node 20 does not.
Map.groupBy ??= (items, keyOf) =>
  items.reduce((groups, item) => groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]), new Map())

let made = 0
const suggestion = (old, replacement, more = {}) => ({
  id: `s${++made}`,
  document_id: 1,
  path: 'a.md',
  kind: 'replacement',
  author: 'Sous',
  status: 'pending',
  state: 'intact',
  change_set: null,
  effects: [],
  old,
  new: replacement,
  ...more,
})
const shapes = (suggestions) => foldSuggestions(suggestions).map((fold) => `${fold.kind} ${fold.suggestions.length}`)
const renames = (more = {}) =>
  ['done', 'open', 'late'].map((value, id) =>
    suggestion(`state: ${value}`, `status: ${value}`, { document_id: id, ...more }),
  )

test('the same words changed in the same way fold, whatever is quoted around them', () => {
  expect(shapes([...renames(), suggestion('state: x', 'stage: x')])).toEqual(['alike 3', 'single 1'])
  expect(groupPending(renames())).toHaveLength(1)
})

test('a fold never hides another author, another set, a correction or another ingredient', () => {
  for (const odd of [{ author: 'Ben' }, { change_set: 'c1' }, { state: 'edited' }, { effects: [{ name: 'salt' }] }])
    expect(shapes([...renames(), suggestion('state: x', 'status: x', odd)])).toEqual(['alike 3', 'single 1'])
})

test('a passage that leaves one place and arrives in another is one move, even among like headings', () => {
  const removal = suggestion('## Wine\nA dry white.\n\n## Bread', '## Bread')
  const addition = suggestion('The end.', 'The end.\n\n## Wine\nA dry white.')
  expect(foldSuggestions([addition, removal])).toMatchObject([{ kind: 'move', suggestions: [removal, addition] }])
  expect(movedText(addition)).toBe('## Wine\nA dry white.')
})

test('a short heading that a rewrite moves is a move, and two words by themselves are not', () => {
  const parts = (more) => [suggestion('= Fruit\n\n', '', more), suggestion('', '= Fruit\n\n', more)]
  expect([shapes(parts({ group: 'g1' })), shapes(parts())]).toEqual([['move 2'], ['single 1', 'single 1']])
})

test('a passage that is changed on its way is no move', () => {
  for (const arrived of ['Salt then add sugar.', 'Add sugar then salt.', 'Add salt then more sugar.'])
    expect(shapes([suggestion('Add salt then sugar.', ''), suggestion('', arrived)])).toEqual(['single 1', 'single 1'])
})

test('a move within one suggestion shows as a move', () => {
  const [short, long] = [
    'Warm the plates in the oven.\n\n',
    'Chop onions.\n\nFry them slowly until brown.\n\nAdd stock, simmer, season.\n\n',
  ]
  expect(differenceOf(short + long, long + short).map(({ kind }) => kind)).toEqual(['departed', 'same', 'arrived'])
})

test('a recipe’s change reads as a cook’s, unless only its Cooklang changes', () => {
  const context = { before: 'Heat.\nBrown @butter{', after: '%g} in a #pan{}.\nEat.' }
  expect(cookPassage({ old: '50', new: '30', context }).map(({ text }) => text)).toEqual([
    'Brown ',
    '50',
    '30',
    ' g butter in a pan.',
  ])
  expect(cookPassage({ old: 'Add salt', new: 'Add @salt' })).toBeUndefined()
})

test.for([
  ['1 1/2', '1/2'],
  ['1', '1/2'],
  ['1/2', '3/4'],
  ['2.5', '2.75'],
  ['1 1/2', '1'],
])('an amount changes whole: %s to %s', ([before, after]) => {
  const parts = differenceOf(`Add ${before} tsp.`, `Add ${after} tsp.`)
  expect(parts.map(({ text }) => text.trim())).toEqual(['Add', before, after, 'tsp.'])
})
