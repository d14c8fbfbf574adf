// What followers of the change feed add to the cost of typing.
import { setMaxListeners } from 'node:events'
import { request } from './api.js'
import { until } from './statistics.js'
import { closeRooms, openRooms, prepare, warmUp } from './typing.js'

/** Long-polls until `signal` ends it, and keeps each file's latest revision in `revisions`. */
async function follow(server, cursor, revisions, signal) {
  while (!signal.aborted) {
    const path = `/api/changes?wait=30&cursor=${encodeURIComponent(cursor)}`
    const page = await request(server, 'GET', path, { signal })
    for (const { id, revision } of page.changes) revisions.set(id, revision)
    cursor = page.cursor
  }
}

/** The server's CPU time in milliseconds for the same typing, with no followers and with `count` of them. */
export async function feed(server, count, { seconds, ...shape }) {
  const rooms = await openRooms(server, 0, shape.rooms, shape)
  const cost = async (followers) => {
    await warmUp(rooms)
    const type = prepare(rooms, seconds)
    const before = await server.cpuMs()
    const { saturated } = await type(server)
    const { changes } = await request(server, 'GET', '/api/changes')
    const isCurrent = (revisions) => changes.every(({ id, revision }) => revisions.get(id) === revision)
    await until('every follower to hear of the last edit', () => followers.every(isCurrent))
    return { ms: (await server.cpuMs()) - before, saturated }
  }
  const none = await cost([])

  const { cursor } = await request(server, 'GET', '/api/changes')
  const followers = Array.from({ length: count }, () => new Map())
  const ending = new AbortController()
  setMaxListeners(0, ending.signal)
  const following = followers.map((revisions) => follow(server, cursor, revisions, ending.signal))
  const { ms, saturated } = await Promise.race([cost(followers), ...following]).finally(() => ending.abort())
  await closeRooms(server, rooms)
  return { none: none.ms, followed: ms, saturated }
}
