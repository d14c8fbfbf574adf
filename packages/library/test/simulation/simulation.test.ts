// Seeded runs of random steps, each on a document of its own. STEPS=1000000 runs that many steps in all.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { kitchen, stores } from '../support/kitchen.ts'
import { commenting } from './commenting.ts'
import { reverting } from './reverting.ts'
import { suggesting } from './suggesting.ts'
import { typedSuggestions } from './typed-suggestions.ts'
import { typing } from './typing.ts'
import { newWorld } from './world.ts'

const STEPS_IN_A_RUN = 160
const RUNS_IN_A_STORE = 25

/** Each has `actions`, which take the world and a typist, and the `cases` that the runs must reach. */
const features = [typing, suggesting, reverting, commenting, typedSuggestions]
const actions = features.flatMap(({ actions }) => actions)

async function simulate(seeds, tally) {
  // Starting workers would take most of the time, so they are used only where a suite asks for them.
  const k = await kitchen({}, { limits: { mainThreadBytes: Infinity, ...stores.limits } })
  const writers = []
  for (const name of ['Ana', 'Ben', 'Cy']) writers.push(await k.member(name, 'recipes:write'))
  const cast = { agents: [k.agent, await k.member('Second agent')], writers }
  for (const seed of seeds) {
    try {
      const world = await newWorld(k, cast, seed, tally)
      for (let step = 0; step < STEPS_IN_A_RUN; step++) await world.pick(actions)(world, world.pick(world.typists))
      await world.end()
    } catch (cause) {
      throw new Error(`Failed with SEED=${seed}`, { cause })
    }
  }
  await k.close()
}

test('replicas converge, and no suggestion, decision or revert removes what it should not', {
  timeout: 24 * 3_600_000,
}, async () => {
  const { seed, numRuns } = fc.readConfigureGlobal()
  const runs = process.env.STEPS ? Math.ceil(Number(process.env.STEPS) / STEPS_IN_A_RUN) : numRuns / 8
  const seeds = Array.from({ length: runs }, (_, run) => seed + run)
  const tally = new Map()
  while (seeds.length > 0) await simulate(seeds.splice(0, RUNS_IN_A_STORE), tally)
  if (process.env.STEPS) console.log(`${runs * STEPS_IN_A_RUN} steps from seed ${seed}:`, Object.fromEntries(tally))
  // A few runs that repeat a failure need not reach every case.
  if (runs < numRuns / 8) return
  expect(features.flatMap(({ cases }) => cases).filter((name) => !tally.has(name))).toEqual([])
})
