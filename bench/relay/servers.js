// Starts each server as its own process, in a folder of its own.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { until } from './statistics.js'

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
export const TOKEN = 'benchmark-owner-token'
const LONGEST_RUN_MS = 10 * 60_000
/** A server is idle once it uses less than this share of a core. */
const IDLE = 0.03
const commandOf = (build) => join(build, 'bin/stockpot.js')
/** The folder of each build of Stockpot. `--baseline` adds one. */
export const builds = { stockpot: here('../..') }
export const COMMAND = commandOf(builds.stockpot)

/** `quietMs` is how long after the last edit a server may start more work on it. That work is measured too. */
const stockpot = {
  command: (port, folder, { build, served, embedded }) =>
    embedded
      ? [here('host.js'), build, port, folder]
      : [commandOf(build), 'serve', ...(served ? [served] : []), '--port', port, '--data', folder],
  room: (name) => `/ws/${name}?token=${TOKEN}`,
  // It compacts after 15 quiet seconds, and looks once a second.
  quietMs: 16_000,
}
const kinds = {
  stockpot,
  baseline: stockpot,
  stock: {
    command: () => [here('../node_modules/@y/websocket-server/src/server.js')],
    room: (name) => `/${name}`,
    quietMs: 0,
  },
  hocuspocus: {
    command: (port, folder) => [here('hocuspocus.js'), port, join(folder, 'hocuspocus.db')],
    room: () => '/',
    quietMs: 3000,
  },
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return String(port)
}

/**
 * Runs `work` with a fresh server of this kind, and then removes it. Stockpot may be given a folder that is `served`, or
 * be `embedded` in a host program. `env` adds settings.
 */
export async function withServer(kind, work, options) {
  const folder = mkdtempSync(join(tmpdir(), 'stockpot-bench-'))
  const port = await freePort()
  const { command, room, quietMs } = kinds[kind]
  const build = builds[kind]
  let child
  const start = async () => {
    const env = { ...process.env, HOST: '127.0.0.1', PORT: port, STOCKPOT_OWNER_TOKEN: TOKEN, ...options?.env }
    // One token stands for hundreds of people.
    env.STOCKPOT_LIMIT_REQUESTS_PER_MINUTE = '100000000'
    const flags = [
      '--expose-gc',
      '--import',
      new URL('probe.js', import.meta.url).href,
      ...(process.env.SERVER_FLAGS?.split(' ') ?? []),
    ]
    child = spawn(process.execPath, [...flags, ...command(port, folder, { build, ...options })], {
      env,
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    })
    let said = ''
    await new Promise((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (chunk) => {
          said = (said + chunk).slice(-2000)
          if (/listening|running at/.test(said)) resolve()
        })
      }
      child.on('exit', () => reject(new Error(`${kind} did not start:\n${said}`)))
    })
  }
  const stop = async () => {
    if (child.exitCode !== null || child.signalCode !== null) return
    const exited = once(child, 'exit')
    child.kill('SIGTERM')
    const timer = setTimeout(() => child.kill('SIGKILL'), 10_000)
    await exited
    clearTimeout(timer)
  }
  // One question at a time, so that no answer is taken for another's.
  let asking = Promise.resolve()
  const ask = (question) => {
    asking = asking.then(async () => {
      child.send(question)
      return (await once(child, 'message'))[0]
    })
    return asking
  }
  const cpuMs = async () => (await ask('cpu')).cpuMs
  const settled = () =>
    until(`${kind} to be idle`, async () => {
      const before = await cpuMs()
      await sleep(500)
      return (await cpuMs()) - before < 500 * IDLE
    })
  try {
    await start()
    const tooLong = sleep(LONGEST_RUN_MS, undefined, { ref: false }).then(() => {
      throw new Error(`${kind} did not finish in ${LONGEST_RUN_MS / 60_000} minutes`)
    })
    const working = work({
      kind,
      command: build && commandOf(build),
      url: `http://127.0.0.1:${port}`,
      roomUrl: (name) => `ws://127.0.0.1:${port}${room(name)}`,
      cpuMs,
      settled,
      /** Resolves once the server has done all that the edits so far leave for later. */
      finished: () =>
        settled()
          .then(() => sleep(quietMs))
          .then(settled),
      memory: async () => {
        const before = await cpuMs()
        const used = await ask('memory')
        return { ...used, collectingMs: used.cpuMs - before }
      },
      restart: () => stop().then(start),
    })
    return await Promise.race([working, tooLong])
  } finally {
    await stop()
    rmSync(folder, { recursive: true, force: true })
  }
}
