// What one, two and three nodes on PostgreSQL cost: `node bench/nodes/run.js`. It prints the tables of docs/production.md.
import { setMaxListeners } from 'node:events'
import { cpus, loadavg } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'

await import('../../scripts/build.js')
const { call, TOKEN, withCluster } = await import('./cluster.js')
const { join, Table } = await import('./people.js')

const TABLES = 100
const EDITS_A_SECOND = 500
const READERS = 1000
const WRITERS = 12
const SLOW_COMMIT_MS = 50
const FOLLOWERS = [0, 100, 1000]
const TEXT = 'Simmer the lentils with ginger until they fall apart.\n'.repeat(40)

const numbers = (count) => Array.from({ length: count }, (_, number) => number)
const micros = (seconds) => `${Math.round(seconds * 1e6)} µs`

async function until(condition) {
  const deadline = Date.now() + 120_000
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`This never came true: ${condition}`)
    await sleep(100)
  }
}

/** What the cluster used while `work` ran. */
async function cost(cluster, work) {
  const before = await cluster.used()
  await work()
  return Object.fromEntries(Object.entries(await cluster.used()).map(([name, now]) => [name, now - before[name]]))
}

async function addDocuments(cluster, paths) {
  const files = paths.map((path) => ({ path, base64: Buffer.from(TEXT).toString('base64') }))
  for (let start = 0; start < files.length; start += 200)
    await cluster.call('/api/files', { files: files.slice(start, start + 200) })
}

async function openTables(cluster) {
  await addDocuments(
    cluster,
    numbers(TABLES).map((number) => `${number}.md`),
  )
  const tables = await Promise.all(numbers(TABLES).map((number) => Table.open(cluster.nodes, number, TOKEN)))
  await typeSteadily(tables, 2)
  return tables
}

/** By the clock, whether or not the nodes keep up. Fails unless every character reaches every watcher. */
async function typeSteadily(tables, seconds) {
  const start = performance.now()
  for (let typed = 0; typed < seconds * EDITS_A_SECOND; await sleep(1)) {
    const due = Math.min(seconds, (performance.now() - start) / 1000) * EDITS_A_SECOND
    while (typed < due) tables[typed++ % tables.length].type()
  }
  await until(() => tables.every((table) => table.caughtUp))
}

async function steady(cluster, tables, seconds) {
  const delays = []
  for (const table of tables) table.onDelay = (ms) => delays.push(ms)
  const used = await cost(cluster, () => typeSteadily(tables, seconds))
  delays.sort((a, b) => a - b)
  const edits = seconds * EDITS_A_SECOND
  const percentile = (share) => `${delays[Math.floor(share * delays.length)].toFixed(0)} ms`
  return {
    'At 500 edits a second: latency, median': percentile(0.5),
    'Latency, 99th percentile': percentile(0.99),
    "Nodes' CPU an edit": micros(used.nodes / edits),
    "Database's CPU an edit": micros(used.database / edits),
    'Write-ahead log an edit': `${Math.round(used.wal / edits)} B`,
  }
}

/** Agents on every node each suggest a change to a recipe of their own and have it accepted, as fast as they can. */
async function suggestAndAccept(cluster) {
  const agents = []
  for (const number of numbers(WRITERS)) {
    const { id } = await cluster.call('/api/documents', { path: `dal-${number}.cook`, text: `Serves 0.\n${TEXT}` })
    const { token } = await cluster.call('/api/tokens', { name: `Agent ${number}`, scopes: ['recipes:suggest'] })
    agents.push({ id, token, node: cluster.nodes[number % cluster.nodes.length], serves: 0 })
  }
  let transactions = 0
  const work = async (agent, end) => {
    for (const { id, token, node } = agent; performance.now() < end; transactions += 2) {
      const change = { document_id: id, old: `Serves ${agent.serves}.`, new: `Serves ${++agent.serves}.` }
      const suggestion = await call(node, '/api/suggestions', change, { token })
      await call(node, `/api/suggestions/${suggestion.id}/accept`, {})
    }
  }
  const workFor = (ms) => Promise.all(agents.map((agent) => work(agent, performance.now() + ms)))
  await workFor(1000)
  const measure = async (ms) => {
    transactions = 0
    return { ...(await cost(cluster, () => workFor(ms))), transactions }
  }
  const used = await measure(4000)
  await cluster.delayCommits(SLOW_COMMIT_MS)
  const slow = await measure(3000)
  await cluster.delayCommits(0)
  return {
    [`${WRITERS} agents suggesting, each accepted: transactions a second`]: Math.round(
      used.transactions / used.seconds,
    ),
    [`The same when a commit takes ${SLOW_COMMIT_MS} ms longer`]: Math.round(slow.transactions / slow.seconds),
    "Nodes' CPU a transaction": micros(used.nodes / used.transactions),
    "Database's CPU a transaction": micros(used.database / used.transactions),
  }
}

