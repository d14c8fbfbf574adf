// What documents cost to create, what they weigh while open, and how fast a long-lived one opens.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import * as Y from 'yjs'
import { Client, inGroups, numbers, stateOf, textOf } from './client.js'
import { dice, prose } from './notes.js'

/**
 * Creates `count` documents of 4 KB, each through a socket that stays open. Gives the CPU time for each in milliseconds,
 * the whole process's resident memory in megabytes, and its growth for each document in kilobytes.
 */
export async function opened(server, count) {
  const create = async (index) => {
    const client = new Client(server, `open-${index}.md`)
    await client.join()
    client.send(client.updateMessage(stateOf(prose(index, 4096))))
    return client
  }
  // The first tenth pay for code and caches that a server needs only once.
  const first = Math.ceil(count / 10)
  const clients = await inGroups(numbers(0, first), create)
  await server.settled()
  const before = await server.memory()
  clients.push(...(await inGroups(numbers(first, count), create)))
  const finished = server.finished()
  await Promise.all([server.settled(), sleep(3000)])
  const after = await server.memory()
  await finished
  const cpuMs = (await server.cpuMs()) - before.cpuMs - after.collectingMs

  await inGroups([...clients.entries()], async ([index, client]) => {
    assert.equal(client.socket.readyState, client.socket.OPEN, `${server.kind} closed the socket of ${client.room}`)
    assert.equal(await Client.textOf(server, client.room), prose(index, 4096))
    client.close()
  })
  const measured = count - first
  return { cpu: cpuMs / measured, whole: after.rss / 2 ** 20, each: (after.rss - before.rss) / 1024 / measured }
}

const histories = new Map()

/** Keystrokes as a person makes them: mostly typing on, with backspaces, and a jump now and then. */
function history(count) {
  if (histories.has(count)) return histories.get(count)
  const doc = new Y.Doc()
  const contents = doc.getText('contents')
  const below = dice(count)
  const updates = []
  doc.on('update', (update) => updates.push(update))
  let caret = 0
  for (const letter of prose(1, count)) {
    if (below(60) === 0) caret = below(contents.length + 1)
    if (below(10) === 0 && caret > 0) contents.delete(--caret, 1)
    else contents.insert(caret++, letter)
  }
  histories.set(count, { updates, text: contents.toString() })
  return history(count)
}

/** Milliseconds from connecting to a server that has just started until the document has arrived. */
export async function coldOpen(server, keystrokes) {
  const { updates, text } = history(keystrokes)
  const typist = new Client(server, 'long.md')
  await typist.join()
  // A thousand to a message: one each would take a peer that scans the document on every update far too long.
  for (let start = 0; start < updates.length; start += 1000) {
    typist.send(typist.updateMessage(Y.mergeUpdates(updates.slice(start, start + 1000))))
  }
  let refusal
  typist.socket.on('close', (code, reason) => {
    refusal = `${server.kind} closed the typist's socket with ${code}: ${reason}`
  })
  while ((await Client.textOf(server, 'long.md')) !== text) {
    assert.ok(!refusal, refusal)
    await sleep(500)
  }
  typist.close()
  await sleep(3000)
  await server.restart()

  const reader = new Client(server, 'long.md')
  const start = performance.now()
  const state = await reader.join()
  const ms = performance.now() - start
  reader.close()
  assert.equal(textOf([state]), text, `${server.kind} has another text after its restart`)
  return { ms }
}
