import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { limitVariable } from '@stockpot/core'
import { FORMAT } from '@stockpot/store'
import { expect, test } from 'vitest'
import { limitTable } from '../../packages/core/src/limits.ts'

const root = new URL('../../', import.meta.url)
const read = (path, base = root) => readFileSync(new URL(path, base), 'utf8')
const promises = read('docs/promises.md')

test('each promise names a test that exists', () => {
  const rows = [...promises.matchAll(/\| `(\S+\.test\.ts)` \| (.+) \|$/gm)]
  expect(rows.length).toBeGreaterThan(10)
  for (const [, file, name] of rows) expect(read(file), file).toContain(name)
})

test('the limits and the format are stated as the code has them', () => {
  for (const [name, [value, meaning]] of Object.entries(limitTable)) {
    const shown = value % 2 ** 20 === 0 ? `${value / 2 ** 20} MB` : value.toLocaleString('en')
    expect(promises).toContain(`| ${meaning} | ${shown} | \`${limitVariable(name)}\` |`)
  }
  expect(promises).toContain(`**format ${FORMAT}**`)
})

test('every link between pages leads to a file, and to a heading if it names one', () => {
  const pages = [
    'README.md',
    'CHANGELOG.md',
    'CONTRIBUTING.md',
    ...readdirSync(new URL('docs', root))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ]
  const anchorsOf = (text) =>
    [...text.matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const broken = pages.flatMap((page) => {
    const prose = read(page).replace(/```.*?```|`[^`\n]*`/gs, 'code')
    return [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = new URL(path, new URL(page, root))
      return existsSync(target) && (!anchor || anchorsOf(read(target)).includes(anchor)) ? [] : `${page}: ${link}`
    })
  })
  expect(broken).toEqual([])
})
