// What git ignores in a folder, and what it ignored before a checkout or a stash changed the rules.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import {
  decodeFile,
  GIT_IGNORE_FILE,
  type Ignore,
  IgnoreRules,
  isIgnoredIn,
  joinPath,
  type RuleScope,
  ruleScopesOf,
} from '@stockpot/core'
import { Git } from './git.ts'

/** One folder's rules, as they were last read. */
export interface RuleHistory {
  lines: string[]
  /** When git had last written its index by then. */
  indexTime: number
  /** Earlier versions that git may have replaced. They still count. */
  former: string[][]
}

/** By the folder's name, which is `..` and so on for those above the synced one. */
export interface RuleHistories {
  get(folder: string): RuleHistory | undefined
  set(folder: string, history: RuleHistory): void
}

/** Good for one walk: it keeps what it has read. */
export class GitIgnore {
  private readonly git: Git
  /** For each folder its present rules, and then the former ones. */
  private readonly versions = new Map<string, IgnoreRules[]>()
  private readonly unwatched = new Map<string, string[]>()
  private outer: RuleScope[] = []

  constructor(
    private readonly root: string,
    private readonly histories: RuleHistories = new Map(),
  ) {
    this.git = new Git(root)
    const top = this.git.repositoryAbove('')?.top ?? root
    const names: string[] = []
    for (let folder = root; folder !== top; folder = dirname(folder)) names.unshift(basename(folder))
    const scopesOf = (depth: number): RuleScope[] =>
      names
        .slice(0, depth)
        .map((_, at): RuleScope => ['../'.repeat(names.length - at).slice(0, -1), names.slice(at, depth).join('/')])
        .reverse()
    // A folder that its repository ignores as a whole is no part of it, and was asked for by name.
    if (!names.some((_, at) => this.isIgnored(scopesOf(at + 1), true))) this.outer = scopesOf(names.length)
  }

  readonly reasonFor: Ignore = (name, isFolder = false) => {
    const scopes = ruleScopesOf(name)
    for (const [folder, prefix] of this.outer) scopes.push([folder, joinPath(prefix, name)])
    if (this.isIgnored(scopes, isFolder)) return 'git'
    for (const [folder, path] of scopes) {
      const verdicts = this.versionsOf(folder).map((rules) => rules.test(path, isFolder))
      if (verdicts.includes(true)) return 'formerly-git'
      if (!verdicts.includes(undefined)) break
    }
    return undefined
  }

  /** Whether rules have changed that lie outside the folder or in `.git`, where no watcher sees them. */
  isStale(): boolean {
    return [...this.unwatched].some(([file, lines]) => !isDeepStrictEqual(readRules(file), lines))
  }

  private isIgnored(scopes: RuleScope[], isFolder: boolean): boolean {
    return isIgnoredIn(scopes, isFolder, (folder) => this.versionsOf(folder)[0])
  }

  private versionsOf(folder: string): IgnoreRules[] {
    const versions =
      this.versions.get(folder) ??
      this.read(folder).map((lines) => new IgnoreRules(lines, process.platform !== 'linux'))
    this.versions.set(folder, versions)
    return versions
  }

  private read(folder: string): string[][] {
    const file = join(this.root, folder, GIT_IGNORE_FILE)
    const repository = this.git.repositoryAbove(folder)
    const excludes = repository?.top === dirname(file) ? [join(repository.common, 'info', 'exclude')] : []
    const name = joinPath(folder, GIT_IGNORE_FILE)
    const indexTime = this.git.indexTime(name)
    const lines = [...excludes, file].flatMap((source) => {
      const rules = readRules(source)
      if (source !== file || /^\.\.(?:\/|$)/.test(folder)) this.unwatched.set(source, rules)
      return rules
    })
    const known = this.histories.get(folder)
    if (!known && lines.length === 0) return [lines]
    // Git changes the work tree under its lock, and writes the index afterwards.
    const gitRan = this.git.isBusy(name) || this.git.indexTime(name) !== known?.indexTime
    const history = { lines, indexTime, former: known ? formerVersions(known, lines, gitRan) : [] }
    if (!isDeepStrictEqual(history, known)) this.histories.set(folder, history)
    return [lines, ...history.former]
  }
}

/** A change by hand is made to the former versions too. One that git may have made adds a version. */
function formerVersions(known: RuleHistory, lines: string[], gitRan: boolean): string[][] {
  const [removed, added] = [without(known.lines, lines), without(lines, known.lines)]
  const versions = gitRan
    ? [...known.former, known.lines]
    : known.former.map((version) => [...without(version, removed), ...added])
  const mayIgnoreMore = (version: string[]): boolean =>
    without(version, lines).some((line) => !line.startsWith('!')) ||
    (version.length > 0 && without(lines, version).some((line) => line.startsWith('!')))
  return [...new Map(versions.filter(mayIgnoreMore).map((version) => [version.join('\n'), version])).values()]
}

function without(lines: string[], others: string[]): string[] {
  const unwanted = new Set(others)
  return lines.filter((line) => !unwanted.has(line))
}

function readRules(file: string): string[] {
  try {
    if (!existsSync(file) || !statSync(file).isFile()) return []
    const bytes = readFileSync(file)
    // Git takes any bytes, and a comment in another encoding must not cost the rules.
    return (decodeFile(bytes)?.text ?? bytes.toString())
      .split(/\r?\n/)
      .filter((line) => line !== '' && !line.startsWith('#'))
  } catch {
    // Rules that cannot be read may name any file.
    return ['*']
  }
}
