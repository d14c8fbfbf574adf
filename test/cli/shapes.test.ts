import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { startServer, temporaryFolder } from '../support/server.ts'

const NOTICE = /Y\.Text\("monaco"\).*getText\("contents"\)/

test('an editor that writes outside the text is named to the agent, the log, sync and export, until it is mended', async () => {
  const server = await startServer({ files: { 'plain.md': 'Plain.' } })
  const doc = new Y.Doc()
  await server.open('code.md', server.token, doc)
  doc.getText('monaco').insert(0, 'Hello.')
  const listed = async () => (await server.api('GET', '/api/changes')).changes.find(({ path }) => path === 'code.md')
  await expect.poll(async () => (await listed())?.other_shapes).toEqual(['Y.Text("monaco")'])

  const agent = await server.mcp()
  const read = async () =>
    (await agent.callTool({ name: 'read', arguments: { file_path: 'code.md' } })).content.map(({ text }) => text).join()
  expect(await read()).toMatch(NOTICE)
  expect(await read()).not.toContain('is empty')
  await expect.poll(() => server.logs().filter(({ msg }) => NOTICE.test(msg))).toMatchObject([{ path: 'code.md' }])

  const [synced, exported] = [temporaryFolder(), temporaryFolder()]
  const filesIn = (folder) => readdirSync(folder).filter((name) => !name.startsWith('.'))
  const sync = await server.run(['sync', synced, '--once'])
  expect(sync.stdout + sync.stderr).toMatch(NOTICE)
  expect(await server.run(['export', exported])).toMatchObject({ code: 1, stderr: expect.stringMatching(NOTICE) })
  expect([filesIn(synced), filesIn(exported)]).toEqual([['plain.md'], ['plain.md']])

  doc.transact(() => {
    doc.getText('contents').insert(0, 'Hello.')
    doc.getText('monaco').delete(0, 6)
  })
  await expect.poll(read).toContain('Hello.')
  expect(await read()).not.toMatch(NOTICE)
  await server.run(['sync', synced, '--once'])
  expect(readFileSync(join(synced, 'code.md'), 'utf8')).toBe('Hello.')
})
