import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startServer } from '../support/server.ts'

test('the trash is listed, restored from and emptied in a terminal, and a crash brings nothing back', async () => {
  const server = await startServer({ files: { 'a.md': 'zqhunter2', 'b.md': 'B', 'c.md': 'C' } })
  const [a, b, c] = await Promise.all(['a.md', 'b.md', 'c.md'].map(server.idOf))
  for (const id of [a, b, c]) await server.api('DELETE', `/api/documents/${id}`)
  const trash = (...args) => server.run(['trash', ...args.map(String)])

  expect(await trash('purge')).toMatchObject({ code: 2, stderr: expect.stringContaining('either ids or --all') })
  expect(await trash('purge', a, 999)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('nothing was deleted'),
  })
  expect((await trash('list')).stdout).toMatch(/c\.md.*b\.md.*a\.md/s)
  expect((await trash('restore', b)).stdout).toBe('Restored b.md.\n')
  expect((await trash('purge', a)).stdout).toBe('Deleted a.md for good.\n')
  expect((await trash('purge', '--all')).stdout).toBe('Deleted 1 file for good.\n')

  await server.kill()
  expect(readdirSync(server.data).filter((name) => readFileSync(join(server.data, name)).includes('hunter2'))).toEqual(
    [],
  )
  await server.restart()
  expect((await server.api('GET', '/api/trash')).entries).toEqual([])
  expect(await server.text('b.md')).toBe('B')
})
