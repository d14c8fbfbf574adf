// Moving a folder of notes that link to each other.
import assert from 'node:assert/strict'
import { fileText, importFolder, post, request } from './api.js'
import { folderOf } from './folders.js'
import { prose } from './notes.js'
import { timed } from './statistics.js'

/** A move must rewrite every link by path. It must check every link by name, and leave it as it is. */
const links = { path: (folder, name) => `[[${folder}/${name}]]`, name: (_folder, name) => `[[${name}]]` }

/** Imports `count` notes with two links each, by `path` or by `name`. Gives ways to move them and to check a move. */
export async function linkedNotes(server, count, by) {
  const [from, to] = [`by-${by}`, `moved-by-${by}`]
  const name = (index) => `${by}-${index % count}`
  const pathIn = (folder, index) => `${folder}/${name(index)}.md`
  const textIn = (folder, index) =>
    `${prose(index, 2000)}\nSee ${links[by](folder, name(index + 1))} and ${links[by](folder, name(index + 7))}.\n`
  await importFolder(
    server,
    folderOf(count, (index) => [pathIn(from, index), textIn(from, index)]),
  )
  const move = async (body) => assert.equal((await post(server, '/api/folders/move', body)).moved, count)
  const check = async (folder, linkedFolder) => {
    for (let index = count - 1; index >= 0; index -= Math.ceil(count / 100)) {
      assert.equal(await fileText(server, pathIn(folder, index)), textIn(linkedFolder, index))
    }
  }
  return {
    move: (rewrite_links) => move({ from, to, rewrite_links }),
    moveBack: () => move({ from: to, to: from, rewrite_links: false }),
    checkUnchanged: () => check(to, from),
    async checkRewritten() {
      await check(to, to)
      const { documents } = await request(server, 'GET', `/api/documents?path=${pathIn(to, 0)}`)
      const { backlinks, unresolved } = await request(server, 'GET', `/api/documents/${documents[0].id}/links`)
      assert.deepEqual([backlinks.length, unresolved.length], [2, 0], 'the move broke a link')
    },
  }
}

/** Milliseconds to move each kind of folder, with its links and with `rewrite_links: false`. */
export async function moves(server, count) {
  const figures = {}
  for (const by of Object.keys(links)) {
    const notes = await linkedNotes(server, count, by)
    await server.settled()
    const there = await timed(() => notes.move(false))
    await notes.checkUnchanged()
    figures[`${by}Plain`] = (there + (await timed(notes.moveBack))) / 2
    figures[by] = await timed(() => notes.move(true))
    await notes.checkRewritten()
  }
  return figures
}