/** Each typist types again as soon as both watchers have seen the last character. */
async function flatOut(cluster, tables) {
  let edits = 0
  const used = await cost(cluster, async () => {
    for (const table of tables) {
      table.onCaughtUp = () => {
        edits++
        table.type()
      }
      table.type()
    }
    await sleep(4000)
    for (const table of tables) table.onCaughtUp = () => {}
  })
  await until(() => tables.every((table) => table.caughtUp))
  return { 'Each typist as fast as the watchers see: edits a second': Math.round(edits / used.seconds) }
}

/** Runs `work` for each number below `count`, fifty at a time. */
async function inBatches(count, work) {
  const results = []
  while (results.length < count) results.push(...(await Promise.all(numbers(50).map((n) => work(results.length + n)))))
  return results
}

/** People who only read, each with a document of their own. */
async function reading(cluster, tokens) {
  const enter = (number) => join(cluster.nodes[number % cluster.nodes.length], `read/${number}.md`, tokens[number])
  const joining = await cost(cluster, () => inBatches(READERS, enter))
  const idle = await cost(cluster, () => sleep(15_000))
  const each = (used, count) => ({
    "Nodes' CPU": micros(used.nodes / count),
    "Database's CPU": micros(used.database / count),
  })
  return {
    'Opening a document': each(joining, READERS),
    'An idle reader, each second': each(idle, READERS * idle.seconds),
  }
}

/** People type while others follow the change feed, each with their own token. Fails unless all hear of the last edit. */
async function following(cluster, tables, tokens) {
  const { nodes } = cluster
  const latest = async (cursor) => cluster.call(`/api/changes?cursor=${cursor}`)
  let start = { cursor: '', more: true }
  while (start.more) start = await latest(start.cursor)
  const ending = new AbortController()
  setMaxListeners(0, ending.signal)
  let answers = 0
  const follow = async (revisions, number) => {
    const options = { token: tokens[number], signal: ending.signal }
    for (let { cursor } = start; ; answers++) {
      const page = await call(nodes[number % nodes.length], `/api/changes?wait=30&cursor=${cursor}`, undefined, options)
      for (const { id, revision } of page.changes) revisions.set(id, revision)
      cursor = page.cursor
    }
  }
  const measure = async () => {
    await typeSteadily(tables, 2)
    answers = 0
    const used = await cost(cluster, () => typeSteadily(tables, 10))
    const figures = {
      "Nodes' CPU a second": `${Math.round((1000 * used.nodes) / used.seconds)} ms`,
      "Database's CPU a second": `${Math.round((1000 * used.database) / used.seconds)} ms`,
      'Statements a second, typing included': Math.round(used.statements / used.seconds),
      'Answers a second': Math.round(answers / used.seconds),
    }
    const { changes } = await latest(start.cursor)
    await until(() => followers.every((heard) => changes.every(({ id, revision }) => heard.get(id) === revision)))
    return figures
  }
  const followers = tokens.map(() => new Map())
  return Promise.race([measure(), ...followers.map(follow)]).finally(() => ending.abort())
}

/** Prints `{row: {column: value}}` as Markdown. */
function printTable(rows) {
  const columns = Object.keys(Object.values(rows)[0])
  const lines = Object.entries(rows).map(([name, cells]) => [name, ...Object.values(cells)].join(' | '))
  console.log(`\n| | ${columns.join(' | ')} |\n|---|${'---:|'.repeat(columns.length)}\n| ${lines.join(' |\n| ')} |`)
}

function addColumn(rows, column, figures) {
  for (const [name, value] of Object.entries(figures)) rows[name] = { ...rows[name], [column]: value }
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`)
const byNodes = {}
for (const count of [1, 2, 3]) {
  const figures = await withCluster(count, async (cluster) => {
    const suggesting = await suggestAndAccept(cluster)
    const tables = await openTables(cluster)
    return { ...(await steady(cluster, tables, 8)), ...(await flatOut(cluster, tables)), ...suggesting }
  })
  addColumn(byNodes, count === 1 ? '1 node' : `${count} nodes`, figures)
}
printTable(byNodes)

await withCluster(2, async (cluster) => {
  await addDocuments(
    cluster,
    numbers(READERS).map((number) => `read/${number}.md`),
  )
  const tokens = await inBatches(READERS, async (number) => {
    return (await cluster.call('/api/tokens', { name: `Reader ${number}`, scopes: ['recipes:read'] })).token
  })
  const readers = await reading(cluster, tokens)
  const tables = await openTables(cluster)
  const byFollowers = {}
  for (const count of FOLLOWERS)
    addColumn(byFollowers, `${count} followers`, await following(cluster, tables, tokens.slice(0, count)))
  printTable(byFollowers)
  printTable(readers)
})
console.log(`\nLoad ${loadavg()[0].toFixed(1)}`)
