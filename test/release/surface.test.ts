// What other programs are written against. A release may add to this snapshot, and never take away or change.

import { expect, test } from 'vitest'
import { kitchen } from '../../packages/library/test/support/kitchen.ts'
import { createApp } from '../../packages/server/src/app.ts'
import { run, startServer } from '../support/server.ts'

function argumentsOf({ properties = {}, required = [] }, prefix = '') {
  return Object.entries(properties).flatMap(([name, schema]) => [
    `${prefix}${name}${required.includes(name) ? '' : '?'}: ${schema.enum?.join('|') ?? schema.type}`,
    ...(schema.items?.properties ? argumentsOf(schema.items, `${prefix}${name}[].`) : []),
  ])
}

async function commandsUnder(words) {
  const { stdout } = await run([...words, '--help'])
  const entries = (heading) =>
    stdout
      .split(`${heading}:\n`)[1]
      ?.split('\n\n')[0]
      .match(/^ {2}\S+(?: \S+)*/gm) ?? []
  const flags = entries('Options').map((entry) => `  ${entry.trim()}`)
  const inner = entries('Commands').map((entry) => entry.trim().split(/[ |]/)[0])
  const lines = [stdout.split('\n')[0].replace('Usage: ', ''), ...flags.filter((flag) => !flag.includes('--help'))]
  for (const name of inner.filter((name) => name !== 'help')) lines.push(...(await commandsUnder([...words, name])))
  return lines
}

test('the exports, tools, routes and flags are those of the snapshot', async () => {
  const { tools } = await (await (await startServer()).mcp()).listTools()
  const { routes } = createApp({ library: (await kitchen()).library })
  const sections = {
    exports: Object.keys(await import('../../dist/index.js')),
    tools: tools.flatMap(({ name, inputSchema }) => [name, ...argumentsOf(inputSchema, '  ')]),
    routes: [
      ...new Set(
        routes.filter(({ path }) => path !== '/*' && path !== '/api/*').map(({ method, path }) => `${method} ${path}`),
      ),
    ].sort(),
    commands: await commandsUnder([]),
  }
  const text = Object.entries(sections).map(([name, lines]) => `# ${name}\n${lines.join('\n')}\n`)
  await expect(text.join('\n')).toMatchFileSnapshot('surface.txt')
})
