import { Characters, positionAfter, positionBefore } from '@stockpot/core'
import { expect, test } from 'vitest'
import { kitchen } from '../support/kitchen.ts'

async function setting(options = {}) {
  const k = await kitchen({ 'mains/dal.md': 'Add salt.', 'other.md': 'Other' }, options)
  const id = await k.idOf('mains/dal.md')
  const characters = new Characters((await k.open('mains/dal.md')).contents)
  const place = { from: positionBefore(characters, 4), to: positionAfter(characters, 8) }
  const typed = { id: `s${id}-a`, version: { 1: 1 }, ...place, new: 'soy', based_on: '' }
  const type = async (changes = {}, principal = k.agent.principal, document = id) =>
    Object.values((await k.library.suggesting.type(principal, document, [{ ...typed, ...changes }])).outcomes)[0]
  return { k, type, stored: () => k.text('mains/dal.md') }
}

test('a version that comes twice, or after a later one, changes nothing', async () => {
  const { type, stored } = await setting()
  await Promise.all([type({ version: { 1: 2 }, new: 'soy sauce' }), type({ version: { 1: 2 }, new: 'soy sauce' })])
  expect(await type()).toEqual({ status: 'stored' })
  expect(await type({ version: { 2: 1 }, new: 'miso' })).toEqual({ status: 'outdated' })
  expect(await stored()).toBe('Add {--salt--}{++soy sauce++}.')
})

test('it takes the suggest scope, the folder, and a suggestion of one’s own', async () => {
  const { k, type, stored } = await setting()
  await type()
  const as = async (...rights) => type({ version: { 1: 2 }, new: 'x' }, (await k.member(...rights)).principal)
  await expect(as('Rae', 'recipes:read')).rejects.toMatchObject({ code: 'insufficient_scope' })
  await expect(as('Far', 'recipes:suggest', ['sweets'])).rejects.toMatchObject({ code: 'not_found' })
  await expect(as('Ben', 'recipes:write')).rejects.toMatchObject({ code: 'forbidden' })
  await expect(type({}, undefined, await k.idOf('other.md'))).rejects.toMatchObject({ code: 'forbidden' })
  await expect(type({ id: 's0123456789ab' })).rejects.toMatchObject({ code: 'forbidden' })
  expect(await stored()).toBe('Add {--salt--}{++soy++}.')
})

test('it cannot remove what someone else typed in it, or come back after a decision', async () => {
  const { k, type, stored } = await setting()
  await type()
  await (await k.open('mains/dal.md')).typeBefore('soy', 'dark ')
  expect(await type({ version: { 1: 2 }, new: '' })).toEqual({ status: 'outdated' })
  const [{ id }] = await k.pending()
  await k.library.decisions.decide(k.owner, id, 'accept', { seen: { old: 'salt', new: 'dark soy' } })
  expect(await type({ version: { 1: 3 } })).toMatchObject({ status: 'ended', version: { 1: 1 } })
  expect(await stored()).toBe('Add dark soy.')
})

test('a place that the server does not know, or inside a character, makes no mark', async () => {
  const { k, type, stored } = await setting()
  expect(await type({ to: { id: [7, 7], after: true } })).toEqual({ status: 'outdated' })
  const ben = await k.open('mains/dal.md')
  await ben.append('🍅')
  const half = { id: [ben.doc.clientID, 0], after: true }
  expect(await type({ from: half, to: half })).toMatchObject({ status: 'refused' })
  expect(await stored()).toBe('Add salt.🍅')
})

test('typed suggestions count toward the limits on suggestions', async () => {
  const { type } = await setting({ limits: { suggestionBytesPerPrincipal: 2000 } })
  await expect(type({ new: 'soy '.repeat(500) })).rejects.toMatchObject({ code: 'too_large' })
})
