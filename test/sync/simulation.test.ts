// Two folders and a live editor, doing things at random. `FUZZ=200` runs that many seeds in place of a few.
import { existsSync } from 'node:fs'
import { StockpotError } from '@stockpot/core'
import { expect, onTestFinished, test } from 'vitest'
import { resolved, writtenMarks } from '../../packages/core/src/saves/resolutions.ts'
import { kitchen } from '../../packages/library/test/support/kitchen.ts'
import { DeletionGuard } from '../../packages/sync/src/deletion-guard.ts'
import { Disk } from '../../packages/sync/src/disk.ts'
import { localClient } from '../../packages/sync/src/library-client.ts'
import { SyncState } from '../../packages/sync/src/state.ts'
import { Synchronizer } from '../../packages/sync/src/synchronizer.ts'
import { localFolder, noDelays } from '../../packages/sync/test/support/folder.ts'

const STEPS = 120
const PATHS = ['a.md', 'b.md', 'c.cook', 'x/d.md', 'x/e.cook', 'y/f.md', 'y/G.md', 'y/g.md']
/** Seeds that have failed. */
const FAILED = [0, 3, 5, 6, 7, 9, 12, 14, 63, 65]
const seeds = new Set([...FAILED, ...Array.from({ length: Number(process.env.FUZZ ?? 4) }, (_, seed) => seed)])

class Killed extends Error {}

class Simulation {
  /** Every line that was saved or typed, and who wrote it. Whoever removes one on purpose takes it out of here. */
  lines = new Map()
  log = []
  editors = new Map()
  made = 0

  constructor(seed) {
    this.state = seed * 2654435761 + 1
  }

