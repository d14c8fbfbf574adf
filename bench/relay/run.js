// npm run bench [-- all | extremes | WORKLOAD…] [--runs N] [--servers stockpot,stock] [--baseline DIR] [--scale 0.1]
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { cpus, totalmem } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { extremes } from './extremes.js'
import { chart, summarize, table } from './report.js'
import { builds } from './servers.js'
import { main, workloads } from './workloads.js'

function refuse(message) {
  console.error(message)
  process.exit(2)
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string' },
    servers: { type: 'string' },
    baseline: { type: 'string' },
    scale: { type: 'string', default: '1' },
  },
})
if (positionals[0] === 'extremes') {
  console.log(await extremes(Number(values.scale)))
  process.exit(0)
}
const all = positionals[0] === 'all'
const names = all ? Object.keys(workloads) : positionals.length > 0 ? positionals : Object.keys(main)
const unknown = names.find((name) => !(name in workloads))
if (unknown) refuse(`There is no workload "${unknown}". Choose from: all, ${Object.keys(workloads).join(', ')}.`)
for (const flag of ['runs', 'scale']) {
  if (!(Number(values[flag] ?? 1) > 0)) refuse(`--${flag} is "${values[flag]}". Give a number above 0.`)
}
if (values.baseline) {
  builds.baseline = resolve(process.env.INIT_CWD ?? '.', values.baseline)
  if (!existsSync(join(builds.baseline, 'dist/index.js'))) {
    refuse(`${builds.baseline} holds no build of Stockpot. Give a checkout in which \`npm run build\` has been run.`)
  }
}

/** The peers that a workload's targets need. `all` adds the optional ones, and `--servers` picks among all of them. */
function serversOf({ peers = [], optional = [] }) {
  const possible = ['stockpot', 'baseline', 'stock', 'hocuspocus'].filter(
    (kind) => kind in builds || (kind !== 'baseline' && [...peers, ...optional].includes(kind)),
  )
  const wanted = values.servers?.split(',') ?? ['stockpot', ...peers, ...(all ? optional : [])]
  return possible.filter((kind) => wanted.includes(kind))
}

const rounded = (_key, value) => (typeof value === 'number' ? Number(value.toPrecision(3)) : value)
const results = {}
for (const name of names) {
  const { measure, runs = 3, scale = 1 } = workloads[name]
  results[name] = {}
  // Servers take turns, so that a slow minute of the machine's falls on all of them.
  for (let run = 0; run < Number(values.runs ?? runs); run++) {
    for (const server of serversOf(workloads[name])) {
      const start = performance.now()
      const sized = (count) => Math.ceil(count * scale * Number(values.scale))
      const result = await measure(server, sized).catch((error) => ({ failure: error.message.slice(0, 500) }))
      results[name][server] = [...(results[name][server] ?? []), result]
      const seconds = Math.round((performance.now() - start) / 1000)
      console.error(`${name} on ${server}, ${seconds} s: ${JSON.stringify(result, rounded)}`)
    }
  }
}

const summaries = summarize(results)
const failed = Object.values(results).some((servers) =>
  Object.values(servers)
    .flat()
    .some((run) => run.failure),
)
const machine = {
  cpu: cpus()[0].model,
  cores: cpus().length,
  gigabytes: Math.round(totalmem() / 2 ** 30),
  node: process.version,
}
const folder = new URL('../results/', import.meta.url)
mkdirSync(folder, { recursive: true })
writeFileSync(new URL('relay.json', folder), JSON.stringify({ machine, summaries, results }, null, 2))
writeFileSync(new URL('speed.svg', folder), chart(summaries))
console.log(`${table(summaries)}\n\n${JSON.stringify(machine)}\nThe JSON and the chart are in bench/results/.`)
if (Number(values.scale) !== 1) console.log(`Sizes were ${values.scale} times those that the table names.`)
process.exit(failed || summaries.some(({ verdict }) => verdict === 'MISSED') ? 1 : 0)
