// People typing in rooms: what an edit costs the server, and how long it takes to reach everyone else.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import * as Y from 'yjs'
import { Client, inGroups, numbers, stateOf, textOf } from './client.js'
import { dice, prose } from './notes.js'
import { percentile, until } from './statistics.js'

const EDITS_A_SECOND = 10
const WARM_UP_SECONDS = 2
const SATURATED = 0.9

/** Types words at a caret that jumps now and then. `next` gives the messages of one more keystroke. */
function typistOn(client, initial, seed, cursors) {
  const doc = new Y.Doc()
  Y.applyUpdate(doc, initial)
  const contents = doc.getText('contents')
  const [below, letters, updates] = [dice(seed), prose(seed, 1000), []]
  doc.on('update', (update) => updates.push(update))
  let caret = 0
  const next = () => {
    if (updates.length % 40 === 0) caret = below(contents.length)
    contents.insert(caret++, letters[updates.length % letters.length])
    const edit = client.updateMessage(updates.at(-1))
    if (!cursors) return [edit]
    const cursor = Y.createRelativePositionFromTypeIndex(contents, caret)
    const state = { user: { name: `Cook ${seed}`, color: '#30bced' }, cursor: { anchor: cursor, head: cursor } }
    return [edit, client.cursorMessage(doc.clientID, updates.length, state)]
  }
  return { client, id: doc.clientID, next, updates, sentAt: [] }
}

export function openRooms(server, from, to, { clients, typists, cursors }) {
  return inGroups(numbers(from, to), async (index) => {
    const name = `room-${index}.md`
    const text = prose(index, 2000)
    const initial = stateOf(text)
    const [first, ...others] = Array.from({ length: clients }, () => new Client(server, name))
    await first.join()
    first.send(first.updateMessage(initial))
    await until(name, async () => (await Client.textOf(server, name)) === text)
    await inGroups(others, (client) => client.join())
    // `reached` counts the keystrokes that a member has of each typist.
    const members = [first, ...others].map((client) => ({ client, reached: new Map() }))
    const typing = members
      .slice(0, typists)
      .map(({ client }, number) => typistOn(client, initial, index * 1000 + number, cursors))
    return { name, initial, members, typists: typing, received: [] }
  })
}

/** Throws unless the server, and a member who only watched, have the text that was typed. */
export function closeRooms(server, rooms) {
  return inGroups(rooms, async ({ name, initial, members, typists, received }) => {
    const expected = textOf([initial, ...typists.flatMap(({ updates }) => updates)])
    assert.equal(await Client.textOf(server, name), expected, `${server.kind} has another text in ${name}`)
    assert.equal(textOf([initial, ...received]), expected, `a client has another text in ${name}`)
    for (const { client } of members) client.close()
  })
}

/** Adds the delay of each new delivery to `delays`. Returns whether every member now has every keystroke. */
function collect({ members, typists, received }, delays) {
  const byId = new Map(typists.map((typist) => [typist.id, typist]))
  for (const { client, reached } of members) {
    for (const { at, bytes } of client.takeUpdates()) {
      if (client === members.at(-1).client) received.push(bytes)
      const { from, to } = Y.parseUpdateMeta(bytes)
      for (const [id, end] of to) {
        const typist = byId.get(id)
        const next = reached.get(id) ?? 0
        if (!typist || typist.client === client || from.get(id) > next) continue
        for (let clock = next; clock < end; clock++) delays.push(at - typist.sentAt[clock])
        reached.set(id, Math.max(next, end))
      }
    }
  }
  return members.every(({ client, reached }) =>
    typists.every((typist) => typist.client === client || reached.get(typist.id) === typist.sentAt.length),
  )
}

/** Every delivery's delay. Throws if anyone misses an edit. */
async function delivered(rooms) {
  const clients = rooms.flatMap(({ members }) => members.map(({ client }) => client))
  const arrived = () => clients.reduce((sum, { times }) => sum + times.length, 0)
  const delays = []
  await until('every edit to reach every client', async () => {
    // Decoding would delay what is still arriving.
    const before = arrived()
    await sleep(150)
    return arrived() === before && rooms.map((room) => collect(room, delays)).every(Boolean)
  })
  return delays
}

/** Sends the keystrokes, evenly spread over `seconds`. */
async function play(keystrokes, seconds) {
  const start = performance.now()
  for (const [turn, { typist, messages }] of keystrokes.entries()) {
    const wait = start + (turn * seconds * 1000) / keystrokes.length - performance.now()
    if (wait > 0) await sleep(wait)
    else if (turn % 50 === 0) await new Promise(setImmediate)
    typist.sentAt.push(performance.now())
    for (const message of messages) typist.client.send(message)
  }
}

function keystrokesIn(rooms, count) {
  const typists = rooms.flatMap((room) => room.typists)
  return numbers(0, count).flatMap(() => typists.map((typist) => ({ typist, messages: typist.next() })))
}

export async function warmUp(rooms) {
  await play(keystrokesIn(rooms, WARM_UP_SECONDS * EDITS_A_SECOND), WARM_UP_SECONDS)
  await delivered(rooms)
}

/** Makes the keystrokes before the clock starts. Gives a function that types them, and waits until all have arrived. */
export function prepare(rooms, seconds, rate = EDITS_A_SECOND) {
  const keystrokes = keystrokesIn(rooms, seconds * rate)
  return async (server) => {
    const [cpuBefore, ownBefore, start] = [await server.cpuMs(), process.cpuUsage(), performance.now()]
    await play(keystrokes, seconds)
    const [own, elapsed] = [process.cpuUsage(ownBefore), performance.now() - start]
    const loads = { server: (await server.cpuMs()) - cpuBefore, driver: (own.user + own.system) / 1000 }
    const delays = await delivered(rooms)
    return {
      edits: keystrokes.length,
      // A driver that falls behind sends fewer edits a second than the workload says.
      keptPace: elapsed < seconds * 1100,
      p50: percentile(delays, 0.5),
      p99: percentile(delays, 0.99),
      saturated: Object.keys(loads).filter((who) => loads[who] / elapsed > SATURATED),
    }
  }
}

/**
 * `meanwhile` is given a signal that ends with the typing. With `trailing`, the server's CPU time includes what it does
 * about the edits after the last one.
 */
export async function typing(server, { seconds, trailing = false, meanwhile, ...shape }) {
  const rooms = await openRooms(server, 0, shape.rooms, shape)
  await warmUp(rooms)
  const type = prepare(rooms, seconds)
  const ending = new AbortController()
  const before = await server.cpuMs()
  const [result] = await Promise.all([type(server).finally(() => ending.abort()), meanwhile?.(ending.signal)])
  if (trailing) await server.finished()
  const cpu = (((await server.cpuMs()) - before) * 1000) / result.edits
  await closeRooms(server, rooms)
  return { cpu, ...result }
}
