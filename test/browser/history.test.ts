import { expect } from 'vitest'
import { kitchen } from './editor-support.ts'
import { browserTest, expectAccessible, PHONE } from './support/browser.ts'

browserTest(
  'a mistaken accept is found in the history, and the version before it restored as a new change',
  async () => {
    const steps = 'Stir.\n'.repeat(20)
    const { open, stored, suggest } = await kitchen({ 'dal.md': `Add miso.\n${steps}` })
    await suggest('miso', 'sugar')
    const [ana, rae] = [await open('Ana'), await open('Rae', { scope: 'recipes:read', viewport: PHONE })]
    const { page } = ana
    await ana.card.getByRole('button', { name: 'Accept' }).click()
    await expect.poll(stored).toMatch('Add sugar.')
    await page.getByRole('link', { name: 'History' }).click()
    const version = page.getByRole('region', { name: 'Version' })
    await version.getByRole('heading', { name: 'Ana accepted a suggestion by Sous-chef (agent)' }).waitFor()
    await version.getByRole('button', { name: 'Show 17 unchanged lines' }).waitFor()
    await expect.poll(() => version.locator('del, ins').allTextContents()).toEqual(['miso', 'sugar'])
    await expectAccessible(page)

    const versions = page.getByRole('navigation', { name: 'Versions' }).getByRole('link')
    await versions.last().click()
    await version.getByRole('button', { name: 'Compared with now' }).click()
    await expect.poll(() => version.locator('del, ins').allTextContents()).toEqual(['sugar', 'miso'])
    await version.getByRole('button', { name: 'Restore this version' }).click()
    await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click()
    await version.getByRole('heading', { name: 'Restored by Ana' }).waitFor()
    await expect.poll(() => versions.count()).toBe(3)
    expect(await stored()).toBe(`Add miso.\n${steps}`)
    await expect.poll(rae.text).toMatch('Add miso.')

    await rae.page.getByRole('button', { name: 'More' }).click()
    await rae.page.getByRole('menuitem', { name: 'History' }).click()
    await rae.page.locator('main ins').waitFor()
    expect(await rae.page.getByRole('button', { name: /Restore|Take this/ }).count()).toBe(0)
    await expectAccessible(rae.page)
  },
)
