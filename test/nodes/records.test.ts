// Records reach an editor on one node when another node changes them.
import { expect, test, vi } from 'vitest'
import { kitchen } from '../../packages/library/test/support/kitchen.ts'
import { reviewer } from '../../packages/library/test/support/records.ts'
import { describeOnPostgres, newDatabase } from '../support/postgres.ts'

describeOnPostgres('records across nodes', () => {
  test('come with their text, in a hint, when too large for one, and when it is lost', async () => {
    const location = await newDatabase()
    const a = await kitchen({ 'dal.md': 'Add salt.\n\nServe hot.\n\nWash up.' }, { location })
    const b = await kitchen({}, { location })
    const ana = await reviewer(b, 'dal.md')
    const salt = await a.agent.suggest('dal.md', 'salt', 'soy')
    await expect.poll(ana.suggested).toEqual(['soy'])
    const long = 'warm '.repeat(2000).trim()
    const hot = await a.agent.suggest('dal.md', 'hot', long)
    await expect.poll(ana.suggested).toEqual(['soy', long])
    await a.library.decisions.decide(a.owner, hot, 'reject')
    await expect.poll(ana.suggested).toEqual(['soy'])

    const { bus } = a.library.store
    const publish = bus.publish.bind(bus)
    vi.spyOn(bus, 'publish').mockImplementation((channel, text) => channel === 'nodes' && publish(channel, text))
    await a.library.decisions.decide(a.owner, salt, 'accept')
    await a.agent.suggest('dal.md', 'Wash', 'Tidy')
    await ana.sees('Add soy.\n\nServe hot.\n\n{--Wash--}{++Tidy++} up.')
    expect(ana.suggested()).toEqual(['Tidy'])
    expect([ana.mismatches, ana.closes]).toEqual([[], []])
  })
})
