// Measures importing on other people's pages and labelled lines. docs/import-quality.md has the method.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { build } from 'rolldown'
import { root } from '../../scripts/workspace.js'
import { measureLines } from './lines.js'
import { measurePages } from './pages.js'

const usage = 'node bench/import/run.js pages|lines FOLDER [--held-out] [--misses] [--source CHECKOUT]'
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'held-out': { type: 'boolean' }, misses: { type: 'boolean' }, source: { type: 'string', default: root } },
})
const [measure, folder] = [{ pages: measurePages, lines: measureLines }[positionals[0]], positionals[1]]
if (!measure || !folder) {
  console.error(`Usage: ${usage}`)
  process.exit(2)
}

/** The importer of a checkout, bundled, since Node 20 runs no TypeScript. */
async function importerOf(checkout) {
  const dir = mkdtempSync(join(tmpdir(), 'stockpot-import-'))
  process.on('exit', () => rmSync(dir, { recursive: true }))
  const input = {
    cooklang: join(checkout, 'packages/cooklang/src/index.ts'),
    core: join(root, 'packages/core/src/index.ts'),
  }
  await build({
    input,
    platform: 'node',
    logLevel: 'silent',
    output: { dir, entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' },
  })
  const load = (name) => import(pathToFileURL(join(dir, `${name}.mjs`)))
  const [{ convertRecipes, createCooklang, presentRecipe }, { defaultLimits }] = [
    await load('cooklang'),
    await load('core'),
  ]
  const wasm = createRequire(import.meta.url).resolve('@cooklang/cooklang/pkg/cooklang_wasm_bg.wasm')
  const { parse } = createCooklang(new WebAssembly.Module(readFileSync(wasm)))
  const convert = async (name, bytes) => {
    const { recipes = [], problems = [] } = (await convertRecipes(name, bytes, defaultLimits)) ?? {}
    return { problems, recipes: recipes.map(({ text }) => presentRecipe(parse(text))) }
  }
  const mentionsIn = async (recipeIngredient, inLanguage) => {
    const json = JSON.stringify({ '@type': 'Recipe', name: 'Lines', inLanguage, recipeIngredient })
    const { recipes } = await convert('lines.json', Buffer.from(json))
    return recipes[0]?.steps.flatMap(({ parts }) => parts.filter(({ type }) => type === 'ingredient')) ?? []
  }
  /** What a cook sees of each line, once the list is imported. A line that gave no ingredient is undefined. */
  const readLines = async (lines, language) => {
    const together = await mentionsIn(lines, language)
    if (together.length === lines.length) return together
    return Promise.all(lines.map(async (line) => (await mentionsIn([line], language))[0]))
  }
  return { convert, readLines }
}

const rows = new Map()
function count(row, holds, miss) {
  const [yes, all] = rows.get(row) ?? [0, 0]
  rows.set(row, [yes + (holds ? 1 : 0), all + 1])
  if (miss && values.misses) console.log(`${row}: ${miss}`)
}

await measure(resolve(folder), values['held-out'] ?? false, await importerOf(resolve(values.source)), count)
for (const [row, [yes, all]] of [...rows].sort())
  console.log(`| ${row} | ${((100 * yes) / all).toFixed(1)}% | ${yes} of ${all} |`)
