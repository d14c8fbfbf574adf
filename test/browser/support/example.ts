// The example app of examples/codemirror, on an origin of its own beside a Stockpot server.
import { cpSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { expect } from 'vitest'
import { launch, startServer, temporaryFolder } from '../../support/server.ts'
import { editorOn } from '../editor-support.ts'
import { visit } from './browser.ts'

export const PLAN = 'Welcome.md'

export function copyOfExample(cleanUp = undefined) {
  const folder = temporaryFolder(cleanUp)
  const filter = (path) => !/[\\/]codemirror[\\/](node_modules|dist)$/.test(path)
  cpSync(fileURLToPath(new URL('../../../examples/codemirror', import.meta.url)), folder, { recursive: true, filter })
  return folder
}

/** `folder` holds the built example. Stockpot does not allow its origin until `allow` is called. */
export async function twoSites(folder, { bin = undefined, env = {} } = {}) {
  const server = await startServer({ bin, files: { [PLAN]: 'Add salt.\n\nStir.' } })
  const settings = { STOCKPOT_URL: server.url, STOCKPOT_TOKEN: server.token, PORT: '0', ...env }
  const [, origin] = await launch([], { bin: `${folder}/server.js`, env: settings }).printed(/Open (\S+)\n/)
  const agent = async (name, input) => {
    const client = await server.mcp(await server.tokenFor('recipes:suggest', { name: 'Sous-chef' }))
    await client.callTool({ name: 'read', arguments: { file_path: PLAN } })
    expect(await client.callTool({ name, arguments: input })).not.toMatchObject({ isError: true })
  }
  return {
    server,
    origin,
    allow: () => server.restart({ args: ['--allow-origin', 'https://wiki.example.com', origin] }),
    suggest: (old_string, new_string) => agent('edit', { file_path: PLAN, old_string, new_string, note: 'Deeper.' }),
    async open(visitor = {}) {
      const page = await visit(origin, { otherOrigin: server.url, ...visitor })
      const panel = page.locator('.stockpot-panel')
      const says = (text) => panel.getByText(text, { exact: typeof text === 'string' }).waitFor()
      return { ...editorOn(page), says, click: (name) => panel.getByRole('button', { name }).click() }
    },
  }
}

/** The example is refused until its origin is allowed. It then types beside the web app, and accepts a suggestion. */
export async function expectExampleToWork({ server, allow, suggest, open }) {
  const guest = await open()
  await guest.says(/does not allow pages of/)
  await guest.type('Lost?')
  expect(await guest.text()).toBe('')

  await allow()
  await guest.says('Saved')
  const owner = editorOn(await visit(`${server.url}/d/${await server.idOf(PLAN)}`, { token: server.token }))
  await owner.press('Control+End')
  await owner.type(' Serve.')
  await guest.press('Control+Home')
  await guest.type('Boil. ')
  for (const one of [guest, owner]) await expect.poll(one.text).toBe('Boil. Add salt.\n\nStir. Serve.')
  await owner.page.locator('.editor-caret').getByText('Guest').waitFor()
  await guest.page.locator('.editor-caret').getByText('Owner').waitFor()

  await suggest('salt', 'miso')
  await guest.content.locator('ins').getByText('miso').waitFor()
  expect(await guest.text()).not.toMatch(/[{}]/)
  await guest.click('1 suggestion')
  await guest.page.getByRole('group', { name: 'Suggestion' }).getByText('Sous-chef').waitFor()
  await guest.click('Accept')
  await expect.poll(() => server.text(PLAN)).toBe('Boil. Add miso.\n\nStir. Serve.')
  expect(await server.suggestions('accepted')).toMatchObject([{ decided_by: 'Guest' }])
  return { guest, owner }
}
