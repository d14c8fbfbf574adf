import ignore, { type Ignore as Matcher } from 'ignore'
import { folderOf } from '../paths.ts'

/** The lines of one file of rules. */
export class IgnoreRules {
  private readonly byDepth: Matcher[] = []

  constructor(
    private readonly lines: readonly string[],
    private readonly ignorecase = true,
  ) {}

  /** True if the last line that matches the path itself ignores it, and false if that line has a `!`. */
  test(path: string, isFolder: boolean): boolean | undefined {
    if (this.lines.length === 0) return undefined
    const depth = path.split('/').length - 1
    // Another file of rules may have let the folders above it in, so these lines must not count them.
    this.byDepth[depth] ??= ignore({ ignorecase: this.ignorecase, allowRelativePaths: true })
      .add(this.lines)
      .add(Array.from({ length: depth }, (_, above) => `!/${'*/'.repeat(above + 1)}`))
    const { ignored, unignored } = this.byDepth[depth].test(isFolder ? `${path}/` : path)
    return ignored || (unignored ? false : undefined)
  }
}

/** A folder that may have a `.gitignore`, and a path as its rules see it. */
export type RuleScope = [folder: string, path: string]

/** The nearest folder first. */
export function ruleScopesOf(name: string): RuleScope[] {
  const scopes: RuleScope[] = []
  for (let folder = name; folder !== ''; ) {
    folder = folderOf(folder)
    scopes.push([folder, folder === '' ? name : name.slice(folder.length + 1)])
  }
  return scopes
}

/** As in git, the nearest rules that match decide. */
export function isIgnoredIn(
  scopes: readonly RuleScope[],
  isFolder: boolean,
  rulesOf: (folder: string) => IgnoreRules | undefined,
): boolean {
  for (const [folder, path] of scopes) {
    const verdict = rulesOf(folder)?.test(path, isFolder)
    if (verdict !== undefined) return verdict
  }
  return false
}
