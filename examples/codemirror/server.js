// Your own site: it serves the page, and gets the page short-lived tokens. The admin token never leaves it.
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'

const { STOCKPOT_URL = 'http://127.0.0.1:4700', STOCKPOT_TOKEN, PORT = 4800, TOKEN_SECONDS = 900 } = process.env
if (!STOCKPOT_TOKEN) throw new Error('Set STOCKPOT_TOKEN to a token with the admin scope.')

async function call(path, body) {
  const response = await fetch(STOCKPOT_URL + path, {
    headers: { authorization: `Bearer ${STOCKPOT_TOKEN}`, 'content-type': 'application/json' },
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  })
  const answer = await response.json()
  if (!response.ok) throw new Error(answer.error.message)
  return answer
}

// Every visitor is Guest here. A real site signs its users in, and keeps a person's id with each account.
let guest
async function token() {
  const scopes = ['recipes:write']
  guest ??= (await call('/api/people')).people.find(({ name }) => name === 'Guest')
  guest ??= await call('/api/people', { name: 'Guest', scopes })
  const grant = { name: 'Example editor', scopes, person_id: guest.id, expires_in: Number(TOKEN_SECONDS) }
  return (await call('/api/tokens', grant)).token
}

const routes = new Map([
  ['GET /', ['text/html', () => readFile(new URL('index.html', import.meta.url))]],
  ['GET /editor.js', ['text/javascript', () => readFile(new URL('dist/editor.js', import.meta.url))]],
  ['GET /stockpot-url', ['text/plain', async () => STOCKPOT_URL]],
  ['POST /token', ['text/plain', token]],
])

const server = createServer((request, response) => {
  const [type, answer] = routes.get(`${request.method} ${request.url.split('?')[0]}`) ?? []
  // With no sign-in, the host's name is all that keeps another site's page from asking for a token.
  if (!answer || request.headers.host !== `127.0.0.1:${server.address().port}`) return response.writeHead(404).end()
  answer().then(
    (body) => response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(body),
    (error) => response.writeHead(502, { 'content-type': 'text/plain' }).end(error.message),
  )
})
server.listen(PORT, '127.0.0.1', () => console.log(`Open http://127.0.0.1:${server.address().port}`))
