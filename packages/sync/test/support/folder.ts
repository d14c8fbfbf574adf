import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { temporaryFolder } from '../../../library/test/support/kitchen.ts'
import { localClient } from '../../src/library-client.ts'
import { syncLive, syncOnce } from '../../src/sync.ts'

export const noDelays = { written: 0, shortened: 0, emptied: 0, missing: 0 }

/** A folder on disk, holding these files. */
export function localFolder(files = {}, root = temporaryFolder()) {
  const at = (name) => join(root, name)
  const self = {
    root,
    at,
    write(name, content) {
      mkdirSync(dirname(at(name)), { recursive: true })
      writeFileSync(at(name), content)
    },
    /** As most editors save: under another name first. */
    replace(name, content) {
      self.write(`${name}.tmp`, content)
      renameSync(at(`${name}.tmp`), at(name))
    },
    read: (name) => self.bytes(name)?.toString(),
    bytes(name) {
      try {
        return readFileSync(at(name))
      } catch {
        return undefined
      }
    },
    edit: (name, old, replacement) => self.write(name, self.read(name).replace(old, replacement)),
    rename(from, to) {
      mkdirSync(dirname(at(to)), { recursive: true })
      renameSync(at(from), at(to))
    },
    remove: (name) => rmSync(at(name), { recursive: true }),
    /** The files under a subfolder, without those of sync and of the trash. */
    names: (under = '') =>
      readdirSync(at(under), { withFileTypes: true })
        .filter(({ name }) => !['.stockpot', '.trash'].includes(name))
        .flatMap((entry) => (entry.isDirectory() ? self.names(join(under, entry.name)) : join(under, entry.name)))
        .sort(),
    contents: (under = '') => Object.fromEntries(self.names(under).map((name) => [name, self.read(name)])),
  }
  for (const [name, content] of Object.entries(files)) self.write(name, content)
  return self
}

/** A folder with a way to sync it with a kitchen's library, in process. */
export function syncedFolder({ library, owner }, files = {}, principal = owner) {
  const folder = localFolder(files)
  const heard = { actions: [], problems: [], notices: [], settled: 0 }
  const reporter = {
    did: (action, name) => heard.actions.push(`${action} ${name}`),
    problem: ({ name, message }) => heard.problems.push(`${name}: ${message}`),
    notice: (message) => heard.notices.push(message),
    settled: () => heard.settled++,
  }
  const options = { folder: folder.root, client: localClient(library, principal), reporter }
  return {
    ...folder,
    heard,
    options,
    /** Resolves to what it did. */
    async sync(changes = {}) {
      heard.actions = []
      await syncOnce({ ...options, delays: noDelays, ...changes })
      return heard.actions
    },
    /** Syncs until the test ends, or `stop`. */
    live(changes = {}) {
      const stopping = new AbortController()
      const ended = syncLive({ ...options, ...changes, signal: stopping.signal })
      ended.catch(() => {})
      const stop = () => {
        stopping.abort()
        return ended.catch(() => {})
      }
      onTestFinished(stop)
      return { ended, stop }
    },
  }
}
