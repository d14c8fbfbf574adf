import { expect, test } from 'vitest'
import { startServer } from '../support/server.ts'
import { folderWith } from './support/folders.ts'

test('a set made over HTTP is shown and decided in the terminal, with its move and its deletion', async () => {
  const server = await startServer()
  await server.run(['import', folderWith({ 'a.md': 'Add salt.\n', 'b.md': 'Old news.\n' })])
  const headers = {
    authorization: `Bearer ${await server.tokenFor('recipes:suggest')}`,
    'content-type': 'application/json',
  }
  const post = (body) =>
    fetch(`${server.url}/api/change-sets`, {
      method: 'POST',
      headers,
      body: JSON.stringify({ title: 'Tidy', ...body }),
    })
  const rewrite = { file_path: 'a.md', content: 'Add miso.\n' }
  const changes = [
    { ...rewrite, ancestor: 'Add salt.\n' },
    { file_path: 'a.md', move_to: 'soups/miso.md' },
    { file_path: 'b.md', delete: true },
  ]
  expect((await post({ changes: [rewrite] })).status).toBe(409)
  expect((await post({ changes: [{ file_path: 'a.md' }] })).status).toBe(400)
  expect((await post({ changes, accept: true })).status).toBe(403)
  const made = await post({ changes })
  expect(made.status).toBe(201)
  const { id } = await made.json()

  const { stdout } = await server.run(['review', 'list'])
  expect(stdout).toMatch(
    /Add \[-salt-\]\{\+miso\+\}.*Move a.md to soups\/miso.md.*Move this file to the trash.*\[-Old news.-\]/s,
  )
  expect(stdout).not.toContain('Take care')
  expect(await server.run(['review', 'accept', id])).toMatchObject({ code: 0 })
  const { documents } = await (await fetch(`${server.url}/api/documents`, { headers })).json()
  expect(documents).toMatchObject([{ path: 'soups/miso.md', pending: 0 }])
})
