// KILL_ROUNDS=200 runs that many rounds, and SEED=N other ones. A seed fixes what is done and when the kill is aimed;
// where it lands also depends on the machine.
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { startServer } from '../support/server.ts'
import { activities } from './support/activities.ts'
import { chance } from './support/chance.ts'
import { expectSound, leave } from './support/soundness.ts'

const names = Object.keys(activities)
const ROUNDS = Number(process.env.KILL_ROUNDS ?? names.length)
const SEED = process.env.SEED ?? '1'

/** People type throughout. The kill comes at a random point of one step of the round's own activity. */
async function killInTheMiddle(server, number: number) {
  const aim = names[number % names.length]
  const editors = []
  const open = async (path) => editors[editors.push(await server.open(path)) - 1]
  const going = {}
  for (const name of new Set(['typing', aim])) {
    const draw = chance(`${SEED} ${number} ${name}`)
    going[name] = await activities[name]({ server, folder: `round-${number}`, name: `round${number}`, draw, open })
  }

  const draw = chance(`${SEED} ${number}`)
  const fatalStep = 1 + draw(4)
  let killed = false
  await new Promise((resolve, reject) => {
    const repeat = async (name, { step, beginsLate }) => {
      let took = 0
      for (let count = 0; !killed; count++) {
        let began = 0
        const begin = () => {
          began = performance.now()
          if (name === aim && count === fatalStep) sleep((took * draw(1000)) / 1000).then(resolve)
        }
        if (!beginsLate) begin()
        await step(begin)
        took = performance.now() - began
      }
    }
    for (const [name, activity] of Object.entries(going)) repeat(name, activity).catch(reject)
  }).finally(() => {
    killed = true
  })
  await server.kill()

  // The clients go, so that none can send again what the store has lost.
  await expect.poll(() => editors.some(({ provider }) => provider.wsconnected)).toBe(false)
  for (const editor of editors) leave(editor)
  await server.restart()
  for (const { check } of Object.values(going)) await check()
  await expectSound(server)
}

const listAll = async (server) => (await server.api('GET', '/api/changes?limit=1000')).changes

const servers = { 'by default': {}, 'with every call in a worker': { STOCKPOT_LIMIT_MAIN_THREAD_BYTES: '1' } }

for (let first = 0; first < ROUNDS; first += names.length) {
  const last = Math.min(first + names.length, ROUNDS) - 1
  test.each(Object.keys(servers))(
    `kill -9 loses nothing that anyone saw (seed ${SEED}, rounds ${first + 1} to ${last + 1}), %s`,
    async (kind) => {
      const server = await startServer({ env: servers[kind] })
      let earlier = []
      for (let number = first; number <= last; number++) {
        await killInTheMiddle(server, number).catch((cause) => {
          throw new Error(`Round ${number + 1}, killed while ${names[number % names.length]}`, { cause })
        })
        const files = await listAll(server)
        expect(files.slice(0, earlier.length), 'the files of earlier rounds').toEqual(earlier)
        earlier = files
      }
      expect(server.logs().filter(({ level }) => level === 'error')).toEqual([])
    },
    1_800_000,
  )
}
