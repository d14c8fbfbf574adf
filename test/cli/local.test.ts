// Commands on a data folder, whether or not `serve` is running on it.
import { once } from 'node:events'
import { cpSync, existsSync, readFileSync, statSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { describeOnPostgres, newDatabase } from '../support/postgres.ts'
import { launch, mcpOverStdio, run, startServer, temporaryFolder } from '../support/server.ts'
import { folderWith } from './support/folders.ts'
import { call, suggest } from './support/tools.ts'

const tokenNames = async (...flags) =>
  JSON.parse((await run(['token', 'list', '--json', ...flags])).stdout).tokens.map(({ name }) => name)
const createToken = (name, ...flags) => run(['token', 'create', name, '--scope', 'recipes:read', ...flags])

test('several commands at once on a new folder each do their work once', async () => {
  const data = temporaryFolder()
  const names = ['a', 'b', 'c', 'd', 'e', 'f']
  for (const result of await Promise.all(names.map((name) => createToken(name, '--data', data)))) {
    expect(result).toMatchObject({ code: 0, stderr: '' })
  }
  expect((await tokenNames('--data', data)).sort()).toEqual(names)
  expect(existsSync(join(data, 'address.json'))).toBe(false)
})

test('after kill -9, whoever has the port is sent no token, and commands still work', async () => {
  const server = await startServer()
  await server.kill()
  for (const file of ['address.json', 'local-token']) expect(statSync(join(server.data, file)).mode & 0o777).toBe(0o600)
  const heard = []
  const newcomer = createServer((request, response) => {
    heard.push([request.url, ...request.rawHeaders].join(' '))
    response.end('{"status":"ok"}')
  })
  await once(newcomer.listen(Number(new URL(server.url).port), '127.0.0.1'), 'listening')
  onTestFinished(() => void newcomer.close())

  expect(await createToken('a', '--data', server.data)).toMatchObject({ code: 0 })
  expect(heard).toEqual([expect.stringMatching(/^\/healthz /)])
  expect(heard[0]).not.toContain(readFileSync(join(server.data, 'local-token'), 'utf8'))
})

test('a copy of a served data folder does not lead to the original', async () => {
  const [server, copy] = [await startServer(), temporaryFolder()]
  cpSync(server.data, copy, { recursive: true })
  await createToken('in the copy', '--data', copy)
  expect([await tokenNames('--data', copy), await tokenNames('--data', server.data)]).toEqual([['in the copy'], []])
})

test('one MCP session outlives serve starting, stopping and being killed', async () => {
  const data = temporaryFolder()
  await run(['import', folderWith({ 'a.md': 'one two three four' }), '--data', data])
  const agent = await mcpOverStdio(['--data', data])
  await call(agent, 'read', { file_path: 'a.md' })
  const edit = (word) => call(agent, 'edit', { file_path: 'a.md', old_string: word, new_string: word.toUpperCase() })

  let busy = true
  const searching = (async () => {
    while (busy) {
      const { content } = await agent.callTool({ name: 'grep', arguments: { pattern: 'one' } })
      // A server that stops does not wait long for a search. Either way the call is answered, and the session goes on.
      expect(content[0].text).toMatch(/^a\.md$|^grep was cancelled/)
    }
  })()
  const server = await startServer({ data })
  const cook = await server.open('a.md')
  await edit('one')
  await cook.sees('{--one--}{++ONE++} two three four')
  expect(await server.stop()).toMatchObject({ code: 0 })
  await edit('two')
  await server.restart()
  busy = false
  await searching
  await edit('three')
  await server.kill()
  await edit('four')
  await server.restart()
  expect(await server.text('a.md', 'accepted')).toBe('ONE TWO THREE FOUR')
})

test('an idle MCP bridge lets go of the store', async () => {
  const data = temporaryFolder()
  const agent = await mcpOverStdio(['--data', data])
  await expect.poll(() => existsSync(join(data, 'address.json'))).toBe(false)
  expect(await call(agent, 'glob', { pattern: '*' })).toBe('No matches found.')
})

test('a local agent has its own name and scope, and its suggestions stay its own', async () => {
  const server = await startServer({ files: { 'a.md': 'Add miso.' } })
  const launchAgent = () => mcpOverStdio(['--data', server.data, '--scope', 'recipes:suggest'], { name: 'Desk app' })
  const first = await launchAgent()
  expect((await first.listTools()).tools.map(({ name }) => name)).not.toContain('recipe_update')
  const id = await suggest(first, 'a.md', 'miso', 'soy')
  await first.close()
  expect(await server.suggestions()).toMatchObject([{ author: 'Desk app' }])
  await call(await launchAgent(), 'withdraw', { id })
  expect(await tokenNames('--data', server.data)).toEqual(['Desk app'])
})

test('the bridge starts a new session when its own has ended', async () => {
  const server = await startServer({ files: { 'a.md': 'A' }, env: { STOCKPOT_LIMIT_SESSIONS_PER_CREDENTIAL: '1' } })
  const agent = await mcpOverStdio(['--url', server.url, '--token', server.token])
  await call(agent, 'read', { file_path: 'a.md' })
  await server.mcp()
  expect(await Promise.all([1, 2, 3].map(() => call(agent, 'glob', { pattern: '*' })))).toEqual([
    'a.md',
    'a.md',
    'a.md',
  ])
  const edit = await agent.callTool({
    name: 'edit',
    arguments: { file_path: 'a.md', old_string: 'A', new_string: 'B' },
  })
  expect(edit.content[0].text).toMatch(/read/i)
})

test('while a server is away a tool call fails with the cause, and the next one works', async () => {
  const server = await startServer({ files: { 'a.md': 'A' } })
  const agent = await mcpOverStdio(['--url', server.url, '--token', server.token])
  await server.kill()
  const failed = await agent.callTool({ name: 'glob', arguments: { pattern: '*' } })
  expect(failed).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('Cannot reach') }] })
  await server.restart()
  expect(await call(agent, 'glob', { pattern: '*' })).toBe('a.md')
})

