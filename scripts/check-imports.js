// Checks that imports go one way, between packages and between files, and that what browsers run stays free of Node.
import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import { root } from './workspace.js'

const below = {
  core: [],
  cooklang: ['core'],
  store: ['core'],
  documents: ['store'],
  relay: ['documents'],
  library: ['relay', 'cooklang'],
  mcp: ['library'],
  sync: ['library'],
  chat: ['mcp'],
  server: ['chat'],
  cli: ['server', 'sync'],
  editor: ['core'],
  web: ['editor', 'cooklang'],
}
const inBrowsers = ['core', 'cooklang', 'editor', 'web']
const reachable = (name) => below[name].flatMap((lower) => [lower, ...reachable(lower)])

function faultOf(name, file, specifier) {
  // The root manifest holds the one version number.
  if (resolve(dirname(file), specifier) === join(root, 'package.json')) return undefined
  if (/^@stockpot\/.*\//.test(specifier)) return "reaches past a package's index.ts"
  const imported = specifier.startsWith('.')
    ? relative(join(root, 'packages'), resolve(dirname(file), specifier)).split(sep)[0]
    : /^@stockpot\/(.+)/.exec(specifier)?.[1]
  if (specifier.startsWith('.') && imported !== name) return 'reaches out of its package by a relative path'
  if (imported && imported !== name && !reachable(name).includes(imported)) return `${name} may not import ${imported}`
  if (specifier.startsWith('node:') && inBrowsers.includes(name)) return `${name} runs in browsers`
  return undefined
}

const faults = []
/** For each file, those of its package that it imports, if only for a type. */
const graph = new Map()
for (const name of readdirSync(join(root, 'packages'))) {
  if (!below[name]) throw new Error(`Give the package "${name}" its place in scripts/check-imports.js`)
  const source = join(root, 'packages', name, 'src')
  for (const path of readdirSync(source, { recursive: true }).filter((path) => /\.tsx?$/.test(path))) {
    const file = join(source, path)
    graph.set(file, [])
    for (const [, specifier] of readFileSync(file, 'utf8').matchAll(/(?:\bfrom |\bimport ?\(?)'([^'\n]+)'/g)) {
      const fault = faultOf(name, file, specifier)
      if (fault) faults.push(`${relative(root, file)} imports ${specifier}: ${fault}`)
      if (specifier.startsWith('.')) graph.get(file).push(resolve(dirname(file), specifier))
    }
  }
}

const visited = new Set()
function findCycles(file, path) {
  if (path.includes(file))
    faults.push(`A cycle: ${[...path.slice(path.indexOf(file)), file].map((step) => relative(root, step)).join(' → ')}`)
  if (visited.has(file)) return
  visited.add(file)
  for (const next of new Set(graph.get(file))) findCycles(next, [...path, file])
}
for (const file of graph.keys()) findCycles(file, [])

console.log(faults.join('\n') || `The imports of all ${graph.size} files go one way.`)
process.exit(faults.length > 0 ? 1 : 0)
