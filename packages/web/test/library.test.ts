import { expect, test } from 'vitest'
import { folded, matchNames } from '../src/library/matching.ts'
import { buildTree, visibleRows } from '../src/library/tree.ts'
import { surroundings } from '../src/review/passage.ts'

const treeOf = (...paths: string[]) => buildTree(paths.map((path, id) => ({ id, path, kind: 'document' })))

test('the tree lists folders first, counts as people do, and leaves pictures out', () => {
  const tree = treeOf('a.md', 'Week 10/x.md', 'week 2/deep/y.md', 'Week 2/dal.cook', 'week 2/dal.jpg')
  const rows = visibleRows(tree, new Set(['week 2']))
  expect(rows.map((row) => [row.depth, 'folder' in row ? row.folder.path : row.file.path])).toEqual([
    [0, 'week 2'],
    [1, 'week 2/deep'],
    [1, 'Week 2/dal.cook'],
    [0, 'Week 10'],
    [0, 'a.md'],
  ])
  expect(tree.get('week 2')?.size).toBe(3)
})

test('names match without accents or hyphens, the closest first', () => {
  const paths = ['creme brulee/notes.md', 'brulee-de-creme.cook', 'desserts/Crème-Brûlée.cook', 'creme.cook']
  const files = paths.map((path) => ({ path, key: folded(path) }))
  expect(matchNames(files, 'crème bru', 9).map(({ path }) => path)).toEqual([paths[2], paths[1], paths[0]])
})

test('a suggestion shows with the rest of its line, cut between words', () => {
  expect(surroundings({ context: { before: 'Title\nAdd ', after: ' now.\nNext' } })).toEqual({
    before: 'Add ',
    after: ' now.',
  })
  const { before, after } = surroundings({ context: { before: 'simmer '.repeat(17), after: ' gently'.repeat(17) } })
  expect(before).toMatch(/^…(simmer )+$/)
  expect(after).toMatch(/^( gently)+…$/)
})