const initialize = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'Pipe', version: '1' } }
const lines = (...messages) => messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join('')

test('stdout holds only protocol, and every request is answered before the bridge ends', async () => {
  const create = { name: 'recipe_create', arguments: { content: '>> title: Tea\nAdd @tea{}.', category: 'drinks' } }
  const input = lines(
    { id: 0, method: 'initialize', params: initialize },
    { method: 'notifications/initialized' },
    { id: 'two', method: 'tools/call', params: create },
  )
  const { code, stdout } = await run(['mcp', '--scope', 'recipes:write'], { input: `not JSON\n${input}` })
  expect(code).toBe(0)
  expect(stdout.trim().split('\n').map(JSON.parse)).toMatchObject([
    { id: null, error: { code: -32700 } },
    { id: 0, result: { protocolVersion: '2025-06-18' } },
    { id: 'two', result: { structuredContent: { success: true } } },
  ])
})

test('a wrong token ends the bridge, telling both the client and the person', async () => {
  const server = await startServer()
  const { child, ended } = launch(['mcp', '--url', server.url, '--token', 'wrong'])
  child.stdin.write(lines({ id: 1, method: 'initialize', params: initialize }))
  const { code, stdout, stderr } = await ended
  expect(code).toBe(1)
  expect(JSON.parse(stdout).error.message).toContain('credential')
  expect(stderr).toContain('--token')
})

describeOnPostgres('on PostgreSQL', () => {
  test('a command with --database-url reaches the editors of a running node, and shows no password', async () => {
    const url = new URL((await newDatabase()).databaseUrl)
    url.password ||= 'unneeded'
    const flags = ['--database-url', url.href]
    const server = await startServer({ data: null, args: flags })
    const imported = await run(['import', folderWith({ 'a.md': 'Add miso.' }), ...flags])
    const cook = await server.open('a.md')
    const id = await suggest(await mcpOverStdio(flags), 'a.md', 'miso', 'soy')
    expect(await run(['review', 'accept', id, ...flags])).toMatchObject({ code: 0 })
    await cook.sees('Add soy.')
    expect(imported.stdout + server.process.output.stdout).not.toContain(`${url.password}@`)
  })
})
