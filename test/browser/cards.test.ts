import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { DAL } from '../../packages/chat/test/support/chat.ts'
import { bearer, caller } from '../../packages/server/test/support/site.ts'
import { startServer } from '../support/server.ts'
import { browserTest, PHONE, visit } from './support/browser.ts'
import { cardHost } from './support/card-host.ts'

const file_path = 'mains/dal.cook'
const picture = readFileSync(new URL('../../samples/mains/Red Lentil Dal.png', import.meta.url))

browserTest('a recipe shows with its picture, servings, ticks and timers, in the theme of the host', async () => {
  const server = await startServer({
    files: { [file_path]: DAL, 'mains/dal.png': picture, 'mains/dal.1.png': picture },
  })
  const { page, card, use, opened } = await cardHost(server, { viewport: PHONE })
  await use('recipe_get', { slug: 'dal', servings: 4 })
  const lentils = card.getByRole('checkbox', { name: /lentils/ })
  await card.getByRole('checkbox', { name: 'lentils 400 g' }).check()
  await expect.poll(() => card.locator('img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(0)
  await card.getByRole('button', { name: /^Start timer/ }).click()
  await card.getByRole('button', { name: 'More servings' }).dblclick()
  await card.getByRole('checkbox', { name: 'lentils 600 g' }).waitFor()
  expect(await lentils.isChecked()).toBe(true)
  await expect.poll(() => card.getByRole('timer').textContent()).toMatch(/^19:/)

  await card.getByRole('link', { name: 'Open in Stockpot' }).click()
  await expect.poll(() => opened).toEqual([`${server.url}/r/${await server.idOf(file_path)}`])
  const overflow = () =>
    card.locator('html').evaluate((root) => [root.scrollWidth - innerWidth, root.scrollHeight - innerHeight])
  await expect.poll(overflow).toEqual([0, 0])
  await page.evaluate(() => window.setTheme('dark'))
  await expect.poll(() => card.locator('html').evaluate((root) => getComputedStyle(root).colorScheme)).toBe('dark')

  await use('recipe_get', { slug: 'dal', units: 'us' })
  await card.getByRole('checkbox', { name: /^lentils .* oz/ }).waitFor()
})

browserTest('a suggestion shows its difference and effect, links to its decision, and cannot make one', async () => {
  const server = await startServer({ files: { [file_path]: DAL } })
  const { card, use, opened, called, tools } = await cardHost(server)
  const edit = { file_path, old_string: '30%g', new_string: '15%g', note: '<img src=x onerror=alert(1)> is lighter.' }
  await use('edit', edit)
  await card.getByText(/^Not done/).waitFor()
  await use('read', { file_path })
  await use('edit', edit)
  await card.getByText('butter 30 g → 15 g').waitFor()
  expect([await card.locator('del').textContent(), await card.locator('ins').textContent()]).toEqual([
    expect.stringContaining('30'),
    expect.stringContaining('15'),
  ])
  await card.getByText(edit.note).waitFor()
  // The credential is the owner's, which could accept.
  expect(await card.getByRole('button', { name: /accept|reject/i }).count()).toBe(0)
  const forCards = tools.filter(({ _meta }) => _meta?.ui?.visibility.includes('app'))
  expect(forCards.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([['card_data', true]])

  await card.getByRole('link', { name: 'Decide in Stockpot' }).click()
  await expect.poll(() => opened).toEqual([`${server.url}/d/${await server.idOf(file_path)}`])
  const [{ id }] = await server.suggestions()
  await caller(server.url, bearer(server.token)).post(`/api/suggestions/${id}/reject`, { reason: 'Keep it rich.' })
  await card.locator('html').dispatchEvent('visibilitychange')
  await card.getByText('Keep it rich.').waitFor()
  expect(await card.getByRole('link', { name: 'Decide in Stockpot' }).count()).toBe(0)
  expect([...called]).toEqual(['card_data'])
})

browserTest('an imported recipe shows as a recipe, and a card of a trashed document says that it is gone', async () => {
  const server = await startServer({ files: { [file_path]: DAL } })
  const { card, use } = await cardHost(server)
  await use('recipe_import', {
    text: 'Raita\n\nIngredients\n250 g yoghurt\n\nMethod\nChill the yoghurt for 10 minutes.',
  })
  await card.getByRole('heading', { name: 'Ingredients' }).waitFor()
  await card.getByRole('button', { name: /^Start timer/ }).click()
  await card.getByRole('timer').waitFor()

  await use('read', { file_path })
  await use('propose', { title: 'Lighter', changes: [{ file_path, old_string: '30%g', new_string: '15%g' }] })
  await card.getByText('butter 30 g → 15 g').waitFor()
  await caller(server.url, bearer(server.token)).delete(`/api/documents/${await server.idOf(file_path)}`)
  await card.locator('html').dispatchEvent('visibilitychange')
  await card.getByText('no longer here').waitFor()
})

browserTest('a change set is folded, and a link that the host will not open is shown', async () => {
  const paths = Array.from({ length: 32 }, (_, index) => `notes/${index}.md`)
  const server = await startServer({ files: Object.fromEntries(paths.map((path) => [path, 'status: done\n'])) })
  const { card, use } = await cardHost(server, { opensLinks: false })
  await use('read', { file_paths: paths })
  await use('propose', { title: 'An older set', changes: [{ file_path: 'older.md', content: 'Old.' }] })
  const renames = paths.map((path) => ({ file_path: path, old_string: 'status', new_string: 'stage' }))
  await use('propose', {
    title: 'Rename status',
    changes: [...renames, { file_path: 'why.md', content: 'It is a stage.' }],
  })
  await card.getByText('The same change in 32 documents').waitFor()
  await card.getByText('New file').waitFor()
  await card.getByRole('link', { name: 'Decide in Stockpot' }).click()
  const [link] = /http\S+set=\w+/.exec(await card.getByText(`${server.url}/inbox`).textContent())
  const inbox = await visit(link, { token: server.token })
  await expect.poll(() => inbox.locator('.inbox-group h2').allTextContents()).toEqual(['Rename status', 'An older set'])
})
