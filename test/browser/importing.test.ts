import { expect } from 'vitest'
import { recipePage, site } from '../../packages/library/test/support/site.ts'
import { startServer } from '../support/server.ts'
import { browserTest, expectAccessible, PHONE, visit } from './support/browser.ts'

const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mM8Ea3+HwAFwAJLQ1LE0QAAAABJRU5ErkJggg==',
  'base64',
)
const widthOf = (picture) => picture.evaluate((image) => image.naturalWidth)

async function phone(path, options = {}) {
  const server = await startServer(options)
  return { server, page: await visit(server.url + path, { token: server.token, viewport: PHONE }) }
}

async function expectDoubled(page, amount) {
  await page.waitForURL(/\/r\/\d+$/)
  const more = page.getByRole('button', { name: 'More servings' })
  await more.click()
  await more.click()
  await expect.poll(() => page.locator('.recipe-needs').innerText()).toContain(amount)
}

browserTest('a shared link becomes a recipe that scales, with its picture', async () => {
  const web = await site({ '/soup': recipePage(), '/soup.jpg': PIXEL, '/blank': '<p>Hello' })
  const { server, page } = await phone('/', { env: { STOCKPOT_FETCH_ALLOW: web.host } })
  const manifest = await page.locator('link[rel=manifest]').getAttribute('href')
  const { share_target: target, icons } = await (await fetch(server.url + manifest)).json()
  expect((await fetch(server.url + icons[0].src)).headers.get('content-type')).toContain('image/')

  await page.goto(
    `${server.url}${target.action}?${new URLSearchParams({ [target.params.text]: `Look! ${web.url}/blank` })}`,
  )
  const button = page.getByRole('button', { name: /^Import from/ })
  await button.waitFor()
  expect(web.seen.connections).toBe(0)
  await button.click()
  await page.getByText('Nothing was saved.').waitFor()

  await page.getByLabel('Link or text').fill(`${web.url}/soup`)
  await button.dblclick()
  await expectDoubled(page, '600 ml')
  await expect.poll(() => widthOf(page.locator('.recipe-image'))).toBe(1)
  expect((await server.api('GET', '/api/recipes')).recipes).toHaveLength(1)
})

browserTest('a pasted text is shown beside its recipe, mended and saved', async () => {
  const { page } = await phone('/')
  await page.getByRole('link', { name: 'From a link or text' }).waitFor()
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/plain', text)
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))
  }, 'Rice\nServes 2\nIngredients\n200 g rice\nMethod\nBoil the rice with the butter.\n10 g butter')
  await page.getByText('reads like an ingredient').waitFor()
  await expectAccessible(page)
  await page.getByLabel('What line 7 is').selectOption('ingredient')
  await page.getByLabel('Line 7', { exact: true }).fill('15 g butter')
  await expect.poll(() => page.getByRole('region', { name: 'Preview' }).innerText()).toContain('with the 15 g butter')
  expect(await page.locator('.doubtful').count()).toBe(0)
  await page.getByRole('button', { name: 'Save recipe' }).click()
  await expectDoubled(page, '30 g')
})

browserTest('a note that says it is a recipe opens as one, with its step pictures', async () => {
  const files = { 'Toast.md': '---\nrecipe: true\n---\nSlice @bread{2}.\n\nToast it.\n', 'Toast.2.png': PIXEL }
  const { page } = await phone('/files', { files })
  await page
    .getByRole('main')
    .getByRole('link', { name: /^Toast(?!\.2)/ })
    .click()
  await page.waitForURL(/\/r\/\d+$/)
  await expect.poll(() => widthOf(page.locator('.step', { hasText: 'Toast it' }).getByAltText('Step 2'))).toBe(1)
})
