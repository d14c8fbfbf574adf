import { expect } from 'vitest'
import { browserTest, expectAccessible, PHONE } from './support/browser.ts'
import { DAL, household } from './support/household.ts'

browserTest('a scaled recipe keeps its ticks, and takes its servings to the shopping list', async () => {
  const home = await household({
    'mains/dal.cook': DAL,
    'soup.cook': 'Boil @red lentils{100%g} with @salt.',
    'config/aisle.conf': '[pulses]\nred lentils\n',
  })
  const page = await home.browse(`/r/${home.ids['mains/dal.cook']}`)
  await page.getByRole('checkbox', { name: 'red lentils 200 g' }).check()
  await page.getByRole('button', { name: 'More servings' }).click()
  await page.getByRole('checkbox', { name: 'red lentils 300 g', checked: true }).waitFor()
  await page.getByText('Simmer 300 g red lentils').waitFor()

  await page.getByRole('button', { name: 'Shop' }).click()
  await page.getByRole('link', { name: 'Shopping' }).click()
  await page.getByRole('button', { name: 'Add recipes' }).click()
  await page.getByRole('dialog').getByRole('checkbox', { name: 'soup' }).check()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Done' }).click()
  await page.getByRole('checkbox', { name: 'red lentils 400 g' }).check()
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await page.getByRole('button', { name: 'Copy' }).click()
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('Other\n- butter: 75 g\n- salt')
  await expectAccessible(page)

  await page.emulateMedia({ media: 'print' })
  expect(await page.getByRole('navigation').count()).toBe(0)
  await page.getByRole('heading', { name: 'Pulses' }).waitFor()
})

browserTest('timers run side by side on every screen, and are right and ring after a sleep', async () => {
  const home = await household({ 'dal.cook': DAL })
  const page = await home.browse('/')
  const start = new Date('2030-01-01T18:00:00Z').getTime()
  await page.clock.setFixedTime(start)
  await page.addInitScript(() => {
    OscillatorNode.prototype.start = () => Object.assign(window, { rang: true })
    OscillatorNode.prototype.stop = () => {}
  })
  await page.goto(`/r/${home.ids['dal.cook']}`)
  await page.getByRole('button', { name: 'Start timer: 20 minutes' }).click()
  await page.getByRole('button', { name: 'Start timer: 2 minutes' }).click()
  await page.reload()
  await page.getByRole('link', { name: 'Inbox' }).click()
  const faces = () => page.getByRole('timer').allInnerTexts()
  await expect.poll(faces).toEqual(['20:00', '2:00'])
  expect(await page.evaluate('window.rang')).toBeUndefined()

  // The clock jumps with no tick in between, as it does for a tab that slept.
  await page.clock.setFixedTime(start + 5 * 60_000)
  await expect.poll(faces).toEqual(['15:00'])
  await page.getByRole('alert').filter({ hasText: 'Tarka' }).waitFor()
  await expect
    .poll(async () => {
      await page.clock.setFixedTime((await page.evaluate('Date.now()')) + 500)
      return page.evaluate('window.rang')
    })
    .toBe(true)
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Stop Tarka' }).click()
  await expect.poll(() => page.getByRole('region', { name: 'Timers' }).getByRole('listitem').count()).toBe(1)
})

browserTest('cooking mode goes step by step, and holds the screen awake until it ends', async () => {
  const home = await household({ 'dal.cook': DAL })
  const page = await home.browse(`/r/${home.ids['dal.cook']}`, { viewport: PHONE })
  await page.evaluate(`
    window.locks = 0
    navigator.wakeLock.request = async () => (locks++, { release: async () => locks-- })
    undefined`)
  await page.getByRole('link', { name: 'Cook', exact: true }).click()
  const cooking = page.getByRole('dialog', { name: 'Cooking Dal' })
  await cooking.getByText('Step 1 of 2').waitFor()
  await expect.poll(() => page.evaluate('locks')).toBe(1)
  await page.keyboard.press('ArrowRight')
  await cooking.getByRole('button', { name: 'Start timer: 2 minutes' }).click()
  await cooking.getByRole('timer').waitFor()
  await expectAccessible(page)
  await cooking.getByRole('button', { name: 'Finish' }).click()
  // The timer holds it on its own.
  await expect.poll(() => page.evaluate('locks')).toBe(1)
  await page.getByRole('button', { name: 'Stop Tarka' }).click()
  await expect.poll(() => page.evaluate('locks')).toBe(0)
})

browserTest('a key works from the moment that its screen shows', async () => {
  const home = await household({ 'dal.cook': DAL })
  const page = await home.browse(`/r/${home.ids['dal.cook']}`)
  await page.evaluate(() => {
    const watcher = new MutationObserver(() => {
      if (!document.querySelector('.cooking')) return
      watcher.disconnect()
      dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight' }))
    })
    watcher.observe(document, { childList: true, subtree: true })
  })
  await page.getByRole('link', { name: 'Cook', exact: true }).click()
  await page.getByText('Step 2 of 2').waitFor()
})

browserTest('a recipe with a mistake shows as text, and one that is deleted says so', async () => {
  const home = await household({ 'stew.cook': 'Brown the @beef{1%kg}.\n\nAdd @salt{1/0%g}.' })
  const id = home.ids['stew.cook']
  const page = await home.browse(`/r/${id}`)
  await page.getByText(/^Line 3, column/).waitFor()
  expect(await page.locator('.faulty').allInnerTexts()).toEqual(['Add @salt{1/0%g}.'])
  await expectAccessible(page)
  await home.api('DELETE', `/api/documents/${id}`)
  await page.getByText('This recipe is not here').waitFor()
})
