import { join } from 'node:path'
import { expect, test } from 'vitest'
import { mcpOverStdio, run, startServer, temporaryFolder } from '../support/server.ts'

test('an agent over stdio only suggests, also after a run that was allowed to write', async () => {
  const server = await startServer({ files: { 'dal.md': 'Add salt.' } })
  const move = async (flags, file_path, new_path) => {
    const agent = await mcpOverStdio(['--data', server.data, ...flags])
    return agent.callTool({ name: 'move', arguments: { file_path, new_path } })
  }
  expect((await move(['--scope', 'recipes:write'], 'dal.md', 'pho.md')).isError).toBeFalsy()
  expect(await move([], 'pho.md', 'dal.md')).toMatchObject({ isError: true })
  expect((await server.api('GET', '/api/tokens')).tokens.at(-1).scopes).toEqual(['recipes:suggest'])
})

test("a token is listed with its maker and its end, and a restore ends it and prints the owner's link", async () => {
  const server = await startServer()
  const made = await server.run(['token', 'create', 'Guest', '--scope', 'recipes:read', '--expires-in', '3600'])
  expect((await server.run(['token', 'list'])).stdout).toMatch(/Guest .* Owner +\d{4}-.*Z/)
  const [backup, data] = [join(temporaryFolder(), 'backup'), temporaryFolder()]
  await server.run(['backup', backup])
  const [, secret] = /\/sign-in#(\S+)/.exec((await run(['restore', backup, '--data', data])).stdout)
  const fresh = await startServer({ data, env: { STOCKPOT_OWNER_TOKEN: '' } })
  await fresh.process.printed(/The owner's token/)
  expect((await fresh.fetch('/api/session', { token: made.stdout.trim() })).status).toBe(401)
  expect((await fresh.fetch('/api/session', { token: null, json: { secret } })).status).toBe(200)
})
