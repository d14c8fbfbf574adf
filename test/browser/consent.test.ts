import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { expect, onTestFinished, test } from 'vitest'
import { app } from '../../packages/server/test/support/app.ts'
import { bearer, caller, ownerToken, site } from '../../packages/server/test/support/site.ts'
import { startServer } from '../support/server.ts'
import { browserTest, expectAccessible, PHONE, visit } from './support/browser.ts'

async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1')
  onTestFinished(() => server.close().closeAllConnections())
  await once(server, 'listening')
  return `http://127.0.0.1:${server.address().port}`
}

test.each(['directly', 'through a proxy'])(
  "%s, the SDK's client discovers, registers, gets consent, calls a tool and refreshes",
  async (route) => {
    // Like nginx as it comes, it puts the upstream's address in place of the Host.
    const proxy = await listen((incoming, outgoing) => {
      const { host: _, ...headers } = incoming.headers
      const pass = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers))
      incoming.pipe(request(server.url + incoming.url, { method: incoming.method, headers }, pass))
    })
    const args = route === 'directly' ? [] : ['--public-url', proxy]
    const server = await startServer({ files: { 'dal.cook': 'Add miso.' }, args })
    const base = route === 'directly' ? server.url : proxy
    const kept = {}
    const keep = (name) => (value) => void Object.assign(kept, { [name]: value })
    const authProvider = {
      redirectUrl: 'http://localhost:53211/callback',
      clientMetadata: { client_name: 'Sous Chef', redirect_uris: ['http://localhost/callback'] },
      clientInformation: () => kept.client,
      saveClientInformation: keep('client'),
      tokens: () => kept.tokens,
      saveTokens: keep('tokens'),
      codeVerifier: () => kept.verifier,
      saveCodeVerifier: keep('verifier'),
      redirectToAuthorization: keep('page'),
    }
    const transport = () => new StreamableHTTPClientTransport(new URL('/mcp', base), { authProvider })
    const first = transport()
    await expect(new Client({ name: 'a', version: '1' }).connect(first)).rejects.toThrow(UnauthorizedError)
    expect(kept.page.origin).toBe(base)
    const form = new URLSearchParams({ token: server.token, decision: 'allow' })
    const answer = await caller(base).post(kept.page.pathname + kept.page.search, form, { origin: base })
    await first.finishAuth(new URL(answer.headers.location).searchParams.get('code'))

    const client = new Client({ name: 'a', version: '1' })
    await client.connect(transport())
    onTestFinished(() => client.close())
    await client.callTool({ name: 'read', arguments: { file_path: 'dal.cook' } })
    const old = kept.tokens
    await caller(base).post(
      '/oauth/revoke',
      new URLSearchParams({ client_id: kept.client.client_id, token: old.access_token }),
    )
    await server.restart()
    await client.callTool({ name: 'edit', arguments: { file_path: 'dal.cook', old_string: 'miso', new_string: 'soy' } })
    expect(kept.tokens.refresh_token).not.toBe(old.refresh_token)
    expect(await server.suggestions()).toMatchObject([{ author: 'Sous Chef', new: 'soy' }])
  },
)

/** An app whose callback sends the person on to another origin, as hosted apps do. */
async function visitor(url, client_name) {
  const answers = []
  const last = await listen((_, response) => response.end('Connected'))
  const callback = await listen((incoming, response) => {
    answers.push(Object.fromEntries(new URL(incoming.url, 'http://localhost').searchParams))
    response.writeHead(302, { location: last }).end()
  })
  return { ...(await app(url, { client_name, redirect_uris: [callback] })), answers }
}

/** A tab that may leave our origin, which those of `visit` may not. */
async function tab(url, options) {
  const context = await (await visit(`${url}/healthz`)).context().browser().newContext(options)
  onTestFinished(() => context.close())
  return context.newPage()
}

