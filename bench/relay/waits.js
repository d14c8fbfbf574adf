// The longest that a keystroke or an unrelated read waits while the server does a large job.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { checkedGrep, checkNotes, greps } from './agents.js'
import { connect, fileText, importFolder, post, request } from './api.js'
import { folderOfNotes } from './folders.js'
import { linkedNotes } from './moves.js'
import { notePath, prose } from './notes.js'
import { timed } from './statistics.js'

/** Work that a job leaves for just after its answer counts as the job's. */
const AFTERWARDS_MS = 250

/** Gives `work` a function that runs a job, and resolves to its time and to each bystander's longest wait. */
export async function withBystanders(server, work) {
  const room = 'typed-in.md'
  const workerData = { url: server.url, room, roomUrl: server.roomUrl(room) }
  const worker = new Worker(new URL('bystanders.js', import.meta.url), { workerData })
  const failed = new Promise((_resolve, reject) => worker.on('error', reject))
  const longestWaits = async () => {
    worker.postMessage('longest')
    return (await once(worker, 'message'))[0]
  }
  const during = async (job) => {
    await longestWaits()
    const ms = await timed(job)
    await sleep(AFTERWARDS_MS)
    const waits = await longestWaits()
    return { ms, longest: Math.max(...Object.values(waits)), waits }
  }
  try {
    // The first calls of each kind load code.
    return await Promise.race([during(() => sleep(500)).then(() => work(during)), failed])
  } finally {
    await worker.terminate()
  }
}

/** The steps in the life of a large document, and a check of the text that they leave. */
export async function largeDocument(server, call, file_path, text) {
  // Bodies are made before the clock starts.
  const { store } = await post(server, '/api/sync/greet', { folder: 'bench' })
  const ancestor = `${text}\nThe end.\n`
  const body = Buffer.from(ancestor)
  let id
  let suggestion
  const edit = JSON.stringify({ action: 'edit', key: 'one', path: file_path, ancestor, text: `Start.\n${ancestor}` })
  const save = () => `{"store":${JSON.stringify(store)},"saves":[{"id":${id},${edit.slice(1)}]}`
  const steps = {
    store: async () => {
      id = (await request(server, 'PUT', `/api/files/${file_path}`, { body })).id
    },
    save: () => request(server, 'POST', '/api/sync/save', { body: save() }),
    read: async () => assert.match(await call('read', { file_path }), /^\s*1\tStart\./),
    edit: async () => {
      const answer = await call('edit', { file_path, old_string: 'The end', new_string: 'Serve' })
      suggestion = /\bs[\da-f]{12}\b/.exec(answer)[0]
    },
    accept: () => post(server, `/api/suggestions/${suggestion}/accept`, {}),
  }
  const check = async () =>
    assert.ok((await fileText(server, file_path)) === `Start.\n${text}\nServe.\n`, `${file_path} has another text`)
  return { steps, check }
}

/** The longest wait during each job, in milliseconds. `details` has each job's own time, and who waited how long. */
export async function waits(server, { notes, moved, bytes }) {
  const folder = folderOfNotes(notes)
  const linked = await linkedNotes(server, moved, 'path')
  const { call, close } = await connect(server)
  const large = await largeDocument(server, call, 'large.md', prose(1, bytes))
  const queries = await Promise.all(Object.values(greps).map((query) => checkedGrep(call, folder, notes, query)))
  const jobs = {
    nothing: () => sleep(500),
    import: () => importFolder(server, folder),
    search: async () => {
      assert.ok((await call('search', { query: 'asafoetida' })).includes(notePath(0)), 'search missed a note')
      // These words are in nearly every note, so all of them are ranked.
      for (const query of ['onion', 'garlic butter', 'the s']) assert.match(await call('search', { query }), /\.md/)
    },
    grep: async () => {
      for (const grep of queries) await grep()
      // With no literal to look for, every line goes through the regular expression.
      assert.match(await call('grep', { pattern: '\\b\\w{10}\\b' }), new RegExp(notePath(0)))
    },
    move: () => linked.move(true),
    ...large.steps,
  }
  const details = {}
  await withBystanders(server, async (during) => {
    for (const [name, job] of Object.entries(jobs)) details[name] = await during(job)
  })
  await Promise.all([checkNotes(server, notes), linked.checkRewritten(), large.check()])
  await close()
  return { ...Object.fromEntries(Object.entries(details).map(([name, { longest }]) => [name, longest])), details }
}
