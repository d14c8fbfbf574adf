import { expect, test, vi } from 'vitest'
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
  expect(created.map((file) => file?.path)).toEqual(['dal.md', undefined, 'b.md'])
  expect([await textOf(k, 'dal.md'), await textOf(k, 'b.md')]).toEqual(['Lentils.', 'Rice.'])
})

test('a creation that is refused does not take along those that came with it', async () => {
  const k = await kitchen({ 'dal.md': 'Lentils.' })
  const paths = ['a.md', 'dal.md/b.md', 'c.md']
  const results = await Promise.allSettled(paths.map((path) => k.library.updates.create(k.owner, path, stateOf(path))))
  expect(results.map(({ value, reason }) => value?.path ?? reason.message)).toEqual([
    'a.md',
    'dal.md is a file, so it cannot hold dal.md/b.md. Choose another path.',
    'c.md',
  ])
  expect([await textOf(k, 'a.md'), await textOf(k, 'c.md')]).toEqual(['a.md', 'c.md'])
})

test('a first update is stored as Yjs would encode it, with no deleted text and nothing after its end', async () => {
  const k = await kitchen()
  const keeping = new Y.Doc({ gc: false })
  keeping.getText('contents').insert(0, 'Secret.')
  keeping.getText('contents').delete(0, 7)
  const updates = [
    stateOf('Crème 🍮'),
    Y.encodeStateAsUpdate(keeping),
    Buffer.concat([stateOf('Dal.'), Buffer.alloc(100)]),
  ]
  for (const [index, update] of updates.entries()) {
    const { id } = await k.library.updates.create(k.owner, `${index}.md`, update)
    const doc = new Y.Doc()
    Y.applyUpdate(doc, update)
    const { bytes, vector } = await k.library.store.log.ifCompacted(id)
    expect([[...bytes], [...vector]]).toEqual([[...Y.encodeStateAsUpdate(doc)], [...Y.encodeStateVector(doc)]])
  }
})

/** An editor that makes dal.md, which `meanwhile` changes before the editor has entered its room. */
async function overtaken(k, step, meanwhile) {
  const { rooms } = k.library.sockets
  const resolveMade = rooms.resolveMade.bind(rooms)
  vi.spyOn(rooms, 'resolveMade').mockImplementationOnce(async (...args) => {
    if (step === 'before') await meanwhile()
    const address = await resolveMade(...args)
    if (step === 'after') await meanwhile()
    return address
  })
  const cook = await k.open('dal.md')
  cook.doc.getText('contents').insert(0, 'Lentils.')
  return cook
}

test.each(['before', 'after'])('its maker hears what is typed in a document %s it is looked up', async (step) => {
  const k = await kitchen()
  const cook = await overtaken(k, step, async () => (await k.open('dal.md')).append(' Rice.'))
  await cook.sees('Lentils. Rice.')
  expect(await textOf(k, 'dal.md')).toBe('Lentils. Rice.')
})

test('its maker is turned away from a document that is trashed after it is looked up', async () => {
  const k = await kitchen()
  const cook = await overtaken(k, 'after', async () => k.library.files.trash(k.owner, await k.idOf('dal.md')))
  await expect.poll(() => cook.closes[0]).toBe(4404)
})
