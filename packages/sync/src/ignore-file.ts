// Reads `.stockpotignore`, which has git's syntax.
import { readFile, realpath } from 'node:fs/promises'
import { join } from 'node:path'
import {
  decodeFile,
  hasGlobSyntax,
  IGNORE_FILE,
  type Ignore,
  isGitSyntax,
  makeIgnore,
  messageOf,
  StockpotError,
  splitNegation,
  whyNotText,
} from '@stockpot/core'
import micromatch from 'micromatch'
import { GitIgnore } from './git-ignore.ts'

const MOST_SHOWN = 20

export async function loadIgnore(root: string): Promise<Ignore> {
  return makeIgnore(await readIgnoreFile(root), new GitIgnore(await realpath(root)).reasonFor)
}

/** A file of rules that cannot be followed is an error: going on would send what should stay private. */
export async function readIgnoreFile(folder: string): Promise<string[]> {
  const file = join(folder, IGNORE_FILE)
  let lines: string[]
  try {
    const bytes = await readFile(file)
    const decoded = decodeFile(bytes)
    if (!decoded) throw new Error(whyNotText(bytes))
    lines = decoded.text.normalize('NFC').split('\n')
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return []
    throw new StockpotError('invalid', `Cannot use ${file} (${messageOf(error)}). Mend it or remove it.`)
  }
  const faults = lines.flatMap((line, index) =>
    isGitSyntax(line) ? [] : `Line ${index + 1}, \`${line}\`, is not in git's syntax. ${rewriteOf(line)}`,
  )
  if (faults.length > 0) throw new StockpotError('invalid', `Cannot use ${file}. ${faults.join(' ')} Nothing was sent.`)
  return lines
}

/** How to write a line in git's syntax. */
function rewriteOf(line: string): string {
  const [negation, pattern] = splitNegation(line)
  const braced = pattern
    .replace(/^\.\//, '/')
    .replace(/^\/\*\*(?=[^/])/, '*')
    .replace(/"(.*?)"/g, '$1')
    .replace(/@\(([^()|]*)\)/g, '$1')
    .replace(/(?:@|(?<![+!?*]))\(([^()]*\|[^()]*)\)/g, (_, choices: string) => `{${choices.replaceAll('|', ',')}}`)
  const patterns = expand(braced)
  if (patterns.length === 0 || patterns.length > MOST_SHOWN || patterns.some(hasGlobSyntax)) {
    return 'Write one line for each name or pattern, with only `*`, `?`, `**/` and `[…]`. Put `\\` before a bracket that is part of a name.'
  }
  const lines = patterns.map((one) => `\`${negation}${one}\``).join(', ')
  return patterns.length === 1 ? `Write ${lines} instead.` : `Write these lines instead: ${lines}.`
}

function expand(pattern: string): string[] {
  try {
    return micromatch.braces(pattern, { expand: true })
  } catch {
    // A range of more than a thousand.
    return []
  }
}

/** The line that brings back one file or folder. */
export function includeLine(name: string, isFolder: boolean): string {
  return `!/${name.replace(/[\\*?[\]{}()|"]| $/g, '\\$&')}${isFolder ? '/' : ''}`
}