  below(count) {
    this.state = (this.state + 0x6d2b79f5) | 0
    let mixed = Math.imul(this.state ^ (this.state >>> 15), 1 | this.state)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)
    return ((mixed ^ (mixed >>> 14)) >>> 0) % count
  }

  pick(items) {
    return items[this.below(items.length || 1)]
  }

  line(author) {
    const line = `${this.pick(['Add', 'Stir', 'Chop'])} item${++this.made} by ${author}${this.made}.`
    this.lines.set(line, author)
    return line
  }

  linesIn(text = '') {
    return text.match(/(?:Add|Stir|Chop) item\d+ by \w+\./g) ?? []
  }

  /** Adds, removes or rewrites a line below the first, or resolves a mark. Gives `[at, remove, insert]`. */
  change(text, author) {
    const kind = this.below(10)
    const mark = author !== 'editor' && kind === 0 && this.pick(writtenMarks(text))
    if (mark) {
      const side = resolved(mark.text, [
        { ...mark, from: 0, to: mark.text.length, decision: this.pick(['accept', 'reject']) },
      ])
      for (const line of this.linesIn(mark.text)) if (!side.includes(line)) this.lines.delete(line)
      return [mark.from, mark.text.length, side]
    }
    const [old] = (kind < 4 && this.pick([...text.matchAll(/(?<=\n)[\w .]+\n/g)])) || []
    if (!old) return [this.pick([...text.matchAll(/\n/g)]).index + 1, 0, `${this.line(author)}\n`]
    for (const line of this.linesIn(old)) this.lines.delete(line)
    return [text.indexOf(`\n${old}`) + 1, old.length, kind < 2 ? '' : `${this.line(author)}\n`]
  }

  async start() {
    const first = PATHS.slice(0, 4).map((path) => [path, [1, 2, 3].map(() => `${this.line('start')}\n`).join('')])
    this.k = await kitchen(Object.fromEntries(first))
    // The second folder acts as the same person as the first, as someone's two computers do. Only the first shows marks.
    this.folders = ['left', 'right'].map((name) => ({
      ...localFolder(),
      name,
      marks: name === 'left',
      buffer: undefined,
      vacated: {},
      saves: {},
      client: {},
      reporter: {},
    }))
    for (const folder of this.folders) {
      onTestFinished(() => this.stop(folder))
      await this.sync(folder)
    }
  }

  /** With `rough`, other things happen in the middle of it, and it may be cut off or killed at any point. */
  async sync(folder, rough = false) {
    const trouble = async () => {
      if (rough && this.below(6) === 0) await this.act()
      if (rough && this.below(25) === 0)
        throw this.below(2) ? new Killed() : new StockpotError('unavailable', 'Cut off.')
    }
    const calls = Object.entries(localClient(this.k.library, this.k.owner)).map(([name, call]) => [
      name,
      async (...args) => {
        await trouble()
        const answer = await call(...args)
        for (const { key: _, format: __, ...save } of name === 'save' ? args[1] : [])
          this.log.push(`  ${JSON.stringify(save)}`)
        await trouble()
        return answer
      },
    ])
    const actions = []
    const vacated = { ...folder.vacated }
    const did = (action, name) => {
      actions.push(action)
      this.log.push(`  ${folder.name} ${action} ${name}`)
      // Between a change to the folder or the library and the state's record of it.
      if (rough && action !== 'fetched' && this.below(8) === 0) throw new Killed()
    }
    const progress = (done, total) => {
      if (rough && done === total && this.below(6) === 0) throw new Killed()
    }
    const settled = () => {
      for (const name in vacated) if (folder.vacated[name] === vacated[name]) delete folder.vacated[name]
    }
    const problem = ({ name, message }) => this.log.push(`  ${folder.name} reports ${name}: ${message}`)
    Object.assign(folder.client, Object.fromEntries(calls))
    Object.assign(folder.reporter, { did, progress, settled, problem, notice: (message) => expect.fail(message) })
    try {
      if (!folder.running) {
        const { root, client, reporter, marks } = folder
        const [state, disk] = [await SyncState.open(root), new Disk(root)]
        folder.running = {
          state,
          disk,
          guard: new DeletionGuard(state, disk),
          client,
          reporter,
          marks,
          delays: noDelays,
        }
      }
      // Files are deleted on purpose here, however many.
      folder.running.guard.override = 'trash'
      folder.running.disk.hint()
      folder.synchronizer ??= await Synchronizer.open(folder.running)
      for (let round = 0; (await folder.synchronizer.round()) < Infinity; round++) {
        expect(round, this.log.join('\n')).toBeLessThan(30)
        folder.running.disk.hint()
      }
    } catch (error) {
      if (!(error instanceof Killed) && error.message !== 'Cut off.') throw error
      this.log.push(`  ${folder.name} ended early`)
      folder.synchronizer = undefined
      if (error instanceof Killed) this.stop(folder)
    }
    return actions
  }

  /** As a kill does, this drops whatever the state has not committed. */
  stop(folder) {
    folder.running?.state.close()
    folder.running = folder.synchronizer = undefined
  }

  async documents() {
    return (await this.k.library.documents.list(this.k.owner)).documents
  }

  async editor(id) {
    if (!this.editors.has(id)) this.editors.set(id, await this.k.open(`~${id}`))
    const editor = this.editors.get(id)
    await editor.sees(await this.k.text(id))
    return editor
  }

  save(folder, name, text) {
    const [at, remove, insert] = this.change(text, folder.name)
    const saved = text.slice(0, at) + insert + text.slice(at + remove)
    // A person who saves over their own lines has seen them, also those that wait as a suggestion out of sight.
    const [title] = saved.split('\n')
    const earlier = folder.marks ? '' : (folder.saves[title] ?? '')
    folder.saves[title] = saved
    for (const line of this.linesIn(`${folder.read(name)}${earlier}`)) {
      if (this.lines.get(line) === folder.name && !saved.includes(line)) this.lines.delete(line)
    }
    folder[this.pick(['write', 'replace'])](name, saved)
    this.log.push(`${folder.name} saves ${name} ${JSON.stringify(saved)}`)
    return saved
  }

  /** Giving a name to another file before sync has seen it go is, to sync, a new text for the file that had it. */
  reuse(folder, name) {
    const elsewhere = Object.values(folder.contents()).join()
    for (const line of this.linesIn(folder.vacated[name.toLowerCase()]))
      if (!elsewhere.includes(line)) this.lines.delete(line)
  }

  async act() {
    const folder = this.pick(this.folders)
    const name = this.pick(folder.names())
    const roll = this.below(100)
    const isFree = (path) =>
      !folder.names().some((other) => other.toLowerCase() === path.toLowerCase() && other !== name)
    const path = this.pick(PATHS)
    if (roll < 25 && name) this.save(folder, name, folder.read(name))
    else if (roll < 33 && name) folder.buffer = { name, text: folder.read(name) }
    else if (roll < 45 && folder.buffer) {
      const { name, text } = folder.buffer
      // Another document may have taken the name. Saving over that is no stale buffer, but a new text for it.
      const same = folder.read(name)?.startsWith(text.split('\n')[0]) ?? isFree(name)
      if (same && !folder.names().some((other) => other !== name && other.toLowerCase() === name.toLowerCase())) {
        this.log.push('from a buffer:')
        folder.buffer.text = this.save(folder, name, text)
      }
    } else if (roll < 50 && isFree(path) && path.toLowerCase() !== name?.toLowerCase()) {
      this.reuse(folder, path)
      this.save(folder, path, `${this.line(folder.name)}\n`)
    } else if (roll >= 50 && roll < 56 && name && isFree(path)) {
      this.log.push(`${folder.name} renames ${name} to ${path}`)
      this.reuse(folder, path)
      folder.vacated[name.toLowerCase()] = folder.read(name)
      folder.rename(name, path)
    } else if (roll >= 56 && roll < 59 && name) {
      this.log.push(`${folder.name} deletes ${name}`)
      for (const line of this.linesIn(folder.read(name)))
        if (this.lines.get(line) === folder.name) this.lines.delete(line)
      folder.vacated[name.toLowerCase()] = folder.read(name)
      folder.remove(name)
    } else if (roll >= 59) await this.actInLibrary(roll, path)
  }

  async actInLibrary(roll, path) {
    const { library, owner, agent } = this.k
    const document = this.pick(await this.documents())
    if (!document) return
    const refused = (error) => expect(error.code).toBe('conflict')
    this.log.push(`library ${roll} ${document.path} ${path}`)
    if (roll < 62) {
      this.editors.get(document.id)?.provider.destroy()
      this.editors.delete(document.id)
      await library.files.trash(owner, document.id)
    } else if (roll < 67) await library.moves.move(owner, document.id, path, { relink: false }).catch(refused)
    else if (roll < 73) {
      const old = this.pick(this.linesIn(await this.k.text(document.id)).slice(1))
      if (old)
        await library.suggestions
          .suggest(agent.principal, document.id, { old, new: `Perhaps ${++this.made}` })
          .catch((error) => expect(error).toBeInstanceOf(StockpotError))
    } else {
      const editor = await this.editor(document.id)
      const [at, remove, insert] = this.change(editor.text(), 'editor')
      editor.contents.delete(at, remove)
      await editor.type(at, insert)
      this.log.push(`typed ${JSON.stringify(editor.text())}`)
    }
  }

  async restartServer() {
    for (const editor of this.editors.values()) editor.provider.destroy()
    this.editors.clear()
    await this.k.close()
    this.k = await kitchen({}, { location: this.k.location })
  }

  /** A folder's sync may have trashed a document under its editor. */
  dropClosedEditors(documents) {
    for (const [id, editor] of this.editors) {
      if (editor.closes.length === 0 && documents.some((document) => document.id === id)) continue
      editor.provider.destroy()
      this.editors.delete(id)
    }
  }
}

