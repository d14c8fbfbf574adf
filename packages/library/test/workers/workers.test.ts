import { expect, onTestFinished, test, vi } from 'vitest'
import { workersOf } from '../../../../test/support/processes.ts'
import { isWriteLocked } from '../../../store/test/support/locks.ts'
import { kitchen } from '../support/kitchen.ts'

const files = { 'old/a.md': 'A', 'old/b.md': 'B', 'index.md': 'See [[old/a]].', 'other.md': 'Other.' }

/** Every call that touches a document goes to a worker. */
const withWorkers = (limits = {}) => kitchen(files, { limits: { mainThreadBytes: 1024, ...limits } })

function controlTimers() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
}

/** Starts a job whose transaction never ends once it writes the file `path`, and waits until it has the write lock. */
async function stalled({ library, location }, path, job) {
  const { driver } = library.store
  await library.maintenance.refresh()
  await driver.run(`CREATE TRIGGER stall AFTER UPDATE ON files WHEN new.path = '${path}' BEGIN
    SELECT count(*) FROM (WITH RECURSIVE forever(n) AS (SELECT 1 UNION ALL SELECT n FROM forever) SELECT n FROM forever);
  END`)
  const outcome = job().catch((error) => error)
  const kill = () => {
    for (const pid of workersOf(process)) process.kill(pid, 'SIGKILL')
  }
  onTestFinished(kill)
  await expect.poll(() => isWriteLocked(location.data)).toBe(true)
  return { outcome, kill, mend: () => driver.run('DROP TRIGGER stall') }
}

const stalledMove = (home) => stalled(home, 'new/b.md', () => home.library.moves.moveFolder(home.owner, 'old', 'new'))
const pathsIn = async ({ library }) =>
  (await library.store.files.list({ folders: null })).map(({ path }) => path).sort()

test('a job past the deadline is refused by name and writes nothing, and the next one works', async () => {
  const home = await withWorkers()
  controlTimers()
  const { outcome, mend } = await stalledMove(home)
  vi.advanceTimersByTime(home.library.limits.workerMs)
  expect(await outcome).toMatchObject({
    code: 'too_large',
    details: { limit: 'workerMs' },
    message: expect.stringContaining('STOCKPOT_LIMIT_WORKER_MS'),
  })
  expect([await pathsIn(home), await home.text('index.md')]).toEqual([Object.keys(files).sort(), 'See [[old/a]].'])
  await mend()
  expect(await home.library.moves.moveFolder(home.owner, 'old', 'new')).toBe(2)
})

test('a job past the memory cap is refused by name and writes nothing, and the next one works', async () => {
  const home = await withWorkers({ workerMemoryBytes: 40 * 2 ** 20 })
  const links = Array.from({ length: 400_000 }, (_, number) => `[[n${number}]]`).join(' ')
  await expect(home.library.documents.create(home.owner, 'links.md', links)).rejects.toMatchObject({
    code: 'too_large',
    details: { limit: 'workerMemoryBytes' },
    message: expect.stringContaining('STOCKPOT_LIMIT_WORKER_MEMORY_BYTES'),
  })
  expect(await pathsIn(home)).toEqual(Object.keys(files).sort())
  expect(await home.library.moves.moveFolder(home.owner, 'old', 'new')).toBe(2)
})

test('while a worker holds the write lock, typing is delivered, and readers see it from the intake', async () => {
  const home = await withWorkers()
  const { library, owner, open, text, idOf } = home
  const [typist, watcher, id] = [await open('other.md'), await open('other.md'), await idOf('other.md')]
  await stalledMove(home)
  await typist.append(' Typed.')
  await watcher.sees('Other. Typed.')
  expect([await text('other.md'), (await open('other.md')).text()]).toEqual(['Other. Typed.', 'Other. Typed.'])
  expect((await library.documents.list(owner, {})).documents).toHaveLength(4)
  expect(library.store.driver.bufferedUpdates(id)).not.toEqual([])
  expect(isWriteLocked(home.location.data)).toBe(true)
})

test('a worker killed in a transaction leaves none of it, and what was typed meanwhile is kept', async () => {
  const home = await withWorkers()
  const { library, owner, open, text } = home
  const cook = await open('index.md')
  const { outcome, kill, mend } = await stalledMove(home)
  await cook.append(' Typed.')
  kill()
  expect(await outcome).toMatchObject({ code: 'unavailable' })
  await mend()
  expect([await pathsIn(home), await text('index.md')]).toEqual([Object.keys(files).sort(), 'See [[old/a]]. Typed.'])
  await library.moves.moveFolder(owner, 'old', 'new')
  await cook.sees('See [[new/a]]. Typed.')
  expect((await library.operations.doctor(owner)).findings).toEqual([])
})

test('editors catch up with what a worker committed and did not live to announce', async () => {
  const home = await withWorkers()
  const { library, owner, agent, open, text } = home
  const wanted = [{ id: await agent.suggest('old/a.md', 'A', 'Z') }, { id: await agent.suggest('old/b.md', 'B', 'Y') }]
  const cook = await open('old/a.md')
  const unheard = vi.spyOn(library.router, 'hear').mockImplementation(() => {})
  const { outcome, kill, mend } = await stalled(home, 'old/b.md', () =>
    library.decisions.decideMany(owner, wanted, 'accept'),
  )
  await expect.poll(() => unheard.mock.calls.some(([{ event }]) => event === 'commit')).toBe(true)
  expect(cook.text()).toBe('{--A--}{++Z++}')
  kill()
  await outcome
  await mend()
  await cook.sees('Z')
  expect(await text('old/b.md')).toBe('{--B--}{++Y++}')
})

test('workers start on demand, and end when idle and at close', async () => {
  const { library, owner, close } = await kitchen(files)
  expect(workersOf(process)).toEqual([])
  controlTimers()
  const glob = () => library.queries.glob(owner, 'old/*')
  expect([await glob(), await glob(), workersOf(process).length]).toEqual([
    ...Array(2).fill(['old/a.md', 'old/b.md']),
    1,
  ])
  vi.advanceTimersByTime(300_000)
  await expect.poll(() => workersOf(process)).toEqual([])
  expect([await glob(), workersOf(process).length]).toEqual([['old/a.md', 'old/b.md'], 1])
  await close()
  expect(workersOf(process)).toEqual([])
})

test('a large compacted document opens without a worker, and one that was typed in since opens whole', async () => {
  const long = 'Simmer the lentils.\n'.repeat(10_000)
  controlTimers()
  const { library, open } = await kitchen({ 'long.md': long })
  vi.advanceTimersByTime(10 * 60_000)
  await expect.poll(() => workersOf(process)).toEqual([])
  const cook = await open('long.md')
  expect([cook.text(), workersOf(process)]).toEqual([long, []])
  await cook.append('Typed.')
  expect((await open('long.md')).text()).toBe(`${long}Typed.`)
  await library.maintenance.refresh()
  expect((await open('long.md')).text()).toBe(`${long}Typed.`)
})

test('a worker that was started ahead serves a write, and then a read', async () => {
  const { library, owner, text } = await kitchen()
  library.expectWrites()
  const started = workersOf(process)
  const long = 'Simmer the lentils.\n'.repeat(10_000)
  await library.documents.create(owner, 'long.md', long)
  expect([await text('long.md'), started.length, workersOf(process)]).toEqual([long, 1, started])
})
