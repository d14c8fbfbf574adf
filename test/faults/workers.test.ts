import { expect, test } from 'vitest'
import { isWriteLocked } from '../../packages/store/test/support/locks.ts'
import { allWorkers, workersOf } from '../support/processes.ts'
import { startServer } from '../support/server.ts'
import { expectSound } from './support/soundness.ts'

test('kill -9 of a server whose worker is writing leaves no worker, and the next start has all or none of it', async () => {
  const notes = Array.from({ length: 500 }, (_, number) => [`old/${number}.md`, `See [[old/${(number + 1) % 500}]].`])
  const server = await startServer({ files: Object.fromEntries(notes) })
  await server.api('GET', '/api/search?query=see')
  const move = server.fetch('/api/folders/move', { json: { from: 'old', to: 'new' } }).catch(() => {})
  await expect.poll(() => isWriteLocked(server.data), { interval: 1 }).toBe(true)
  const workers = workersOf(server.process.child)
  await server.kill()
  await move
  expect(workers).not.toEqual([])

  await server.restart()
  await expect.poll(() => allWorkers().filter(({ pid }) => workers.includes(pid))).toEqual([])
  const { documents } = await server.api('GET', '/api/documents?limit=1000')
  const folder = documents[0].path.split('/')[0]
  expect(documents.filter(({ path }) => path.startsWith(folder))).toHaveLength(500)
  expect(await server.text(`${folder}/0.md`)).toBe(`See [[${folder}/1]].`)
  await expectSound(server)
})
