// Applies a picked folder's ignore rules. It is loaded only when a folder is imported.
import {
  decodeFile,
  folderOf,
  GIT_IGNORE_FILE,
  IGNORE_FILE,
  type Ignore,
  IgnoreRules,
  isGitSyntax,
  isIgnoredIn,
  makeIgnore,
  nameOf,
  ruleScopesOf,
} from '@stockpot/core'
import { isRulesFile, type Picked } from './picked.ts'

/** The files to send, and the paths that the rules leave out. It rejects if the rules cannot be followed. */
export async function applyIgnoreRules(picked: Picked[]): Promise<{ wanted: Picked[]; ignored: string[] }> {
  const wanted: Picked[] = []
  const ignored: string[] = []
  for (const [top, files] of Map.groupBy(picked, ({ path }) => path.slice(0, path.indexOf('/') + 1))) {
    const ignore = top === '' ? undefined : await rulesOf(top, files)
    for (const file of files.filter(({ path }) => !isRulesFile(path))) {
      const reason = ignore?.(file.path.slice(top.length))
      if (reason === 'git' || reason === 'listed') ignored.push(file.path)
      else if (reason !== 'built-in') wanted.push(file)
    }
  }
  return { wanted, ignored }
}

async function rulesOf(top: string, files: Picked[]): Promise<Ignore> {
  const git = new Map<string, IgnoreRules>()
  let listed: string[] = []
  for (const file of files) {
    const name = file.path.slice(top.length)
    if (nameOf(name) === GIT_IGNORE_FILE) git.set(folderOf(name), new IgnoreRules(await linesOf(file)))
    else if (name === IGNORE_FILE) listed = await linesOf(file)
  }
  const faulty = listed.find((line) => !isGitSyntax(line))
  if (faulty)
    throw new Error(
      `The line ${faulty} of ${top}${IGNORE_FILE} is not in git's syntax. Write one line for each name or pattern.`,
    )
  return makeIgnore(listed, (name, isFolder = false) =>
    isIgnoredIn(ruleScopesOf(name), isFolder, (folder) => git.get(folder)) ? 'git' : undefined,
  )
}

async function linesOf({ path, read }: Picked): Promise<string[]> {
  const decoded = decodeFile(new Uint8Array(await (await read()).arrayBuffer()))
  if (!decoded) throw new Error(`${path} is not UTF-8, so its rules cannot be followed. Save it as UTF-8.`)
  return decoded.text.normalize('NFC').split(/\r?\n/)
}
