import { once } from 'node:events'
import { createServer } from 'node:http'
import { fileURLToPath } from 'node:url'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { getToolUiResourceUri } from '@modelcontextprotocol/ext-apps/app-bridge'
import { build } from 'rolldown'
import { onTestFinished } from 'vitest'
import { DESKTOP, visit } from './browser.ts'

const capabilities = { extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } } }
let script: string | undefined

async function hostPage() {
  const input = fileURLToPath(new URL('card-bridge.js', import.meta.url))
  script ??= (await build({ input, write: false, logLevel: 'silent', output: { format: 'iife' } })).output[0].code
  const server = createServer(({ url }, response) =>
    url === '/host.js'
      ? response.writeHead(200, { 'content-type': 'text/javascript; charset=utf-8' }).end(script)
      : response
          .writeHead(200, { 'content-type': 'text/html' })
          .end('<!doctype html><body style="margin: 0"><script src="/host.js"></script>'),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

/** A host's chat on another origin than Stockpot's. `use` calls a tool as the model would, and shows its card. */
export async function cardHost({ url, token }, { viewport = DESKTOP, opensLinks = true } = {}) {
  const client = new Client({ name: 'Host', version: '1' }, { capabilities, versionNegotiation: { mode: 'auto' } })
  onTestFinished(() => client.close())
  const requestInit = { headers: { authorization: `Bearer ${token}` } }
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }))
  const { tools } = await client.listTools()
  const page = await visit(await hostPage(), { viewport })
  const [called, opened] = [new Set(), []]
  await page.exposeFunction('callTool', (params) => {
    called.add(params.name)
    return client.callTool(params)
  })
  await page.exposeFunction('openLink', (link) => {
    opened.push(link)
    return { isError: !opensLinks }
  })
  const use = async (name, input) => {
    const uri = getToolUiResourceUri(tools.find((tool) => tool.name === name))
    const result = await client.callTool({ name, arguments: input })
    if (!uri) return result
    const html = (await client.readResource({ uri })).contents[0].text
    await page.evaluate((card) => window.showCard(card), { html, input, result, theme: 'light' })
    return result
  }
  return { page, card: page.frameLocator('iframe'), tools, use, called, opened }
}
