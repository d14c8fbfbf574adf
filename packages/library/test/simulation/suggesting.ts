import { expect } from 'vitest'
import { lostBetween, refusal } from './world.ts'

async function look(world) {
  world.screen = await world.k.pending(world.path)
}

async function suggest(world, { contents }) {
  const old = contents.toString().substr(world.below(contents.length + 1), 1 + world.below(4))
  const [stored, base] = [await world.text(), await world.text('base')]
  const agent = world.pick(world.agents)
  const words = world.fresh(world.below(3), agent.principal.name)
  if (await agent.suggest(world.path, old, words).catch(refusal)) world.count('suggested')
  expect(await world.text('base')).toBe(base)
  // Revising drops only the agent's own earlier words.
  expect(lostBetween(stored, await world.text()).filter((letter) => world.typed.includes(letter))).toEqual([])
}

async function decide(world) {
  const { k, screen } = world
  if (screen.length === 0) return
  const shown = world.pick(screen)
  const decision = world.pick(['accept', 'reject'])
  const before = await world.text()
  const seen = { old: shown.old, new: shown.new }
  const decided = await k.library.decisions.decide(k.owner, shown.id, decision, { seen }).catch(refusal)
  if (decided) {
    world.count(`decided ${shown.state}`)
    world.decided = [...world.decided.filter(({ id }) => id !== shown.id), decided]
  }
  for (const letter of lostBetween(before, await world.text())) {
    expect(decision === 'accept' ? shown.old : shown.new, 'what the decision deleted was shown').toContain(letter)
    world.erased.add(letter)
  }
}

export const suggesting = {
  actions: [look, look, suggest, suggest, decide, decide],
  cases: ['suggested', 'decided intact', 'decided edited', 'decided broken'],
}
