import type { Server } from '@stockpot/editor'
import { api, online } from '../connection/api.ts'
import { checkSession, session, sessionCheck } from '../connection/session.ts'

/** The server that this page came from, as live documents reach it. */
export const server: Server = {
  url: location.origin,
  async identify() {
    await checkSession()
    const { error } = sessionCheck.peek() ?? {}
    if (error) throw error
    return session.peek()
  },
  get: api.get,
  post: api.post,
  list: api.list,
  reachable: online,
}
