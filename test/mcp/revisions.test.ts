// The official clients of both generations, on the real command.
import * as sdk2 from '@modelcontextprotocol/client'
import { StdioClientTransport as StdioTransport2 } from '@modelcontextprotocol/client/stdio'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { callerOf, DAL } from '../../packages/mcp/test/support/agent.ts'
import { bearer, caller, ownerToken, site } from '../../packages/server/test/support/site.ts'
import { BIN, startServer, temporaryFolder } from '../support/server.ts'

const info = { name: 'Sous Chef', version: '1.0.0' }
const withCards = { extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } } }
const edit = { file_path: 'dal.cook', old_string: '30%g', new_string: '15%g' }

const sdks = {
  'SDK 1': {
    client: (capabilities) => new Client(info, { capabilities }),
    Http: StreamableHTTPClientTransport,
    Stdio: StdioClientTransport,
    finishAuth: (transport, answer) => transport.finishAuth(answer.get('code')),
  },
  'SDK 2, pinned to 2026-07-28': {
    client: (capabilities) =>
      new sdk2.Client(info, { capabilities, versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    Http: sdk2.StreamableHTTPClientTransport,
    Stdio: StdioTransport2,
    finishAuth: (transport, answer) => transport.finishAuth(answer),
  },
}

async function connected(sdk, transport, capabilities = {}) {
  const client = sdk.client(capabilities)
  onTestFinished(() => client.close())
  await client.connect(transport)
  return client
}

const overStdio = (sdk, ...args) =>
  new sdk.Stdio({ command: process.execPath, args: [BIN, 'mcp', ...args], env: { XDG_DATA_HOME: temporaryFolder() } })
const overHttp = (sdk, url, token) => new sdk.Http(new URL(`${url}/mcp`), { requestInit: { headers: bearer(token) } })

/** Keeps what a host would, and notes where it would send the person. */
function authProvider(clientMetadataUrl) {
  const kept = {}
  const redirectUrl = 'http://127.0.0.1:1/callback'
  const keeping = (name) => (value) => void Object.assign(kept, { [name]: value })
  return {
    kept,
    redirectUrl,
    clientMetadataUrl,
    clientMetadata: { client_name: info.name, redirect_uris: [redirectUrl], token_endpoint_auth_method: 'none' },
    clientInformation: () => kept.client,
    saveClientInformation: keeping('client'),
    tokens: () => kept.tokens,
    saveTokens: keeping('tokens'),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keeping('verifier'),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keeping('discovery'),
    redirectToAuthorization: keeping('page'),
  }
}

describe.each(Object.entries(sdks))('%s', (_, sdk) => {
  test.each(['HTTP', 'stdio'])('reads, suggests and learns the decision over %s', async (way) => {
    const server = await startServer({ files: { 'dal.cook': DAL, 'crème brûlée.md': 'Burn it.' } })
    const owner = caller(server.url, bearer(server.token))
    const tokenFor = async (name) => (await owner.post('/api/tokens', { name, scopes: ['recipes:suggest'] })).json.token
    const transport =
      way === 'HTTP' ? overHttp(sdk, server.url, await tokenFor(info.name)) : overStdio(sdk, '--data', server.data)
    const client = await connected(sdk, transport)
    const call = callerOf(client)
    expect(client.getInstructions()).toContain('Cooklang')
    const names = (await client.listTools()).tools.map(({ name }) => name)
    expect(['edit', 'move', 'card_data'].filter((name) => names.includes(name))).toEqual(['edit'])

    expect(await call('edit', edit)).toMatchObject({ isError: true, text: expect.stringContaining('read') })
    const { receipt } = (await call('recipe_get', { slug: 'dal' })).json
    const stranger = callerOf(await connected(sdk, overHttp(sdk, server.url, await tokenFor('Stranger'))))
    expect((await stranger('edit', { ...edit, receipt })).isError).toBe(true)
    expect((await call('edit', edit)).isError).toBe(false)
    const [suggestion] = await server.suggestions()
    expect(suggestion).toMatchObject({ author: info.name, new: '15%g' })
    await owner.post(`/api/suggestions/${suggestion.id}/reject`, { reason: 'Butter is the point.' })
    expect((await call('suggestions')).text).toContain('Butter is the point.')
    expect(await server.text('dal.cook')).toBe(DAL)

    const { contents } = await client.readResource({ uri: 'stockpot:///crème brûlée.md' })
    expect(contents).toMatchObject([{ text: 'Burn it.' }])
    await expect(client.readResource({ uri: 'stockpot:///none.md' })).rejects.toThrow('none.md')
    const { messages } = await client.getPrompt({ name: 'adapt_recipe', arguments: { recipe: 'Dal', change: 'vegan' } })
    expect(messages[0].content.text).toContain('change: vegan')
  })

  test('a host that shows cards is given their tool, whose links lead only to a server that stays', async () => {
    const server = await startServer({ files: { 'dal.cook': DAL } })
    const asked = { name: 'card_data', arguments: { recipe: await server.idOf('dal.cook') } }
    const client = await connected(sdk, overStdio(sdk, '--data', server.data), withCards)
    expect((await client.listTools()).tools.at(-1)).toMatchObject({ _meta: { ui: { visibility: ['app'] } } })
    expect((await client.callTool(asked)).structuredContent).toMatchObject({ title: 'Dal', web_url: server.url })
    await server.stop()
    const { title, web_url } = (await client.callTool(asked)).structuredContent
    expect([title, web_url]).toEqual(['Dal', undefined])
  })

  test.each([undefined, 'https://chef.example/client.json'])(
    'completes OAuth and refreshes, with the id %s',
    async (id) => {
      const { url, stranger, library } = await site({ 'dal.cook': DAL })
      const provider = authProvider(id)
      // These clients insist on a public https address, so its answer is given here. The real fetch has its own tests.
      const bytes = Buffer.from(JSON.stringify({ client_id: id, ...provider.clientMetadata }))
      const fetched = vi.spyOn(library.fetcher, 'fetch').mockResolvedValue({ status: 200, headers: {}, bytes })
      const transport = () => new sdk.Http(new URL(`${url}/mcp`), { authProvider: provider })
      const first = transport()
      await expect(connected(sdk, first)).rejects.toThrow()
      const { pathname, search } = provider.kept.page
      const answer = await stranger.post(
        pathname + search,
        new URLSearchParams({ token: ownerToken, decision: 'allow' }),
      )
      await sdk.finishAuth(first, new URL(answer.headers.location).searchParams)
      expect(fetched.mock.calls.map(([address]) => address)).toEqual(id ? [id] : [])

      const call = callerOf(await connected(sdk, transport()))
      await call('read', { file_path: 'dal.cook' })
      const { access_token, refresh_token } = provider.kept.tokens
      await library.credentials.discard(access_token)
      expect((await call('edit', edit)).isError).toBe(false)
      expect(provider.kept.tokens.refresh_token).not.toBe(refresh_token)
    },
  )
})

test('over stdio, 2026-07-28 cancels a call by closing it, and listens for nothing', async () => {
  const { url, library } = await site()
  const sdk = sdks['SDK 2, pinned to 2026-07-28']
  const client = await connected(sdk, overStdio(sdk, '--url', url, '--token', ownerToken))
  const grep = vi
    .spyOn(library.queries, 'grep')
    .mockImplementation(
      (_principal, _query, signal) => new Promise((_, reject) => signal.addEventListener('abort', reject)),
    )
  const stop = new AbortController()
  const call = client.callTool({ name: 'grep', arguments: { pattern: 'a' } }, { signal: stop.signal })
  await expect.poll(() => grep.mock.calls.length).toBe(1)
  stop.abort()
  await expect(call).rejects.toThrow()
  await expect.poll(() => grep.mock.calls[0][2].aborted).toBe(true)
  expect((await client.listen({ toolsListChanged: true })).honoredFilter).toEqual({})
})
