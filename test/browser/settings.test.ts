import { readFileSync } from 'node:fs'
import { restore } from '@stockpot/library'
import { expect } from 'vitest'
import { startServer, temporaryFolder } from '../support/server.ts'
import { editorOn } from './editor-support.ts'
import { browserTest, copiesStored, expectAccessible, PHONE, visit } from './support/browser.ts'
import { household } from './support/household.ts'
import { secondClick } from './support/second-click.ts'

const button = (page, name) => page.getByRole('button', { name, exact: true })
async function choose(page, person, action) {
  await button(page, `Actions for ${person}`).click()
  await page.getByRole('menuitem', { name: action }).click()
}

browserTest('a new name changes no rights, and People shows those in force', async () => {
  const home = await household({ 'mains/dal.md': '', 'private/gift.md': '' })
  const { id, url } = await home.api('POST', '/api/people', { name: 'Lim', scopes: ['admin'], folders: ['mains'] })
  const lim = await home.browse('/settings/people', { token: url.split('#')[1] })
  await button(lim, 'Invite').click()
  await lim.getByLabel('Name').fill('Ada')
  await button(lim, 'Make a link').click()
  await visit(await lim.locator('pre').innerText()).then((ada) => ada.getByRole('link', { name: 'Settings' }).waitFor())

  const owner = await home.browse('/settings/people', { viewport: PHONE })
  await choose(owner, 'Lim', 'Change name or role…')
  expect(await owner.getByRole('checkbox', { name: 'mains' }).isChecked()).toBe(true)
  await owner.getByLabel('Name').fill('Liam')
  await home.api('PATCH', `/api/people/${id}`, { scopes: ['recipes:read'] })
  await button(owner, 'Save').click()
  await owner.getByText('Can read in mains · needs a new link to write in mains').waitFor()
  const { people } = await home.api('GET', '/api/people')
  expect(people[1]).toMatchObject({ name: 'Liam', scopes: ['recipes:read'], folders: ['mains'] })
})

browserTest('a secret outlasts a double click and a press beside it', async () => {
  const page = await (await household()).browse('/settings/tokens')
  await button(page, 'New token').click()
  await page.getByLabel('Name').fill('Sous')
  await button(page, 'Make the token').click()
  await secondClick(button(page, 'Done'))
  await page.mouse.click(5, 5)
  await button(page, 'Done').click()
  await button(page, 'New token').click()
  await page.getByLabel('Name').waitFor()
  await page.mouse.click(5, 5)
  await page.getByRole('dialog').waitFor({ state: 'detached' })
})

browserTest('removing a manager offers to revoke the tokens of format 1, whose maker is not known', async () => {
  const data = temporaryFolder()
  const backup = readFileSync(new URL('../../packages/server/test/fixtures/format-1-access.backup', import.meta.url))
  await restore({ data }, [backup], 'The backup', { keepCredentials: true })
  const server = await startServer({ data })
  await server.tokenFor('recipes:read', { name: 'New' })
  const page = await visit(`${server.url}/settings/people`, { token: server.token, viewport: PHONE })
  await choose(page, 'Max', 'Remove…')
  await page.getByRole('checkbox', { name: /^Script/ }).check()
  expect(await page.getByRole('checkbox').count()).toBe(1)
  await expectAccessible(page)
  await button(page, 'Remove').click()
  await button(page, 'Actions for Max').waitFor({ state: 'detached' })
  expect((await server.api('GET', '/api/tokens')).tokens).toMatchObject([{ name: 'New' }])
})

browserTest("the owner's unsent edits outlast being signed out by the server", async () => {
  const home = await household({ 'plan.md': 'Monday:' })
  const { page, ...editor } = editorOn(await home.browse(`/d/${home.ids['plan.md']}`))
  await editor.says('Saved')
  await page.context().setOffline(true)
  await editor.says('Offline')
  await editor.press('Control+End')
  await editor.type(' dal')
  await editor.says('Kept on this device')
  await copiesStored(page)
  await home.api('DELETE', `/api/sign-ins/${(await home.api('GET', '/api/sign-ins')).sign_ins[0].id}`)
  await page.context().setOffline(false)
  await page.getByLabel('Sign-in link or token').fill(home.token)
  expect(await home.text('plan.md')).toBe('Monday:')
  await page.keyboard.press('Enter')
  await expect.poll(() => home.text('plan.md')).toBe('Monday: dal')
})
