import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'

function rowsOf(csv) {
  const rows = [[]]
  for (const [, quoted, plain, end] of csv.matchAll(/(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r?\n|$)/g)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain)
    if (end !== ',') rows.push([])
  }
  return rows.slice(1)
}

/** The labels drop punctuation, and put words that can be units, such as `leaves`, in the singular. */
const spelt = (name) =>
  (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])
    .map((word) => word.replace(/ves$/, 'f').replace(/(?<=ch|sh|x)es$|s$/, ''))
    .join(' ')

/** The CSV files of ingredient-parser's `train/data`. Every second labelled line is held out. */
export async function measureLines(folder, heldOut, { readLines }, count) {
  for (const file of readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.csv'))) {
    const labelled = rowsOf(readFileSync(join(folder, file), 'utf8')).filter(([, name]) => name)
    const rows = labelled.filter((_, index) => index % 2 === (heldOut ? 1 : 0))
    for (let at = 0; at < rows.length; at += 15) {
      const list = rows.slice(at, at + 15)
      const read = await readLines(
        list.map(([line]) => line),
        'en',
      )
      for (const [index, [line, name]] of list.entries()) {
        const right = spelt(read[index]?.name ?? '') === spelt(name)
        count(
          `Names right, ${basename(file).split('-')[0]}`,
          right,
          !right && `${line} → ${read[index]?.name} ≠ ${name}`,
        )
        count('Names right, all', right)
      }
    }
  }
}
