import { expect } from 'vitest'
import { kitchen } from './editor-support.ts'
import { browserTest, DESKTOP, expectAccessible, PHONE } from './support/browser.ts'

const NOTE = '# Sunday dal\n\nRinse the lentils and add miso.\nSimmer for 20 minutes.\nServe with rice.\n'

/** Sous-chef's three suggestions are accepted, and then Ana adds a line. */
async function afterAccepts(viewport) {
  const k = await kitchen({ 'dal.md': NOTE })
  const edits = { miso: 'two spoons of sugar', '20 minutes': '45 minutes', rice: 'crisps' }
  for (const [old, replacement] of Object.entries(edits)) {
    await k.suggest(old, replacement)
    const [{ id }] = (await k.server.api('GET', '/api/suggestions')).suggestions
    await k.server.api('POST', `/api/suggestions/${id}/accept`)
  }
  const ana = await k.open('Ana', { viewport })
  await ana.press('Control+End')
  await ana.type('Keeps for three days.')
  await expect.poll(k.stored).toMatch('three days.')
  return { ...k, ana, page: ana.page, id: k.server.ids['dal.md'] }
}

browserTest.for([DESKTOP, PHONE])(
  'at $width px, a change and then all of an agent are taken back',
  async (viewport) => {
    const { ana, page, id, stored } = await afterAccepts(viewport)
    await ana.press('ArrowUp', 'End', 'ArrowLeft', 'Backspace')
    await expect.poll(stored).toMatch('crisp.')
    await page.goto(`/d/${id}/history`)
    const versions = page.getByRole('navigation', { name: 'Versions' }).getByRole('link')
    await versions.nth(2).click()
    await page.locator('main ins', { hasText: '45' }).waitFor()
    await expectAccessible(page)
    await page.getByRole('button', { name: 'Take this change back' }).click()
    await page.getByRole('dialog').getByRole('button', { name: 'Take back' }).dblclick()
    await page.getByRole('heading', { name: 'A change taken back by Ana' }).waitFor()
    expect(await stored()).toMatch('sugar.\nSimmer for 20 minutes.\nServe with crisp.\nKeeps for three days.')

    await versions.nth(4).click()
    await page.getByRole('link', { name: 'Undo all that Sous-chef did since then' }).click()
    await page.getByRole('region', { name: 'Will be left as it is' }).getByText('changed since').waitFor()
    await page.getByRole('region', { name: 'Will be taken back' }).getByText('two spoons of sugar').waitFor()
    expect(await stored()).toMatch('sugar')
    await expectAccessible(page)
    await page.getByRole('button', { name: 'Take back 1 change' }).dblclick()
    await page.getByText('Took back 1 change.').waitFor()
    expect(await stored()).toBe(`${NOTE.replace('rice', 'crisp')}Keeps for three days.`)
  },
)

browserTest.for([DESKTOP, PHONE])('at $width px, a switch tints the text by who wrote it', async (viewport) => {
  const { ana, page, open, suggest } = await afterAccepts(viewport)
  const tinted = (title) => page.getByTitle(title, { exact: true }).allTextContents()
  await page.getByRole('switch', { name: 'Who wrote this' }).click()
  const accepted = 'Written by Sous-chef (agent), accepted by Owner'
  await expect.poll(() => tinted(accepted)).toEqual(['two spoons of sugar', '45 minutes', 'crisps'])
  expect(await tinted('Written by Ana')).toEqual(['Keeps for three days.'])

  const ben = await open('Ben')
  await ben.press('Control+End', ...Array(5).fill('ArrowLeft'))
  await ben.type('whole ')
  await suggest('Rinse', 'Soak')
  await expect.poll(() => tinted('Written by Ben')).toEqual(['whole '])
  expect(await tinted('Written by Ana')).toEqual(['Keeps for three ', 'days.'])
  await expect.poll(async () => (await tinted('Written by Owner')).join('|')).toMatch('dal| the lentils')
  await ana.content.getByText('crisps').click()
  await page.getByRole('region', { name: 'Who wrote this' }).getByText(`${accepted}.`).waitFor()
  await expectAccessible(page)
  await page.getByRole('switch', { name: 'Who wrote this' }).click()
  await expect.poll(() => tinted('Written by Ana')).toEqual([])
})