test.each([...seeds])('two folders and an editor end equal, and no line is lost (seed %i)', async (seed) => {
  const world = new Simulation(seed)
  await world.start()
  for (let step = 0; step < STEPS; step++) {
    const roll = world.below(100)
    if (roll < 30) await world.sync(world.pick(world.folders), true)
    else if (roll < 32) await world.restartServer()
    else if (roll < 36) world.stop(world.pick(world.folders))
    else await world.act()
    world.dropClosedEditors(await world.documents())
  }
  let actions = []
  for (let pass = 0; pass === 0 || (actions.length > 0 && pass < 6); pass++) {
    actions = [...(await world.sync(world.folders[0])), ...(await world.sync(world.folders[1]))]
  }
  const story = world.log.join('\n')
  expect(actions, story).toEqual([])

  const { library, owner, text } = world.k
  const [marked, authored] = [{}, {}]
  const kept = []
  world.dropClosedEditors(await world.documents())
  for (const { id, path } of await world.documents()) {
    authored[path] = await text(id, 'authored')
    marked[path] = path.endsWith('.cook') ? authored[path] : await text(id)
    kept.push((await world.editor(id)).text())
    // No mark's edge is in the middle of a line, so accepting joins no lines and splits none.
    const lines = (await text(id, 'accepted')).split('\n')
    expect(
      lines.filter((line) => !/^(\w+ item\d+ by \w+\.|Perhaps \d+|)$/.test(line)),
      `${story}\n${await text(id)}`,
    ).toEqual([])
  }
  for (const folder of world.folders) {
    const files = folder.marks ? marked : authored
    // A file made just as sync fetched its namesake in another case is skipped, and stays where it is.
    const isSkipped = (name) => !(name in files) && story.includes(`${folder.name} reports ${name}: Its name differs`)
    const synced = Object.entries(folder.contents()).filter(([name]) => !isSkipped(name))
    expect(Object.fromEntries(synced), story).toEqual(files)
    kept.push(...folder.names().filter(isSkipped).map(folder.read))
    if (existsSync(folder.at('.trash'))) kept.push(...Object.values(folder.contents('.trash')))
  }
  for (const { id } of await library.trash.list(owner)) {
    await library.trash.restore(owner, id, `restored/${id}.md`)
    kept.push(await text(id))
  }
  // A suggestion whose words are gone has no mark, and shows its text in the list.
  kept.push(...(await world.k.pending()).map((suggestion) => suggestion.new))
  const found = new Set(world.linesIn(kept.join('\n')))
  expect(
    [...world.lines.keys()].filter((line) => !found.has(line)),
    story,
  ).toEqual([])
})
