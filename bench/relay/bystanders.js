// A worker thread that types and reads beside a job, so that the driver's work on the job delays none of its timings.
import assert from 'node:assert/strict'
import { on, once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { parentPort, workerData } from 'node:worker_threads'
import * as Y from 'yjs'
import { connect, post, request } from './api.js'
import { Client } from './client.js'
import { dice } from './notes.js'
import { timed } from './statistics.js'

const server = { url: workerData.url, roomUrl: () => workerData.roomUrl }
const typed = await post(server, '/api/documents', { path: workerData.room, text: 'Typed in.' })
const other = await post(server, '/api/documents', { path: 'left-alone.md', text: 'Left alone.' })
const { call } = await connect(server)
const [typist, watcher] = [new Client(server), new Client(server)]
const [written, watched] = [new Y.Doc(), new Y.Doc()]
Y.applyUpdate(written, await typist.join())
Y.applyUpdate(watched, await watcher.join())
written.on('update', (update) => typist.send(typist.updateMessage(update)))
const below = dice(1)

async function keystroke() {
  const letter = String.fromCharCode(97 + below(26))
  written.getText('contents').insert(0, letter)
  while (watched.getText('contents').length < written.getText('contents').length) {
    await once(watcher.socket, 'message')
    for (const { bytes } of watcher.takeUpdates()) Y.applyUpdate(watched, bytes)
  }
  typed.text = letter + typed.text.slice(0, 10)
}

/** A read must hold the last keystrokes that the watcher had seen when it began. */
const reading = (document, read) => async () => {
  const seen = document.text
  assert.ok((await read(document)).includes(seen), `a read of ${document.path} was out of date`)
}
const byHttp = async ({ id }) => (await request(server, 'GET', `/api/documents/${id}`)).text
const byMcp = ({ path }) => call('read', { file_path: path })

const actions = [
  { name: 'keystroke', pauseMs: 15, act: keystroke },
  { name: 'httpTyped', pauseMs: 40, act: reading(typed, byHttp) },
  { name: 'httpOther', pauseMs: 40, act: reading(other, byHttp) },
  { name: 'mcpTyped', pauseMs: 40, act: reading(typed, byMcp) },
  { name: 'mcpOther', pauseMs: 40, act: reading(other, byMcp) },
].map((action) => ({ ...action, times: [] }))

async function repeat({ act, pauseMs, times }) {
  for (; ; await sleep(pauseMs)) times.push(await timed(act))
}
for (const action of actions) void repeat(action)

// Each question is answered with the longest waits since the last, once those under way have ended.
for await (const _question of on(parentPort, 'message')) {
  const counts = actions.map(({ times }) => times.length)
  while (actions.some(({ times }, index) => times.length === counts[index])) await sleep(5)
  parentPort.postMessage(Object.fromEntries(actions.map(({ name, times }) => [name, Math.max(...times.splice(0))])))
}
