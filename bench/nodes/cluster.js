// Nodes on a PostgreSQL of their own, and what they have used so far. It reads /proc, so it needs Linux.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { request } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { query, startPostgres } from '../../test/support/postgres-server.js'

const BIN = fileURLToPath(new URL('../../bin/stockpot.js', import.meta.url))
const TICKS_A_SECOND = 100
export const TOKEN = 'the-owner-token-of-the-benchmark'

/** CPU seconds of a process and its children, living or not. */
function cpuOf(pid) {
  try {
    const ticks = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 15)
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean)
    return sum(ticks.map(Number)) / TICKS_A_SECOND + sum(children.map(cpuOf))
  } catch {
    // It ended just now, and its parent will account for it.
    return 0
  }
}

function memoryOf(pid) {
  return 1024 * /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]
}

function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0)
}

/** A GET, or a POST of `body`. It avoids `fetch`, which costs the driver more than a request costs a node. */
export async function call(node, path, body, { token = TOKEN, signal } = {}) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
  const response = await new Promise((resolve, reject) => {
    const options = { method: body ? 'POST' : 'GET', headers, signal }
    request(node.url + path, options, resolve)
      .on('error', reject)
      .end(JSON.stringify(body))
  })
  const answer = await json(response)
  if (response.statusCode >= 300) throw new Error(`${path}: ${JSON.stringify(answer)}`)
  return answer
}

/** Runs `work` on `count` fresh nodes, and takes everything away afterwards. */
export async function withCluster(count, work) {
  const postgres = await startPostgres({ shared_preload_libraries: 'pg_stat_statements', commit_siblings: 0 })
  const home = mkdtempSync(join(tmpdir(), 'stockpot-bench-'))
  const children = []
  try {
    const databaseUrl = await postgres.createDatabase()
    const env = { PATH: process.env.PATH, XDG_DATA_HOME: home, STOCKPOT_OWNER_TOKEN: TOKEN }
    const start = async () => {
      const args = [BIN, 'serve', '--port', '0', '--database-url', databaseUrl]
      const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'ignore'] })
      children.push(child)
      const [output] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')])
      const url = /listening on (http:\S+)/.exec(output)?.[1]
      if (!url) throw new Error('A node did not start')
      return { url }
    }
    const nodes = await Promise.all(Array.from({ length: count }, start))
    const ask = async (statement) => Object.values((await query(databaseUrl, statement))[0]).map(Number)
    await query(databaseUrl, 'CREATE EXTENSION pg_stat_statements')
    return await work({
      nodes,
      /** Makes each flush of the write-ahead log take this much longer, as a synchronous standby does. */
      delayCommits: async (ms) => {
        await query(databaseUrl, `ALTER SYSTEM SET commit_delay = ${1000 * ms}`)
        await query(databaseUrl, 'SELECT pg_reload_conf()')
      },
      call: (path, body) => call(nodes[0], path, body),
      used: async () => {
        const [wal, statements] = await ask(
          "SELECT pg_current_wal_lsn() - '0/0' AS wal, sum(calls) FROM pg_stat_statements",
        )
        return {
          wal,
          statements,
          seconds: performance.now() / 1000,
          database: cpuOf(postgres.pid()),
          nodes: sum(children.map(({ pid }) => cpuOf(pid))),
          memory: sum(children.map(({ pid }) => memoryOf(pid))),
        }
      },
    })
  } finally {
    for (const child of children) child.kill('SIGKILL')
    await postgres.remove()
    rmSync(home, { recursive: true, force: true })
  }
}
