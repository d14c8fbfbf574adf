// Tells a person what a folder's rules keep out of the library.
import { join } from 'node:path'
import { count, GIT_IGNORE_FILE, IGNORE_FILE, type IgnoreReason } from '@stockpot/core'
import fastGlob from 'fast-glob'
import { includeLine } from './ignore-file.ts'

export interface LeftOut {
  name: string
  isFolder: boolean
  reason: IgnoreReason
}

const MOST_NAMED = 3

/** Other programs' state and swap files are not worth a word. */
const causes: [IgnoreReason, string][] = [
  ['dot', 'for a name that starts with a dot'],
  ['secret', 'named like a private key or a password store'],
  ['git', `ignored by ${GIT_IGNORE_FILE}`],
  ['listed', `named in ${IGNORE_FILE}`],
]

export function someOf(names: readonly string[]): string {
  return [...names.slice(0, MOST_NAMED), ...(names.length > MOST_NAMED ? ['…'] : [])].join(', ')
}

/** How many files were left out, why, and how to bring them in. Undefined if there are none. */
export async function describeLeftOut(root: string, leftOut: readonly LeftOut[]): Promise<string | undefined> {
  const parts: string[] = []
  let total = 0
  for (const [reason, cause] of causes) {
    const entries = leftOut.filter((entry) => entry.reason === reason)
    let files = 0
    for (const { name, isFolder } of entries) files += isFolder ? await filesIn(join(root, name)) : 1
    const names = entries.map(({ name, isFolder }) => (isFolder ? `${name}/` : name))
    if (files > 0) parts.push(`${files.toLocaleString('en')} ${cause} (${someOf(names)})`)
    total += files
  }
  if (total === 0) return undefined
  // The example is no key, where there is a choice.
  const example = (['git', 'dot', 'secret'] as const).flatMap((reason) =>
    leftOut.filter((entry) => entry.reason === reason),
  )[0]
  const how = example
    ? `add a line such as \`${includeLine(example.name, example.isFolder)}\` to`
    : 'remove its line from'
  return `Left out ${count(total, 'file')}: ${parts.join('; ')}. To bring one in, ${how} ${join(root, IGNORE_FILE)}.`
}

export function describeFormerlyIgnored({ name, isFolder }: LeftOut): string {
  return `Git ignored it until its rules changed, perhaps in a checkout or a stash, so it stays out. To sync it, add the line \`${includeLine(name, isFolder)}\` to ${IGNORE_FILE}.`
}

async function filesIn(cwd: string): Promise<number> {
  let files = 0
  for await (const _ of fastGlob.stream('**', { cwd, dot: true, followSymbolicLinks: false, suppressErrors: true }))
    files++
  return files
}
