import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { temporaryFolder } from '../../packages/library/test/support/kitchen.ts'
import { bearer, ownerToken, site } from '../../packages/server/test/support/site.ts'

const SUITE = fileURLToPath(new URL('../node_modules/@modelcontextprotocol/conformance/dist/index.js', import.meta.url))

/** The suite cannot send a token. This adds one, and passes every other header on, Host and Origin included. */
async function withToken(url) {
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, ...bearer(ownerToken) }
    const forwarded = request(url, { method: incoming.method, path: incoming.url, headers, agent: false }, (response) =>
      response.pipe(outgoing.writeHead(response.statusCode, response.headers)),
    )
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()))
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => proxy.close().closeAllConnections())
  return `http://127.0.0.1:${proxy.address().port}/mcp`
}

// The other scenarios call the suite's own example tools, prompts and resources.
test.each([
  'server-initialize',
  'ping',
  'tools-list',
  'resources-list',
  'prompts-list',
  'server-sse-multiple-streams',
  'dns-rebinding-protection',
])('the conformance scenario %s passes', async (scenario) => {
  const url = await withToken((await site({ 'a.md': 'Add salt.' })).url)
  const args = [SUITE, 'server', '--url', url, '--scenario', scenario]
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: temporaryFolder() }).catch(
    (failed) => failed,
  )
  expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/)
})
