import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { onTestFinished } from 'vitest'
import { editor } from '../../../library/test/support/editor.ts'
import { temporaryFolder } from '../../../library/test/support/kitchen.ts'
import { openStockpot } from '../../src/stockpot.ts'

export const ownerToken = 'the-owner-token'

/** A request by node:http, which lets a test set Host and shows redirects. An object as the body is sent as JSON. */
export async function send(url, method, path, { body = undefined, headers = {} } = {}) {
  const isForm = body instanceof URLSearchParams
  const isJson = typeof body === 'object' && !isForm && !(body instanceof Uint8Array)
  const type = isForm ? 'application/x-www-form-urlencoded' : isJson && 'application/json'
  const payload = isJson ? JSON.stringify(body) : isForm ? body.toString() : body
  const described = { ...(type && { 'content-type': type }), 'content-length': Buffer.byteLength(payload ?? '') }
  const outgoing = request(url, { method, path, agent: false, headers: { ...described, ...headers } })
  const [response] = await once(outgoing.end(payload), 'response')
  outgoing.on('error', () => {})
  const bytes = Buffer.concat(await response.toArray())
  const text = bytes.toString()
  const isReadable = response.headers['content-type'] === 'application/json' && !response.headers['content-encoding']
  const json = isReadable && text ? JSON.parse(text) : undefined
  return { status: response.statusCode, headers: response.headers, bytes, text, json }
}

export function caller(url, own = {}) {
  const by = (method) => (path, body, headers) => send(url, method, path, { body, headers: { ...own, ...headers } })
  const get = (path, headers = undefined) => by('GET')(path, undefined, headers)
  return { by, get, post: by('POST'), put: by('PUT'), patch: by('PATCH'), delete: by('DELETE') }
}

export const bearer = (token) => ({ authorization: `Bearer ${token}` })
export const cookieFrom = ({ headers }) => ({ cookie: headers['set-cookie'][0].split(';')[0] })

/** A server in this process, holding these files. */
export async function site(files = {}, { server = createServer(), bind = '127.0.0.1', ...options } = {}) {
  const logs = []
  const logAt = (level) => (fields, msg) => logs.push({ level, msg, ...fields })
  const logger = { info: logAt('info'), warn: logAt('warn'), error: logAt('error') }
  const stockpot = await openStockpot({ data: temporaryFolder(), ownerToken, logger, ...options })
  stockpot.attach(server)
  await once(server.listen(0, bind), 'listening')
  onTestFinished(async () => {
    await stockpot.close()
    server.close().closeAllConnections()
  })
  const { library } = stockpot
  const url = `http://127.0.0.1:${server.address().port}`
  const principal = await library.credentials.owner()
  const incoming = Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) }))
  const ids = Object.fromEntries((await library.files.import(principal, incoming)).map(({ path, id }) => [path, id]))
  return {
    stockpot,
    library,
    server,
    url,
    logs,
    ids,
    owner: caller(url, bearer(ownerToken)),
    stranger: caller(url),
    /** Someone with a token of their own. */
    async member(scope, folders = undefined) {
      const { id, token } = await library.principals.createToken(principal, {
        name: 'Member',
        scopes: [scope],
        folders,
      })
      return { id, token, ...caller(url, bearer(token)) }
    },
    /** The Cookie header of a browser that has signed in. */
    signIn: async (secret = ownerToken) => cookieFrom(await caller(url).post('/api/session', { secret })),
    open: (room, token = ownerToken) => editor(url, room, token),
    text: async (path, view = 'stored') => (await library.documents.get(principal, path, view)).text,
  }
}
