import { existsSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { privateByName, StockpotError } from '@stockpot/core'
import { describeLeftOut, type LeftOut, loadIgnore, type Problem, scanFolder } from '@stockpot/sync'

/** A file on its way in. */
export interface Source {
  file: string
  /** Its path in the library, below the folder that it goes into. */
  path: string
  size: number
  /** Only a file that was named by itself may be converted: in a folder, a saved page is an attachment. */
  named: boolean
}

/** The files that the command line names, those that cannot be taken, and `notices` of those that the rules leave out. */
export async function findSources(
  given: string[],
): Promise<{ sources: Source[]; problems: Problem[]; notices: string[] }> {
  const sources: Source[] = []
  const problems: Problem[] = []
  const leftOut = new Map<string, LeftOut[]>()
  const leave = (root: string, entries: LeftOut[]): void =>
    void leftOut.set(root, (leftOut.get(root) ?? []).concat(entries))
  for (const name of given) {
    const stats = statSync(name, { throwIfNoEntry: false })
    if (stats?.isFile()) {
      const [root, path] = [dirname(name), basename(name)]
      // A shell's `*` names keys too.
      const reason = privateByName(path)
      if (reason && (await loadIgnore(root))(path)) leave(root, [{ name: path, isFolder: false, reason }])
      else sources.push({ file: name, path, size: stats.size, named: true })
    } else if (stats?.isDirectory()) {
      const ignore = await loadIgnore(name)
      if (isDataFolder(name)) throw new StockpotError('invalid', `${name} is a data folder. Export from it instead.`)
      // A data folder holds credentials, which must not become documents.
      const scan = await scanFolder(name, (path, isFolder) => {
        return isFolder && isDataFolder(join(name, path)) ? 'built-in' : ignore(path, isFolder)
      })
      leave(name, scan.leftOut)
      for (const file of scan.files) {
        sources.push({ file: join(name, file.name), path: file.path, size: file.stats.size, named: false })
      }
      for (const problem of scan.problems) problems.push({ ...problem, name: join(name, problem.name) })
    } else throw new StockpotError('not_found', `There is no file or folder ${name}. Check the name.`)
  }
  const notices = await Promise.all([...leftOut].map(([root, entries]) => describeLeftOut(root, entries)))
  return { sources, problems, notices: notices.flatMap((notice) => notice ?? []) }
}

function isDataFolder(folder: string): boolean {
  return existsSync(join(folder, 'stockpot.db'))
}