browserTest('with no script, a person pastes a token, narrows the access, and is sent back', async () => {
  const { url } = await site({ 'mains/dal.cook': '', 'soups/miso.cook': '' })
  const chef = await visitor(url, 'Sous Chef')
  const page = await tab(url, { javaScriptEnabled: false })
  await page.goto(url + chef.page())
  expect(await page.getByRole('radio', { name: /^Suggest/ }).isChecked()).toBe(true)
  await page.getByRole('radio', { name: /^Read/ }).check()
  await page.getByText('Limit it to some folders').click()
  await page.getByLabel('Folders').fill('mains\nsoups')
  for (const token of ['wrong', ownerToken]) {
    await page.getByLabel('Your token').fill(token)
    await page.getByRole('button', { name: 'Allow' }).click()
    await (token === 'wrong' ? page.getByRole('alert') : page.getByText('Connected', { exact: true })).waitFor()
  }
  const { access_token } = (await chef.exchange(chef.answers[0].code)).json
  const { principal } = (await caller(url, bearer(access_token)).get('/api/session')).json
  expect(principal).toMatchObject({ scopes: ['recipes:read'], folders: ['mains', 'soups'] })
})

browserTest('a person signs in first, comes back to the page, and ticks a folder', async () => {
  const { url, owner } = await site({ 'mains/dal.cook': '', 'notes/a.md': '' })
  const chef = await visitor(url, 'Sous Chef')
  const page = await tab(url, {})
  await page.goto(url + chef.page())
  await page.getByRole('link', { name: 'sign in first' }).click()
  await page.waitForURL(/sign-in/)
  await page.locator('input').fill(ownerToken)
  await page.keyboard.press('Enter')
  await page.getByText('Limit it to some folders').click()
  await page.getByRole('checkbox', { name: 'notes' }).check()
  await page.getByRole('button', { name: 'Allow' }).click()
  await page.getByText('Connected', { exact: true }).waitFor()
  expect((await owner.get('/api/apps')).json.apps).toMatchObject([{ scopes: ['recipes:suggest'], folders: ['notes'] }])
})

browserTest('names stay text on the page, which is accessible on a phone', async () => {
  const markup = '"><img src=x onerror=alert(1)>'
  const { url } = await site({ [`${markup}/a.md`]: '' })
  const chef = await visitor(url, `${markup}\u202e`)
  const page = await visit(url + chef.page({ state: markup }), { token: ownerToken, viewport: PHONE })
  expect(await page.locator('h1').textContent()).toBe(`Connect ${markup} to Stockpot?`)
  await page.getByText('Limit it to some folders').click()
  expect(await page.getByRole('checkbox').getAttribute('value')).toBe(markup)
  expect(await page.locator('img').count()).toBe(0)
  await expectAccessible(page)
})

browserTest('an uploaded page or drawing is downloaded, and never runs', async () => {
  const script = '<script>alert(1)</script>'
  const { url } = await site({ 'a.html': script, 'a.svg': `<svg xmlns="http://www.w3.org/2000/svg">${script}</svg>` })
  const page = await visit(`${url}/healthz`, { token: ownerToken })
  for (const name of ['a.html', 'a.svg']) {
    const download = page.waitForEvent('download')
    await page.evaluate((path) => location.assign(path), `/api/files/${name}`)
    expect((await download).suggestedFilename()).toBe(name)
  }
})

browserTest('a repeated consent left at its defaults widens nothing, signed in or not', async () => {
  const { url, owner } = await site({ 'mains/dal.cook': '', 'notes/a.md': '' })
  const chef = await visitor(url, 'Sous Chef')
  await chef.connect({ scope: 'recipes:read', folders: 'mains' })
  const page = await tab(url, {})
  const allow = () => page.getByRole('button', { name: 'Allow' }).click()
  const apps = async () => {
    await allow()
    await page.getByText('Connected', { exact: true }).waitFor()
    return (await owner.get('/api/apps')).json.apps
  }
  await page.goto(url + chef.page())
  await page.getByLabel('Your token').fill(ownerToken)
  await allow()
  await page.getByText('more than you gave it before').waitFor()
  expect(await apps()).toMatchObject([{ scopes: ['recipes:read'], folders: ['mains'] }])
  await page.goto(url + chef.page())
  await page.getByText('with Read in mains').waitFor()
  expect(await apps()).toMatchObject([{ scopes: ['recipes:read'], folders: ['mains'] }])
  await page.goto(url + chef.page())
  await page.getByRole('checkbox', { name: 'mains' }).uncheck()
  expect(await apps()).toMatchObject([{ folders: null }])
})
