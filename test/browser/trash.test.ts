import { expect } from 'vitest'
import { startServer } from '../support/server.ts'
import { browserTest, DESKTOP, expectAccessible, PHONE, visit } from './support/browser.ts'
import { secondClick } from './support/second-click.ts'

browserTest('an admin deletes for good after being asked, and a writer is not offered it', async () => {
  const files = { 'notes/passwords of the whole household.md': 'A', 'mains/dal.cook': 'B', 'key.png': 'C' }
  const server = await startServer({ files })
  for (const { id, kind } of (await server.api('GET', '/api/changes')).changes)
    await server.api('DELETE', `/api/${kind}s/${id}`)
  const left = async () => (await server.api('GET', '/api/trash')).entries.length
  const phone = await visit(`${server.url}/trash`, { token: server.token, viewport: PHONE })
  const desktop = await visit(`${server.url}/trash`, { token: server.token, viewport: DESKTOP })
  const answer = (page, name) => page.getByRole('dialog').getByRole('button', { name }).click()

  await phone.getByRole('button', { name: 'Empty the trash' }).waitFor()
  await expectAccessible(phone)
  await phone.getByRole('button', { name: 'Empty the trash' }).click()
  await answer(phone, 'Cancel')
  expect(await left()).toBe(3)
  await phone.getByRole('button', { name: 'Delete mains/dal.cook for good' }).click()
  await answer(phone, 'Delete for good')
  await phone.getByText('mains/dal.cook', { exact: true }).waitFor({ state: 'detached' })
  expect(await left()).toBe(2)

  const writer = await visit(`${server.url}/trash`, { token: await server.tokenFor('recipes:write') })
  await writer.getByRole('button', { name: 'Restore key.png' }).waitFor()
  expect(await writer.getByRole('button', { name: /for good|Empty/ }).count()).toBe(0)

  await desktop.getByRole('button', { name: 'Empty the trash' }).click()
  await answer(desktop, 'Delete for good')
  await desktop.getByText('The trash is empty', { exact: true }).waitFor()
  expect(await left()).toBe(0)
})

browserTest('the page acts only on the files that it showed, and follows what others do', async () => {
  const server = await startServer({ files: { 'a.md': '', 'b.md': '', 'c.md': '', 'd.md': '', 'late.md': '' } })
  const ids = Object.fromEntries((await server.api('GET', '/api/changes')).changes.map(({ path, id }) => [path, id]))
  for (const name of 'abcd') await server.api('DELETE', `/api/documents/${ids[`${name}.md`]}`)
  const left = async () => (await server.api('GET', '/api/trash')).entries.map(({ path }) => path)
  const page = await visit(`${server.url}/trash`, { token: server.token })
  const restore = (path) => page.getByRole('button', { name: `Restore ${path}` })

  await restore('d.md').click()
  await restore('d.md').waitFor({ state: 'detached' })
  await secondClick(restore('c.md'))
  await server.api('DELETE', `/api/trash/${ids['a.md']}`)
  await restore('a.md').waitFor({ state: 'detached' })
  expect(await left()).toEqual(['c.md', 'b.md'])

  await page.getByRole('button', { name: 'Empty the trash' }).click()
  await page.getByText('All 2 files').waitFor()
  await server.api('DELETE', `/api/documents/${ids['late.md']}`)
  await page.getByRole('dialog').getByRole('button', { name: 'Delete for good' }).click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  await expect(server.api('DELETE', '/api/trash', { id: [1] })).rejects.toThrow('400')
  expect(await server.api('DELETE', '/api/trash', { ids: [] })).toEqual({ purged: 0 })
  expect(await left()).toEqual(['late.md'])
})
