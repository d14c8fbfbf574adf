// The built command as a process (run `npm run build` first):
//
//   const server = await startServer({ files: { 'dal.cook': 'Add @miso{}.' } })
//   const cook = await server.open('dal.cook')
//   const agent = await server.mcp(await server.tokenFor('recipes:suggest'))
//   await server.kill()
//   await server.restart()
//
// Everything is stopped and removed when the test ends. A server for a whole file takes `cleanUp`, and gives it what
// to call afterwards.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { onTestFinished } from 'vitest'
import { editor } from '../../packages/library/test/support/editor.ts'
import { temporaryFolder } from '../../packages/library/test/support/temporary-folder.ts'

export { temporaryFolder }

export const BIN = fileURLToPath(new URL('../../bin/stockpot.js', import.meta.url))
export const OWNER_TOKEN = 'the-owner-token-of-these-tests'

/** The developer's own settings, stores and keys are out of a test's reach. */
function environment(env, cleanUp) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(STOCKPOT_|ANTHROPIC_|FORCE_COLOR)/.test(name))
  return { ...Object.fromEntries(inherited), XDG_DATA_HOME: env.XDG_DATA_HOME ?? temporaryFolder(cleanUp), ...env }
}

/** Starts `stockpot ARGS`, under the program in `wrapper` if any. `bin` may name an installed copy, and `node` another Node. */
export function launch(
  args,
  { env = {}, cwd = undefined, wrapper = [], bin = BIN, node = process.execPath, cleanUp = onTestFinished } = {},
) {
  const [program, ...rest] = [...wrapper, node, bin, ...args]
  const child = spawn(program, rest, { env: environment(env, cleanUp), cwd })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text))
  child.stdin.on('error', () => {})
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }))
  const signal = (name) => {
    child.kill(name)
    return ended
  }
  cleanUp(() => signal('SIGKILL'))
  /** Resolves to the match, once stdout has one. */
  const printed = (pattern) =>
    new Promise((resolve, reject) => {
      const look = () => pattern.test(output.stdout) && resolve(pattern.exec(output.stdout))
      child.stdout.on('data', look)
      look()
      ended.then(({ code }) => reject(new Error(`Exit ${code} before ${pattern}:\n${output.stdout}${output.stderr}`)))
    })
  return { child, output, ended, signal, printed }
}

/** Runs `stockpot ARGS` to its end, and resolves to `{ code, stdout, stderr }`. */
export function run(args, { input = '', ...options } = {}) {
  const { child, ended } = launch(args, options)
  child.stdin.end(input)
  return ended
}

async function connect(transport, name, cleanUp) {
  const client = new Client({ name, version: '1.0.0' })
  cleanUp(() => client.close())
  await client.connect(transport)
  return client
}

/** The SDK's client, on `stockpot mcp ARGS`. */
export function mcpOverStdio(args, { env = {}, name = 'Test client', bin = BIN, cleanUp = onTestFinished } = {}) {
  const launched = { command: process.execPath, args: [bin, 'mcp', ...args], env: environment(env, cleanUp) }
  return connect(new StdioClientTransport(launched), name, cleanUp)
}

/**
 * Starts `stockpot serve` on a free port. `files` (path to text or bytes) are imported first. With `data: null` no
 * --data is given, for a test that passes --database-url in `args`.
 */
export async function startServer({ files = {}, args = [], env = {}, cleanUp = onTestFinished, ...options } = {}) {
  const { data = temporaryFolder(cleanUp), wrapper, bin, node } = options
  const store = data === null ? [] : ['--data', data]
  const start = async (port, changes = {}) => {
    server.process = launch(['serve', ...store, '--port', `${port}`, ...(changes.args ?? args)], {
      env: { STOCKPOT_OWNER_TOKEN: OWNER_TOKEN, ...env, ...changes.env },
      wrapper: changes.wrapper,
      bin,
      node,
      cleanUp,
    })
    outputs.push(server.process.output)
    server.url = (await server.process.printed(/listening on (http:\S+)\n/))[1]
  }
  const outputs = []
  const server = {
    url: '',
    token: env.STOCKPOT_OWNER_TOKEN ?? OWNER_TOKEN,
    data,
    process: undefined as ReturnType<typeof launch>,
    /** What it has logged, over all its restarts. */
    logs: () => outputs.flatMap(({ stderr }) => stderr.split('\n').slice(0, -1)).map((line) => JSON.parse(line)),
    stop: () => server.process.signal('SIGTERM'),
    kill: () => server.process.signal('SIGKILL'),
    /** Stops it if it runs, and starts it on the same port and store, perhaps with other `args`, `env` or `wrapper`. */
    restart: async (changes = {}) => {
      await server.stop()
      await start(new URL(server.url).port, changes)
    },
    /** As the owner, unless `token` is another or null. `json` is a body, and makes it a POST. */
    fetch: (path, { token = server.token, json = undefined, ...init } = {}) =>
      fetch(server.url + path, {
        ...(json && { method: 'POST', body: JSON.stringify(json) }),
        ...init,
        headers: {
          ...(token && { authorization: `Bearer ${token}` }),
          ...(json && { 'content-type': 'application/json' }),
          ...init.headers,
        },
      }),
    /** Resolves to the answer's JSON, and rejects unless it succeeded. */
    api: async (method, path, json = undefined, token = server.token) => {
      const response = await server.fetch(path, { method, json, token })
      if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`)
      return response.json()
    },
    add: async (files) => {
      const sent = Object.entries(files).map(([path, text]) => ({ path, base64: Buffer.from(text).toString('base64') }))
      const failed = (await server.api('POST', '/api/files', { files: sent })).files.find(({ error }) => error)
      if (failed) throw new Error(failed.error.message)
    },
    idOf: async (path) => (await server.api('GET', `/api/documents?path=${encodeURIComponent(path)}`)).documents[0]?.id,
    text: async (path, view = 'stored') =>
      (await server.api('GET', `/api/documents/${await server.idOf(path)}?view=${view}`)).text,
    suggestions: async (status = 'pending') =>
      (await server.api('GET', `/api/suggestions?status=${status}&limit=1000`)).suggestions,
    tokenFor: async (scope, { name = 'Agent', folders = undefined } = {}) =>
      (await server.api('POST', '/api/tokens', { name, scopes: [scope], folders })).token,
    /** Another command, through --url and --token. */
    run: (args, options = {}) =>
      run(args, {
        bin,
        cleanUp,
        ...options,
        env: { STOCKPOT_URL: server.url, STOCKPOT_TOKEN: server.token, ...options.env },
      }),
    /** A stock y-websocket editor that has synced. */
    open: (room, token = server.token, doc = undefined) => editor(server.url, room, token, doc).synced(),
    /** The SDK's client, over HTTP. */
    mcp: (token = server.token) => {
      const requestInit = { headers: { authorization: `Bearer ${token}` } }
      const transport = new StreamableHTTPClientTransport(new URL('/mcp', server.url), { requestInit })
      return connect(transport, 'Test client', onTestFinished)
    },
  }
  await start(0, { wrapper })
  if (Object.keys(files).length > 0) await server.add(files)
  return server
}
