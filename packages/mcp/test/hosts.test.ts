import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { kitchen } from '../../library/test/support/kitchen.ts'
import { createMcpEndpoint } from '../src/http.ts'
import { tools } from '../src/tools.ts'
import { agent, DAL } from './support/agent.ts'

test('a card shows what the agent may see, changes nothing, and is no read', async () => {
  const picture = readFileSync(new URL('../../../samples/mains/Red Lentil Dal.png', import.meta.url))
  const files = { 'mains/dal.cook': DAL, 'secret/pie.cook': DAL, 'mains/dal.png': picture }
  const { client, call, library, owner } = await agent(files, 'recipes:suggest', ['mains'])
  const card = (input) => client.callTool({ name: 'card_data', arguments: input })
  const idOf = async (path) => (await library.files.find(owner, path)).id
  const [dal, pie] = [await idOf('mains/dal.cook'), await idOf('secret/pie.cook')]
  expect((await card({ recipe: dal, servings: 4 })).structuredContent.ingredients[0].amount).toBe('400 g')
  expect((await card({ picture: dal })).content).toEqual([
    { type: 'image', mimeType: 'image/jpeg', data: expect.stringMatching(/^\/9j\//) },
  ])
  const edit = { file_path: 'mains/dal.cook', old_string: '30%g', new_string: '15%g' }
  expect((await call('edit', edit)).isError).toBe(true)

  const { id } = await library.suggestions.suggest(owner, pie, { old: '30%g', new: '5%g' })
  for (const hidden of [{ recipe: pie }, { picture: pie }, { id, document_id: pie }, { id, document_id: dal }])
    expect(await card(hidden)).toMatchObject({ isError: true, structuredContent: { code: 'not_found' } })
  expect(await card({ id, document_id: dal, accept: true })).toMatchObject({ structuredContent: { code: 'invalid' } })
})

test('a card of a large change set has its first suggestions', async () => {
  const { client } = await agent()
  const changes = Array.from({ length: 25 }, (_, index) => ({ file_path: `${index}.md`, content: 'x'.repeat(20_000) }))
  const { _meta } = await client.callTool({ name: 'propose', arguments: { title: 'Many', changes } })
  const { structuredContent } = await client.callTool({ name: 'card_data', arguments: _meta['stockpot/suggested'] })
  const { title, has_more, suggestions, new_files } = structuredContent
  expect([title, has_more, suggestions.length, new_files.length]).toEqual(['Many', true, 4, 4])
})

test('prompts follow the scope, say what they lack, and name only tools that exist', async () => {
  const reader = (await agent({}, 'recipes:read')).client
  expect((await reader.listPrompts()).prompts.map(({ name }) => name)).toEqual(['what_to_cook', 'plan_meals'])
  await expect(reader.getPrompt({ name: 'follow_up' })).rejects.toThrow('recipes:suggest')
  await expect(reader.getPrompt({ name: 'plan_meals', arguments: { meals: ' ' } })).rejects.toThrow('needs meals')
  await expect(reader.getPrompt({ name: 'bake' })).rejects.toThrow('Use one of: what_to_cook')

  const { client } = await agent()
  const names = tools.map(({ listing }) => listing.name)
  for (const { name, arguments: wanted = [] } of (await client.listPrompts()).prompts) {
    const given = Object.fromEntries(wanted.map((argument) => [argument.name, 'this']))
    const { text } = (await client.getPrompt({ name, arguments: given })).messages[0].content
    expect(names).toEqual(expect.arrayContaining(text.match(/\w+_\w+/g) ?? []))
  }
})

test.each([
  ['tools/list', {}, {}, 200, undefined],
  ['tools/call', {}, {}, 200, -32602],
  ['completion/complete', {}, {}, 404, -32601],
  ['tools/list', {}, { 'mcp-method': 'tools/call' }, 400, -32020],
  [
    'tools/list',
    { 'io.modelcontextprotocol/protocolVersion': '2030-01-01' },
    { 'mcp-protocol-version': '2030-01-01' },
    400,
    -32022,
  ],
])('in 2026-07-28, %s with %j and %j gets %i, and no session', async (method, meta, headers, status, code) => {
  const { library, owner } = await kitchen()
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
    ...meta,
  }
  const response = await createMcpEndpoint(library, () => {}).handle(
    {
      url: 'http://localhost/mcp',
      method: 'POST',
      headers: new Headers({
        'content-type': 'application/json',
        'mcp-protocol-version': '2026-07-28',
        'mcp-method': method,
        ...headers,
      }),
      body: Buffer.from(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { _meta } })),
      signal: new AbortController().signal,
    },
    owner,
  )
  const { error, result } = await response.json()
  expect([response.status, error?.code, response.headers.get('mcp-session-id')]).toEqual([status, code, null])
  // What is listed depends on the credential, so no cache may share it.
  expect(result?.cacheScope).toBe(error ? undefined : 'private')
})
