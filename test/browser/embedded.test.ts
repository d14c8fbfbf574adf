// `stockpot/codemirror` as this checkout builds it. test/release/packaging.test.ts installs it from the tarball.
import { execFileSync } from 'node:child_process'
import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect } from 'vitest'
import * as Y from 'yjs'
import { browserTest, copiesStored, expectAccessible } from './support/browser.ts'
import { copyOfExample, expectExampleToWork, PLAN, twoSites } from './support/example.ts'

const root = fileURLToPath(new URL('../..', import.meta.url))
const cleanUps = []
let example: string

beforeAll(() => {
  example = copyOfExample((cleanUp) => cleanUps.push(cleanUp))
  mkdirSync(join(example, 'node_modules'))
  symlinkSync(root, join(example, 'node_modules/stockpot'))
  symlinkSync(join(root, 'packages/editor/node_modules/@codemirror'), join(example, 'node_modules/@codemirror'))
  execFileSync(join(root, 'node_modules/.bin/rolldown'), ['editor.js', '--file', 'dist/editor.js'], { cwd: example })
})
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())))

browserTest('a page on another origin edits, decides, suggests and comments', async () => {
  const sites = await twoSites(example)
  const { server } = sites
  const { guest, owner } = await expectExampleToWork(sites)

  // The page has a history and line commands of its own. Neither may touch what others wrote.
  await guest.press('Control+z', 'Control+z', 'Control+z')
  await expect.poll(() => server.text(PLAN)).toBe('Add miso.\n\nStir. Serve.')
  await guest.page.getByRole('switch', { name: 'Suggesting' }).click()
  await guest.press('Control+End')
  await guest.type(' Eat.')
  await expect.poll(server.suggestions).toMatchObject([{ author: 'Guest', new: ' Eat.' }])
  await guest.says('Saved')
  await guest.page.getByRole('switch', { name: 'Suggesting' }).click()
  await guest.press('ArrowUp', 'Alt+ArrowDown')
  await guest.says(/cannot be moved/)

  const token = await server.tokenFor('recipes:suggest', { name: 'Taster' })
  await guest.press('Control+Home', 'Shift+End')
  await guest.page.locator('.stockpot-panel').getByRole('button', { name: 'Comment' }).click()
  await guest.page.keyboard.type('@Taster is this enough?')
  await guest.page.getByRole('group', { name: 'New comment' }).getByRole('button', { name: 'Comment' }).click()
  await owner.page.getByText('is this enough?').first().waitFor()
  expect((await server.api('GET', '/api/events', undefined, token)).events).toMatchObject([{ type: 'mention' }])

  await guest.click('1 suggestion')
  await expectAccessible(guest.page)
  await guest.click('Reject')
  await expect.poll(() => server.text(PLAN)).toBe('Add miso.\n\nStir. Serve.')

  const other = new Y.Doc()
  await server.open(PLAN, server.token, other)
  other.getText('monaco').insert(0, 'Elsewhere.')
  for (const { page } of [guest, owner]) await page.getByText('Y.Text("monaco")').waitFor()
})

browserTest('edits outlast the token, the connection and a reload', async () => {
  const { server, allow, open } = await twoSites(example)
  await allow()
  const guest = await open()
  await guest.says('Saved')
  await guest.press('Control+End')
  const [first] = (await server.api('GET', '/api/tokens')).tokens
  await server.api('DELETE', `/api/tokens/${first.id}`)
  await guest.type(' One.')
  await expect.poll(() => server.text(PLAN)).toBe('Add salt.\n\nStir. One.')

  await server.stop()
  await guest.type(' Two.')
  await guest.says('Kept on this device')
  await copiesStored(guest.page, 'stockpot-documents')
  await guest.page.reload()
  await guest.says('Kept on this device')
  expect(await guest.text()).toBe('Add salt.\n\nStir. One. Two.')
  await allow()
  await guest.says('Saved')
  expect(await server.text(PLAN)).toBe('Add salt.\n\nStir. One. Two.')

  await server.api('DELETE', `/api/documents/${await server.idOf(PLAN)}`)
  await guest.says(/There is no document|was deleted/)
  await guest.type(' Three.')
  expect(await guest.text()).not.toContain('Three')
})
