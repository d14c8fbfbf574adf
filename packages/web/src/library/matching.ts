import { nameOf } from '@stockpot/core'

/** Without accents, case or the marks that stand for spaces in a file's name. */
export function folded(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().replace(/[-_]/g, ' ')
}

/**
 * The files whose folded paths hold every word of the query: names that start with it first, folders' names last.
 * Among equal matches the `preferred` come first.
 */
export function matchNames<File extends { key: string }>(
  files: readonly File[],
  query: string,
  most: number,
  preferred: (file: File) => boolean = () => true,
): File[] {
  const words = folded(query).split(/\s+/).filter(Boolean)
  const rankOf = (key: string): number => {
    const name = nameOf(key)
    if (name.startsWith(words.join(' '))) return 0
    return words.every((word) => name.includes(word)) ? 1 : 2
  }
  return files
    .filter(({ key }) => words.every((word) => key.includes(word)))
    .map((file) => ({ file, rank: rankOf(file.key) * 2 + (preferred(file) ? 0 : 1) }))
    .sort((a, b) => a.rank - b.rank || a.file.key.length - b.file.key.length)
    .slice(0, most)
    .map(({ file }) => file)
}
