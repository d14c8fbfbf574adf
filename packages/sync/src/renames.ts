// A file system does not say that a file was renamed, least of all while sync was off. This works it out.
import { extensionOf, nameOf, pathKey } from '@stockpot/core'

export interface RenameCandidate {
  name: string
  identity: string
  content: string
  size: number
  /** Undefined for an attachment, and for a file that is to be matched only on sure signs. */
  text?: string
}

/** The share of their text that two files must have in common, or with the same name in another folder. */
const ALIKE = 0.5
const ALIKE_IF_NAMESAKES = 0.2
/** A line that so many files have, as a template's does, tells nothing. */
const COMMON = 20

const signs: ((file: RenameCandidate) => string)[] = [
  ({ identity }) => identity,
  ({ name, content }) => `${content} ${nameOf(name)}`,
  ({ content, size }) => (size > 0 ? content : ''),
  ({ name }) => pathKey(name),
]

/** Pairs files that have left their names with files that have appeared, by the surest sign first. */
export function findRenames<A extends RenameCandidate, B extends RenameCandidate>(
  left: readonly A[],
  appeared: readonly B[],
): Map<A, B> {
  const pairs = new Map<A, B>()
  const free = new Set(appeared.toReversed())
  const pair = (from: A, to: B): void => {
    if (!pairs.has(from) && free.delete(to)) pairs.set(from, to)
  }
  for (const signOf of signs) {
    const bySign = grouped(free, (file) => [signOf(file)].filter(Boolean))
    for (const from of left) {
      const to = pairs.has(from) ? undefined : bySign.get(signOf(from))?.pop()
      if (to && to.name !== from.name) pair(from, to)
    }
  }
  const byLine = grouped(free, ({ text }) => [...linesOf(text)])
  const guesses = left.flatMap((from) => {
    const holders = pairs.has(from) ? [] : [...linesOf(from.text)].map((line) => byLine.get(line) ?? [])
    const shared = new Map<B, number>()
    for (const to of holders.filter(({ length }) => length <= COMMON).flat()) shared.set(to, (shared.get(to) ?? 0) + 1)
    const likeliest = [...shared].sort((a, b) => b[1] - a[1]).slice(0, 3)
    return likeliest
      .map(([to]) => ({ from, to, score: likeness(from.text, to.text) }))
      .filter(({ to, score }) => score >= (nameOf(to.name) === nameOf(from.name) ? ALIKE_IF_NAMESAKES : ALIKE))
      .filter(({ to }) => extensionOf(to.name) === extensionOf(from.name))
  })
  for (const { from, to } of guesses.sort((a, b) => b.score - a.score)) pair(from, to)
  return pairs
}

/** The same for all files that one rename of a folder has moved: their two paths, less the names that both end in. */
export function renamedFolder(from: string, to: string): string {
  const [before, after] = [from.split('/'), to.split('/')]
  while (before.length > 0 && before.at(-1) === after.at(-1)) for (const names of [before, after]) names.pop()
  return JSON.stringify([before, after])
}

/** Whether a later text has at least half of an earlier one, whatever else it has. */
export function keepsMostOf(earlier: string | undefined, later: string | undefined): boolean {
  const [lines, kept] = [[...linesOf(earlier)], linesOf(later)]
  return lines.length > 0 && sizeOf(lines.filter((line) => kept.has(line))) >= ALIKE * sizeOf(lines)
}

function sizeOf(lines: Iterable<string>): number {
  return [...lines].join('').length
}

function likeness(a: string | undefined, b: string | undefined): number {
  const [ours, theirs] = [[...linesOf(a)], linesOf(b)]
  return (2 * sizeOf(ours.filter((line) => theirs.has(line)))) / (sizeOf(ours) + sizeOf(theirs) || 1)
}

function linesOf(text = ''): Set<string> {
  return new Set(text.split('\n').filter((line) => line.trim() !== ''))
}

export function grouped<T>(items: Iterable<T>, keysOf: (item: T) => string[]): Map<string, T[]> {
  const groups = new Map<string, T[]>()
  for (const item of items) for (const key of keysOf(item)) groups.get(key)?.push(item) ?? groups.set(key, [item])
  return groups
}
