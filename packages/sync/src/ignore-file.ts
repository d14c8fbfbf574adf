// Reads `.stockpotignore`, which has git's syntax.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { decodeFile, messageOf, StockpotError, whyNotText } from '@stockpot/core'
import micromatch from 'micromatch'

export const IGNORE_FILE = '.stockpotignore'

const MOST_SHOWN = 20
/** Braces, extended globs, alternatives, quotes, and `**` at the start of a name. Git takes them for plain text. */
const globSyntax = /\{.*(?:,|\.\.).*\}|[@+!?*]\(.*\)|\||".*"|^\/\*\*[^/]/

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
  const faults = lines.flatMap((line, index) => {
    const advice = rewriteOf(line)
    return advice ? `Line ${index + 1}, \`${line}\`, is not in git's syntax. ${advice}` : []
  })
  if (faults.length > 0) throw new StockpotError('invalid', `Cannot use ${file}. ${faults.join(' ')} Nothing was sent.`)
  return lines
}

/** How to write a line that reads like a glob, but that git would match with nothing that its writer meant. */
function rewriteOf(line: string): string | undefined {
  const [, negation = '', pattern = ''] = /^(!(?!\())?(.*)$/s.exec(line.trim()) ?? []
  if (pattern === '' || line.trim().startsWith('#')) return undefined
  const isGlob = (text: string): boolean => globSyntax.test(text.replace(/\\.|\[[^\]]+\]/g, '_'))
  if (!isGlob(pattern) && !pattern.startsWith('./') && !/^\s|\t *$/.test(line)) return undefined
  const braced = pattern
    .replace(/^\.\//, '/')
    .replace(/^\/\*\*(?=[^/])/, '*')
    .replace(/"(.*?)"/g, '$1')
    .replace(/@\(([^()|]*)\)/g, '$1')
    .replace(/(?:@|(?<![+!?*]))\(([^()]*\|[^()]*)\)/g, (_, choices: string) => `{${choices.replaceAll('|', ',')}}`)
  const patterns = expand(braced)
  if (patterns.length === 0 || patterns.length > MOST_SHOWN || patterns.some(isGlob)) {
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
