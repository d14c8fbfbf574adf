import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { kitchen } from '../support/kitchen.ts'

function stateOf(text) {
  const doc = new Y.Doc()
  doc.getText('contents').insert(0, text)
  return Y.encodeStateAsUpdate(doc)
}

const textOf = async (k, path) => (await k.library.documents.get(k.owner, path)).text

test('of two documents created at one path together, the first gets it', async () => {
  const k = await kitchen()
  const create = (path, text) => k.library.updates.create(k.owner, path, stateOf(text))
  const created = await Promise.all([create('dal.md', 'Lentils.'), create('Dal.md', 'Peas.'), create('b.md', 'Rice.')])
  expect(created).toEqual([true, false, true])
  expect([await textOf(k, 'dal.md'), await textOf(k, 'b.md')]).toEqual(['Lentils.', 'Rice.'])
})

test('a creation that is refused does not take along those that came with it', async () => {
  const k = await kitchen({ 'dal.md': 'Lentils.' })
  const paths = ['a.md', 'dal.md/b.md', 'c.md']
  const results = await Promise.allSettled(paths.map((path) => k.library.updates.create(k.owner, path, stateOf(path))))
  expect(results.map(({ value, reason }) => value ?? reason.message)).toEqual([
    true,
    'dal.md is a file, so it cannot hold dal.md/b.md. Choose another path.',
    true,
  ])
  expect([await textOf(k, 'a.md'), await textOf(k, 'c.md')]).toEqual(['a.md', 'c.md'])
})
