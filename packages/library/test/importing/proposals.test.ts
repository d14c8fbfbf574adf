import { expect, test } from 'vitest'
import { jpeg } from '../../../cooklang/test/support/exports.ts'
import { kitchen } from '../support/kitchen.ts'
import { recipePage, site } from '../support/site.ts'

async function proposing(files = {}, limits = {}) {
  const web = await site({ '/soup': recipePage(), '/soup.jpg': jpeg })
  const place = await kitchen(files, { limits })
  const { library, owner, agent } = place
  return {
    ...place,
    propose: () => library.importProposals.propose(agent.reader, { url: `${web.url}/soup` }, 'mains'),
    decide: ({ changeSet }, decision) => library.decisions.decideChangeSet(owner, changeSet.id, decision),
    attachments: async () =>
      (await library.store.files.list({ folders: null, kind: 'attachment' })).map(({ path }) => path),
    waiting: () => library.store.proposedPictures.bytesOf(agent.principal.id),
  }
}

test("an agent's import is only a suggestion, and its picture becomes a file when it is accepted", async () => {
  const { propose, decide, attachments, waiting, library, owner } = await proposing()
  const proposed = await propose()
  expect(proposed.recipes).toMatchObject([{ path: 'mains/leek-soup.cook', hasPicture: true }])
  expect((await propose()).changeSet.id).toBe(proposed.changeSet.id)
  expect([await attachments(), (await library.recipes.list(owner)).recipes, await waiting()]).toEqual([
    [],
    [],
    jpeg.length,
  ])

  await decide(proposed, 'accept')
  expect((await library.recipes.get(owner, 'leek-soup')).image).toBe('/api/files/mains/leek-soup.jpg')
  expect((await library.files.read(owner, 'mains/leek-soup.jpg')).bytes).toEqual(Buffer.from(jpeg))
  expect(await waiting()).toBe(0)
  await expect(propose()).rejects.toThrow('already has this recipe')
})

test('rejecting it leaves no picture', async () => {
  const { propose, decide, attachments, waiting } = await proposing()
  await decide(await propose(), 'reject')
  expect([await attachments(), await waiting()]).toEqual([[], 0])
})

test('it replaces neither a recipe of its name nor a picture in its place', async () => {
  const { propose, decide, library, owner, text } = await proposing({
    'mains/leek-soup.cook': 'Mine.',
    'mains/leek-soup-2.jpg': 'mine',
  })
  await decide(await propose(), 'accept')
  expect(await text('mains/leek-soup.cook')).toBe('Mine.')
  expect(await text('mains/leek-soup-2.cook')).toContain('title: Leek Soup')
  expect(`${(await library.files.read(owner, 'mains/leek-soup-2.jpg')).bytes}`).toBe('mine')
})
