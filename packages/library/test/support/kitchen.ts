import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { defaultLimits } from '@stockpot/core'
import { onTestFinished } from 'vitest'
import { Library } from '../../src/library.ts'
import { editor } from './editor.ts'
import { temporaryFolder } from './temporary-folder.ts'

export { temporaryFolder }

/** A kitchen's store and limits, unless its test says. These tests also run on PostgreSQL, and in workers. */
export const stores = { next: async () => ({ data: temporaryFolder() }), limits: {} }

/** A Library holding these files (path to text or bytes), with its websockets on a free port. */
export async function kitchen(files = {}, { limits = {}, location = undefined } = {}) {
  location ??= await stores.next()
  const logs = []
  const logAt = (level) => (fields, msg) => logs.push({ level, msg, ...fields })
  const logger = { info: logAt('info'), warn: logAt('warn'), error: logAt('error') }
  const library = await Library.open({ ...location, logger, limits: { ...defaultLimits, ...stores.limits, ...limits } })
  const server = createServer().on('upgrade', (request, socket, head) => {
    const url = new URL(request.url, 'http://localhost')
    const credential = url.searchParams.get('token') ?? ''
    const authenticate = () => library.credentials.authenticate(credential)
    library.sockets.upgrade(request, socket, head, {
      room: url.pathname.slice('/ws/'.length),
      credential,
      authenticate,
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = async () => {
    server.close()
    await library.close()
  }
  onTestFinished(close)

  const url = `http://127.0.0.1:${server.address().port}`
  const owner = await library.credentials.owner()
  // An editor of a closed kitchen keeps knocking at its port, which a later kitchen may be given.
  const token = `owner-${randomUUID()}`
  await library.credentials.setOwnerToken(token)
  await library.files.import(
    owner,
    Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) })),
  )

  /** Someone with a token of their own. */
  const member = async (name, scope = 'recipes:suggest', folders = undefined) => {
    const { token } = await library.principals.createToken(owner, { name, scopes: [scope], folders })
    const principal = await library.credentials.authenticate(token)
    const reader = { principal, session: 'one' }
    return {
      token,
      principal,
      reader,
      /** Reads, edits, and resolves to the suggestion's id. */
      suggest: async (path, old, replacement) => {
        await library.reads.read(reader, path)
        return (await library.suggestions.edit(reader, { path, old, new: replacement })).id
      },
    }
  }
  return {
    library,
    owner,
    token,
    url,
    location,
    logs,
    close,
    member,
    agent: await member('Agent'),
    /** An editor that has synced. */
    open: (room, as = token, doc = undefined) => editor(url, room, as, doc).synced(),
    text: async (path, view = 'stored') => (await library.documents.get(owner, path, view)).text,
    idOf: async (path) => (await library.documents.get(owner, path)).id,
    pending: async (file = undefined) => (await library.decisions.list(owner, { file })).suggestions,
  }
}
