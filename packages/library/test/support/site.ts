import { once } from 'node:events'
import { createServer } from 'node:http'
import { onTestFinished, vi } from 'vitest'

/**
 * A web site on loopback, for as long as the test runs. `pages` maps a path to a body or to a handler.
 * Unless `allowed` is false, the test's STOCKPOT_FETCH_ALLOW lets it through.
 */
export async function site(pages = {}, { allowed = true } = {}) {
  const seen = { connections: 0, requests: [] }
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString()
    seen.requests.push({ method: request.method, path: request.url, headers: request.headers, body })
    const page = pages[request.url]
    if (typeof page === 'function') page(response, request)
    else response.writeHead(page === undefined ? 404 : 200).end(page)
  }).on('connection', () => seen.connections++)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  const host = `127.0.0.1:${port}`
  if (allowed) vi.stubEnv('STOCKPOT_FETCH_ALLOW', `${process.env.STOCKPOT_FETCH_ALLOW ?? ''},${host}`)
  onTestFinished(() => {
    vi.unstubAllEnvs()
    server.closeAllConnections()
    server.close()
  })
  return { url: `http://${host}`, host, port, seen }
}

export const redirectTo = (location) => (response) => response.writeHead(302, { location }).end()

/** A page that holds a recipe for two, whose picture is at /soup.jpg. */
export function recipePage(fields = {}) {
  const recipe = {
    '@type': 'Recipe',
    name: 'Leek Soup',
    image: '/soup.jpg',
    recipeYield: '2',
    recipeIngredient: ['2 leeks', '300 ml stock'],
    recipeInstructions: ['Simmer the leeks in the stock for 20 minutes.'],
    ...fields,
  }
  return `<!doctype html><script type="application/ld+json">${JSON.stringify(recipe)}</script>`
}
