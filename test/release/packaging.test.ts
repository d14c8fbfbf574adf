// Stockpot as its users get it: installed from a tarball or from git, outside this checkout.
import { execFile } from 'node:child_process'
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { afterAll, describe, expect, test } from 'vitest'
import { browserTest } from '../browser/support/browser.ts'
import { copyOfExample, expectExampleToWork, twoSites } from '../browser/support/example.ts'
import { workersOf } from '../support/processes.ts'
import { startServer, temporaryFolder } from '../support/server.ts'

const root = fileURLToPath(new URL('../..', import.meta.url))
// The test runner's own npm and build settings must not reach the user's install.
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|STOCKPOT_|NODE_ENV$|NODE_PATH$)/.test(name)),
)

/** NODE_24 is the path of a `node` of that version, with its npm beside it. */
const nodes = [
  { name: `Node ${process.versions.node}`, node: process.execPath, version: process.version },
  { name: 'Node 24 (set NODE_24 to run)', node: process.env.NODE_24, version: 'v24.' },
]

const host = `
import { createServer } from 'node:http'
import { createStockpot, type Stockpot } from 'stockpot'
import * as Y from 'yjs'

const stockpot: Stockpot = await createStockpot({ data: 'embedded' })
stockpot.attach(createServer())
const agent = await stockpot.session({ name: 'Agent', scopes: ['recipes:write'] })
await agent.callTool({ name: 'recipe_create', arguments: { category: 'mains', content: '>> title: Dal\\nAdd @salt.' } })
const { content } = await agent.callTool({ name: 'read', arguments: { file_path: 'mains/dal.cook' } })
const found = await agent.callTool({ name: 'grep', arguments: { pattern: 'salt' } })
console.log(JSON.stringify(content), typeof Y.Doc, found.isError ? 'grep failed' : JSON.stringify(found.content))
await stockpot.close()

// @ts-expect-error: the types know the scopes.
export const wrong = () => stockpot.session({ name: 'Agent', scopes: ['everything'] })
`

const editorPage = `
import { EditorView, keymap } from '@codemirror/view'
import { acceptSuggestion, stockpot, type Status } from 'stockpot/codemirror'

const onStatus = ({ state }: Status) => state === 'saved'
const live = stockpot({ url: 'https://pot.example.com', token: async () => 'token', path: 'a.md', onStatus })
new EditorView({ extensions: [live, keymap.of([{ key: 'F2', run: acceptSuggestion }])] })

// @ts-expect-error: the types know the options.
stockpot({ url: 'https://pot.example.com', path: 'a.md' })
`

const runIn = (cwd, program, args, env = inherited) => promisify(execFile)(program, args, { cwd, env })

const cleanUps = []
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())))

let packed: Promise<string> | undefined
function tarball() {
  const pack = async () => {
    const folder = temporaryFolder((cleanUp) => cleanUps.push(cleanUp))
    await runIn(root, 'npm', ['pack', '--pack-destination', folder])
    return join(folder, readdirSync(folder)[0])
  }
  packed ??= pack()
  return packed
}

const sources = {
  'the tarball of npm pack': tarball,
  'a git URL': async () => `git+${pathToFileURL(root).href}`,
}

// Each takes a minute or more and needs the package registry, so they run where CI is set.
describe.skipIf(!process.env.CI).each(nodes)('installed (set CI=1 to run) on $name', ({ node, version }) => {
  test.skipIf(!node).each(Object.keys(sources))(
    'from %s, it does the main job in workers and is a typed library',
    { timeout: 900_000 },
    async (source) => {
      const env = { ...inherited, PATH: dirname(node) + delimiter + inherited.PATH }
      const inFolder = (cwd, program, ...args) => runIn(cwd, program, args, env)
      expect((await inFolder(root, 'node', '--version')).stdout).toContain(version)
      const project = join(temporaryFolder(), 'project')
      mkdirSync(project)
      writeFileSync(join(project, 'package.json'), '{"private": true, "type": "module"}')
      await inFolder(project, 'npm', 'install', await sources[source](), '@types/node@20')

      expect(readdirSync(join(project, 'node_modules/stockpot'))).toContain('CHANGELOG.md')
      expect(readdirSync(join(project, 'node_modules'))).not.toContain('@codemirror')

      const bin = join(project, 'node_modules/.bin/stockpot')
      const server = await startServer({ bin, node, data: null, env: { STOCKPOT_LIMIT_MAIN_THREAD_BYTES: '1' } })
      const path = 'mains/Red Lentil Dal.cook'
      const [cook, agent] = [await server.open(path), await server.mcp(await server.tokenFor('recipes:suggest'))]
      await agent.callTool({ name: 'read', arguments: { file_path: path } })
      await agent.callTool({
        name: 'edit',
        arguments: { file_path: path, old_string: 'title: Red', new_string: 'title: Spicy Red' },
      })
      await expect.poll(cook.text).toContain('{--title: Red--}{++title: Spicy Red++}')
      await server.api('POST', `/api/suggestions/${(await server.suggestions())[0].id}/accept`, {})
      await expect.poll(cook.text).toContain('\ntitle: Spicy Red Lentil Dal\n')
      const found = await agent.callTool({ name: 'grep', arguments: { pattern: 'Spicy Red' } })
      expect(found.content[0].text).toContain(path)
      const { contents } = await agent.readResource({ uri: 'ui://stockpot/card.html' })
      expect(contents[0].text).toContain('Decide in Stockpot')
      expect(workersOf(server.process.child)).not.toEqual([])
      const page = await (await server.fetch('/', { headers: { accept: 'text/html' } })).text()
      const script = await server.fetch(/src="(\/assets\/[^"]+\.js)"/.exec(page)[1])
      expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')])

      writeFileSync(join(project, 'host.ts'), host)
      const compile = [
        '--strict',
        '--module',
        'nodenext',
        '--target',
        'es2023',
        '--types',
        'node',
        '--skipLibCheck',
        'host.ts',
      ]
      await inFolder(project, join(root, 'node_modules/.bin/tsc'), ...compile)
      // Yjs complains on stderr when a process holds two copies of it.
      const ran = await inFolder(project, node, 'host.js')
      expect(ran).toMatchObject({
        stdout: expect.stringMatching(/Add @salt\..* function .*mains\/dal\.cook/),
        stderr: '',
      })
    },
  )
})

describe.skipIf(!process.env.CI)('the example app (set CI=1 to run)', () => {
  browserTest(
    'builds against the tarball, with types, and works from another origin',
    { timeout: 900_000 },
    async () => {
      const example = copyOfExample()
      await runIn(example, 'npm', ['install', await tarball()])
      await runIn(example, 'npm', ['run', 'build'])
      writeFileSync(join(example, 'page.ts'), editorPage)
      await runIn(example, join(root, 'node_modules/.bin/tsc'), [
        '--strict',
        '--noEmit',
        '--module',
        'nodenext',
        'page.ts',
      ])
      await expectExampleToWork(await twoSites(example, { bin: join(example, 'node_modules/.bin/stockpot') }))
    },
  )
})
