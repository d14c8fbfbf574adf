// What agents wait for in a large library, and how long serving a folder of that size takes at first.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { connect, fileText, importFolder, request } from './api.js'
import { folderOfNotes } from './folders.js'
import { note, notePath } from './notes.js'
import { withServer } from './servers.js'
import { medianTime } from './statistics.js'
import { typing } from './typing.js'

export const greps = {
  word: { pattern: 'saffron' },
  ignoringCase: { pattern: 'sumac', '-i': true },
  alternation: { pattern: 'saffron|Sumac|asafoetida' },
  amount: { pattern: '\\d+ tsp' },
}

async function ripgrep(folder, { pattern, '-i': ignoreCase }) {
  const args = ['-l', ...(ignoreCase ? ['-i'] : []), pattern, '.']
  return (await promisify(execFile)('rg', args, { cwd: folder, maxBuffer: 2 ** 30 })).stdout
}

/** A function that greps the library, and throws unless it finds what ripgrep finds in `folder`. */
export async function checkedGrep(call, folder, count, query) {
  const expected = (await ripgrep(folder, query)).trim().replaceAll('./', '').split('\n').sort()
  return async () => {
    const found = (await call('grep', { ...query, head_limit: count })).split('\n')
    // An answer is one page, which holds every match up to 10,000 notes.
    assert.deepEqual(found, count > 10_000 ? expected.slice(0, Math.max(found.length, 1000)) : expected)
  }
}

/** Throws unless the library lists `count` notes, and a hundred of them have their text. */
export async function checkNotes(server, count) {
  let listed = 0
  let cursor
  do {
    const page = await request(server, 'GET', `/api/documents?limit=1000${cursor ? `&cursor=${cursor}` : ''}`)
    listed += page.documents.filter(({ path }) => path.startsWith('notes/')).length
    cursor = page.next_cursor && encodeURIComponent(page.next_cursor)
  } while (cursor)
  assert.equal(listed, count, `${listed} of ${count} notes are in the library`)
  for (let index = count - 1; index >= 0; index -= Math.ceil(count / 100)) {
    assert.equal(await fileText(server, notePath(index)), note(index, count))
  }
}

/** Seconds until a first `serve FOLDER` finds its notes by search. Then milliseconds for grep, and for ripgrep. */
export function served(kind, count) {
  const folder = folderOfNotes(count)
  const start = performance.now()
  const measure = async (server) => {
    const { call, close } = await connect(server)
    // Indexing that was put off until the first query counts too.
    assert.ok((await call('search', { query: 'asafoetida' })).includes(notePath(0)), 'search missed a note')
    const figures = { seconds: (performance.now() - start) / 1000 }
    await checkNotes(server, count)
    await server.settled()
    for (const [name, query] of Object.entries(greps)) {
      figures[name] = await medianTime(9, await checkedGrep(call, folder, count, query))
      figures[`${name}Ripgrep`] = await medianTime(3, () => ripgrep(folder, query), 0)
    }
    await close()
    return figures
  }
  return withServer(kind, measure, { served: folder })
}

/** Milliseconds for each kind of call in a library of `count` notes. */
export async function calls(server, count) {
  await importFolder(server, folderOfNotes(count))
  const { call, close } = await connect(server)
  const times = {}
  // The same notes in libraries of every size, each of them used once by each call.
  const file_path = (round) => notePath(round + 1)
  times.read = await medianTime(40, (round) => call('read', { file_path: file_path(round) }))
  times.edit = await medianTime(40, (round) =>
    call('edit', { file_path: file_path(round), old_string: '# Note', new_string: '# Notes' }),
  )
  times.links = await medianTime(40, (round) => call('get_links', { file_path: file_path(round) }))
  times.search = await medianTime(40, () => call('search', { query: 'asafoetida' }))
  await close()
  return times
}

/** Typing in many rooms, while an agent greps `count` notes without pause and as many more are being imported. */
export async function busy(server, count, shape) {
  await importFolder(server, folderOfNotes(count))
  const arriving = folderOfNotes(count, 'arriving')
  const { call, close } = await connect(server)
  await call('grep', greps.word)
  let grepped = 0
  const meanwhile = async (signal) => {
    const importing = importFolder(server, arriving, signal).catch((error) =>
      assert.equal(error.name, 'AbortError', error.message),
    )
    for (; !signal.aborted; grepped++) await call('grep', Object.values(greps)[grepped % 4])
    await importing
  }
  const result = await typing(server, { ...shape, meanwhile })
  await close()
  return { ...result, grepped }
}
