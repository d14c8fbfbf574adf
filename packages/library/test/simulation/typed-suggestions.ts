// Someone with the suggest role, in two tabs of the real editor, each of which hears from the server only now and then.
import { expect } from 'vitest'
import { suggester } from '../../../editor/test/support/suggester.ts'
import { lettersOf, lostBetween } from './world.ts'

const NAME = 'Sam'
const [principals, tabsOf] = [new WeakMap(), new WeakMap()]

async function anyTab(world) {
  const { k, id, path } = world
  if (!principals.has(k)) principals.set(k, (await k.member(NAME, 'recipes:suggest')).principal)
  const open = async () => Object.assign(await suggester(k, principals.get(k), id, path), { unsent: new Set() })
  if (!tabsOf.has(world)) tabsOf.set(world, [await open(), await open()])
  return tabsOf.get(world)[world.below(4) === 0 ? 1 : 0]
}

async function type(world) {
  const tab = await anyTab(world)
  for (let keys = 1 + world.below(4); keys > 0; keys--) {
    const before = tab.text()
    const stops = tab.stops()
    const index = world.below(stops.length)
    if (world.below(3) === 0) tab.select(stops[index], stops[index + world.below(2) * world.below(6)] ?? stops[index])
    const key = world.pick(['letter', 'letter', 'letter', 'backspace', 'delete', 'undo', 'redo'])
    if (key === 'letter') {
      const letter = world.fresh(1, NAME)
      tab.unsent.add(letter)
      expect(tab.type(letter).text()).toContain(letter)
    } else if (key === 'undo' || key === 'redo') tab.travel(key)
    else tab.erase(key)
    for (const letter of lostBetween(before, tab.text())) {
      expect(world.writtenBy.get(letter)[0], 'whose letter left the screen').toBe(NAME)
      tab.unsent.delete(letter)
    }
  }
}

/** One request, whose answer may be lost. */
async function request(world, tab, lost) {
  const [stored, base] = [await world.text(), await world.text('base')]
  await tab.send(() => lost && Promise.reject(lost)).catch((error) => expect(error).toBe(lost))
  const after = await world.text()
  expect(await world.text('base')).toBe(base)
  for (const letter of lostBetween(stored, after)) expect(world.writtenBy.get(letter)[0]).toBe(NAME)
  for (const letter of lettersOf(after)) tab.unsent.delete(letter)
  if (after === stored) return
  for (const letter of lostBetween(stored, base))
    if (world.writtenBy.get(letter)[0] === NAME) world.rewritten.add(letter)
  world.count(lost ? 'typed suggestion with its answer lost' : 'typed suggestion')
}

const send = async (world) => request(world, await anyTab(world), world.below(3) === 0 && new Error('Offline'))
const hear = async (world) => (await anyTab(world)).hear()

async function finish(world) {
  const tab = await anyTab(world)
  for (let round = 0; round < 4; round++) await request(world, tab, false)
  // Marks that others have damaged can leave a delimiter in what it strikes. Then it waits on screen, with the reason.
  if (tab.outbox.refusal.value)
    return expect([...tab.unsent].filter((letter) => !tab.text().includes(letter))).toEqual([])
  expect([tab.outbox.drafts.value.size, [...tab.unsent], tab.text()]).toEqual([0, [], await world.text()])
  world.count('typed suggestions all made')
}

export const typedSuggestions = {
  actions: [type, type, type, send, send, hear, finish],
  cases: ['typed suggestion', 'typed suggestion with its answer lost', 'typed suggestions all made'],
}
