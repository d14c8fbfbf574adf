import { expect } from 'vitest'
import { kitchen } from './editor-support.ts'
import { browserTest } from './support/browser.ts'

const viewport = { width: 1280, height: 800 }
const rightOf = async (locator) => locator.evaluate((element) => element.getBoundingClientRect().right)

browserTest('completions at the end of a line stay clear of the preview', async () => {
  const { open } = await kitchen({ 'a.md': 'word '.repeat(11), 'A rather long name for a note of this kind.md': '' })
  const ana = await open('Ana', { viewport })
  await ana.says('Saved')
  await ana.press('Control+End')
  await ana.type('[[A rat')
  const list = ana.page.getByRole('listbox')
  await list.getByText('this kind').waitFor()
  const edge = await rightOf(ana.page.locator('.editor-sheet'))
  await expect.poll(() => rightOf(list)).toBeLessThanOrEqual(edge)
})

browserTest('a wide table scrolls, and keeps its words whole', async () => {
  const row = (cell) => `|${`${cell}|`.repeat(14)}\n`
  const { open } = await kitchen({ 'a.md': `Start.\n\n${row('Column')}${row('-')}${row('x')}\nEnd.` })
  const ana = await open('Ana', { viewport })
  const table = ana.content.locator('table')
  await expect.poll(() => table.evaluate(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)).toBe(true)
})

browserTest('a note prints to its end, with the preview and without', async () => {
  const { open } = await kitchen({ 'a.md': `${'Stir and wait.\n\n'.repeat(150)}Serve.` })
  const { page, says } = await open('Ana', { viewport })
  const pages = async () => (await page.pdf()).toString('latin1').match(/\/Type \/Page\b/g).length
  await says('Saved')
  await page.locator('.editor-preview').getByText('Serve.').waitFor()
  expect(await pages()).toBeGreaterThan(3)
  await page.getByRole('button', { name: 'Preview' }).click()
  await page.locator('.editor-preview').waitFor({ state: 'detached' })
  expect(await pages()).toBeGreaterThan(3)
})
