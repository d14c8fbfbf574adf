import { expect } from 'vitest'
import { site } from '../../packages/library/test/support/site.ts'
import { startServer } from '../support/server.ts'
import { browserTest, DESKTOP, expectAccessible, PHONE, visit } from './support/browser.ts'

const button = (page, name) => page.getByRole('button', { name, exact: true })

browserTest.for([DESKTOP, PHONE])(
  'at $width px a webhook is made, shows its maker and its failure, and is removed',
  async (viewport) => {
    const { url, host, seen } = await site({ '/hook': (response) => response.writeHead(503).end() })
    const home = await startServer({ files: { 'dal.md': 'Salt.' }, env: { STOCKPOT_FETCH_ALLOW: host } })
    await home.api('POST', '/api/tokens', { name: 'Sous', scopes: ['recipes:suggest'] })
    const page = await visit(`${home.url}/settings/webhooks`, { token: home.token, viewport })
    await button(page, 'New webhook').click()
    await page.getByLabel('Address').fill('kitchen')
    await button(page, 'Make the webhook').click()
    await page.getByText('is not a web address').waitFor()
    await page.getByLabel('Address').fill(`${url}/hook`)
    await page.getByLabel('Whose events').selectOption('Sous')
    await expectAccessible(page)
    await button(page, 'Make the webhook').click()
    expect(await page.locator('pre').innerText()).toMatch(/^whsec_/)
    await button(page, 'Done').click()

    await home.api('POST', '/api/threads', { document_id: await home.idOf('dal.md'), text: '@Sous hello' })
    await expect.poll(async () => (await home.api('GET', '/api/webhooks')).webhooks[0].failure).not.toBeNull()
    expect(JSON.parse(seen.requests[0].body).to.name).toBe('Sous')
    await page.reload()
    await page.getByText(/Mentions, replies for Sous · added .* by Owner/).waitFor()
    await page.getByText('It answered with the status 503.').waitFor()
    await expectAccessible(page)
    await page.getByRole('button', { name: 'Remove the webhook' }).click()
    await button(page, 'Remove').click()
    await page.getByText('No webhooks yet').waitFor()
  },
)
