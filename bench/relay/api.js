// Stockpot's other doors: HTTP, MCP through the SDK's own client, and the command.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { request as httpRequest } from 'node:http'
import { text } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { TOKEN } from './servers.js'

const authorization = `Bearer ${TOKEN}`

/** Resolves to the answer's text. It avoids `fetch`, which costs the driver more than a request costs the server. */
export async function requestText(server, method, path, { body, signal } = {}) {
  const headers = { authorization, 'content-type': 'application/json' }
  const response = await new Promise((resolve, reject) => {
    httpRequest(server.url + path, { method, headers, signal }, resolve)
      .on('error', reject)
      .end(body)
  })
  const answer = await text(response)
  assert.ok(response.statusCode < 300, `${method} ${path}: ${answer}`)
  return answer
}

export const request = async (...args) => JSON.parse(await requestText(...args))
export const post = (server, path, value) => request(server, 'POST', path, { body: JSON.stringify(value) })
export const fileText = (server, path) => requestText(server, 'GET', `/api/files/${path}`)

export async function connect(server) {
  const client = new Client({ name: 'benchmark', version: '1' })
  const requestInit = { headers: { authorization } }
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', server.url), { requestInit }))
  const call = async (name, args) => {
    const { isError, content } = await client.callTool({ name, arguments: args }, undefined, { timeout: 600_000 })
    assert.ok(!isError, content[0].text)
    return content[0].text
  }
  return { call, close: () => client.close() }
}

export function importFolder(server, folder, signal) {
  const args = [server.command, 'import', folder, '--url', server.url, '--token', TOKEN]
  return promisify(execFile)(process.execPath, args, { signal, maxBuffer: 2 ** 30 })
}
