import { expect } from 'vitest'
import { browserTest, DESKTOP, expectAccessible, expectToast, holdLongTimeouts, PHONE } from './support/browser.ts'
import { DAL, household } from './support/household.ts'

const RISOTTO = '---\ntitle: Risotto\nservings: 2\n---\nStir @rice{200%g} with @butter{25%g} and @salt.\n'
const files = {
  'mains/dal.cook': DAL,
  'mains/risotto.cook': RISOTTO,
  'config/aisle.conf': '[dry goods]\nrice\nred lentils\n\n[dairy]\nbutter\n',
  'config/pantry.conf': '[pantry]\nsalt = "1%kg"\n',
}
const today = new Date().toLocaleDateString('sv')
const PLAN = `== Monday (${today}) ==\n\n@./mains/dal{4%servings}\n\n== Day two ==\n\n@./mains/dal{}`

const box = (page, name) => page.getByRole('checkbox', { name, exact: true })
const button = (page, name) => page.getByRole('button', { name, exact: true })
const rows = (page) =>
  page
    .locator('.aisles .tick')
    .evaluateAll((ticks) => ticks.map((tick) => (tick.control.checked ? '✓ ' : '') + tick.textContent.trim()))

async function addItem(page, text) {
  await page.getByRole('textbox', { name: 'Add an item' }).fill(text)
  await page.keyboard.press('Enter')
}

browserTest('two phones and an agent go through a week', async () => {
  const home = await household(files)
  const agent = await home.agent('Planner')
  await agent.call('propose', { title: 'This week', changes: [{ file_path: 'plans/Week.menu', content: PLAN }] })
  const ann = await home.browse('/inbox', { viewport: PHONE })
  await ann.getByText('Monday: Dal (4 servings)').waitFor()
  await button(ann, 'Accept').click()
  await expect.poll(() => home.text('plans/Week.menu')).toBe(PLAN)

  await agent.suggest('plans/Week.menu', 'dal{}', 'risotto{}')
  await ann.getByRole('link', { name: 'Plan', exact: true }).click()
  await ann.getByText('Day two: Dal → Risotto').waitFor()
  await expectAccessible(ann)
  await button(ann, 'Accept').click()
  await ann.getByRole('region', { name: 'Day two' }).getByRole('link', { name: 'Risotto' }).waitFor()
  await button(ann, 'Shop for this plan').click()
  await ann.getByRole('link', { name: 'On the list' }).click()

  const token = await home.tokenFor('recipes:write', { name: 'Ben' })
  const ben = await home.browse('/', { token, viewport: PHONE, serviceWorker: true })
  await ben.getByRole('region', { name: 'Today' }).getByRole('link', { name: 'Dal' }).waitFor()
  await ben.getByRole('link', { name: 'Shopping' }).click()
  for (const page of [ann, ben]) await box(page, 'butter 125 g').waitFor()
  await ben.getByText('In the pantry: 1 item').waitFor()
  await ben.waitForFunction(() => navigator.serviceWorker.controller)

  for (const page of [ann, ben]) await page.context().setOffline(true)
  await box(ann, 'rice 200 g').check()
  await addItem(ann, 'bin bags')
  await box(ben, 'red lentils 400 g').check()
  await addItem(ben, '2 l milk')
  await box(ben, 'milk 2 l').check()
  await ben.reload()
  await expect.poll(() => rows(ben)).toEqual(['✓ red lentils 400 g', 'rice 200 g', 'butter 125 g', '✓ milk 2 l'])
  await expectAccessible(ben)

  for (const page of [ann, ben]) await page.context().setOffline(false)
  const merged = ['✓ red lentils 400 g', '✓ rice 200 g', 'butter 125 g', 'bin bags', '✓ milk 2 l']
  for (const page of [ann, ben]) await expect.poll(() => rows(page)).toEqual(merged)
  await home.restart()
  await button(ann, 'More for bin bags').click()
  await ann.getByRole('menuitem', { name: 'Move to another aisle…' }).click()
  await button(ann, 'Dairy').click()
  for (const page of [ann, ben]) {
    await page.reload()
    await expect.poll(() => rows(page)).toEqual([...merged.slice(0, 2), 'bin bags', 'butter 125 g', '✓ milk 2 l'])
  }
  expect(await home.text('.shopping-list')).toMatch(
    /^\.\/plans\/Week\.menu\n {2}\.\/mains\/dal\{2\}\n {2}\.\/mains\/risotto\n/,
  )
  expect(await agent.call('shopping_list', {})).toContain('{"name":"rice","amount":"200 g","checked":true}')

  await holdLongTimeouts(ann)
  await button(ann, 'Finish the list').click()
  await ben.getByText('Nothing to buy yet').waitFor()
  await button(ann, 'Undo').click()
  await expect.poll(() => rows(ben)).toContain('✓ rice 200 g')
})

browserTest('a week is planned by menu and by drag, and the pantry says what can be cooked', async () => {
  const home = await household(files)
  const page = await home.browse('/plan', { viewport: { ...DESKTOP, height: 1000 } })
  await button(page, 'Plan a week').click()
  await page.getByLabel('First day').fill('2026-03-09')
  await button(page, 'Create').click()
  await button(page, 'Add to Monday').click()
  await page.getByRole('dialog').getByRole('checkbox', { name: 'Dal' }).check()
  await page.getByRole('searchbox').fill('Out @ Sam’s')
  await expectAccessible(page)
  await page.getByRole('button', { name: /as a line/ }).click()
  await button(page, 'More servings').click()
  await page.getByText('Out @ Sam’s').dragTo(page.getByRole('region', { name: 'Wednesday' }))
  await button(page, 'More for Dal').click()
  await page.getByRole('menuitem', { name: 'Move to…' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Queue' }).click()
  const text = () => home.text('plans/Week of 2026-03-09.menu')
  await expect.poll(text).toMatch(/== Queue ==\n\n@\.\/mains\/dal\{3%servings\}\n$/)
  expect(await text()).toMatch(/^== Monday \(2026-03-09\) ==\n\n== Tuesday .*\n\n== Wednesday .*\n\nOut \\@ Sam’s\n\n/)
  await expectAccessible(page)

  await page.goto('/pantry')
  await page.getByText('Missing: rice, butter').waitFor()
  await button(page, 'Add stock').click()
  await page.getByLabel('What', { exact: true }).fill('rice')
  await button(page, 'Save').click()
  await expect
    .poll(() => page.locator('.listing a').allTextContents())
    .toEqual(['Risotto Missing: butter', 'Dal Missing: red lentils, butter'])
  await expectAccessible(page)
})

browserTest('a change of plan and of mind: the list follows, and nothing bought is forgotten', async () => {
  const menu = '\uFEFF-- ours\r\n\r\n= Monday\r\n\r\nDinner: \\\r\n- @./mains/dal{} -- mild\r\n\r\n= Tuesday\r\n'
  const home = await household({ ...files, 'Week.menu': menu })
  const ann = await home.browse('/plan', { viewport: PHONE })
  await holdLongTimeouts(ann)
  await button(ann, 'Shop for this plan').dblclick()
  const ben = await home.browse('/shopping', { viewport: PHONE })
  await holdLongTimeouts(ben)
  await box(ben, 'red lentils 200 g').check()

  await ann.context().setOffline(true)
  await button(ann, 'More servings').dblclick()
  await ann.getByText('4 servings').waitFor()
  await ann.context().setOffline(false)
  const rest = 'red lentils 200 g bought already 200 g'
  await box(ben, rest).click()
  await box(ben, 'red lentils 400 g').click()
  await expect.poll(() => rows(ben)).toEqual([rest, 'butter 100 g'])

  await button(ann, 'More for Dal').click()
  await ann.getByRole('menuitem', { name: 'Take off the plan' }).click()
  await expect.poll(() => rows(ben)).toEqual([])
  await button(ann, 'Undo').click()
  await expect.poll(() => rows(ben)).toEqual([rest, 'butter 100 g'])
  const bytes = async () => Buffer.from(await (await home.fetch('/api/files/Week.menu')).arrayBuffer()).toString()
  await expect.poll(bytes).toBe(menu.replace('dal{}', 'dal{4%servings}'))

  await (await home.agent('Planner')).suggest('Week.menu', '= Tuesday', '= Tuesday\n@./mains/risotto{}\n@./mains/pie{}')
  await ann.getByText('Tuesday: Risotto, pie (not found)').waitFor()
  await button(ann, 'Accept').click()
  await button(ben, 'Update').click()
  await box(ben, 'rice 200 g').check()

  // Ben buys something of his own with no signal, while Ann finishes the list.
  await ann.getByRole('link', { name: 'Shopping' }).click()
  await ann.getByText('1 of 3 bought').waitFor()
  await ben.context().setOffline(true)
  await addItem(ben, 'tea')
  await box(ben, 'tea').check()
  await button(ann, 'Keep only the 2 items left').dblclick()
  await expect.poll(() => home.text('.shopping-list')).toBe('red lentils{200%g}\nbutter{125%g}\n')
  await ann.locator('.toast', { hasText: 'The list is finished' }).getByRole('button', { name: 'Undo' }).click()
  await expect.poll(() => rows(ann)).toEqual([rest, '✓ rice 200 g', 'butter 125 g'])
  await button(ann, 'Finish the list').click()
  await expect.poll(() => home.text('.shopping-list')).toBe('')
  await ben.context().setOffline(false)
  await expect.poll(() => rows(ann)).toEqual(['✓ tea'])
})

browserTest('someone limited to a folder shops from two tabs, and sees nothing from outside it', async () => {
  const home = await household({ ...files, '.shopping-list': 'a present\n', 'mains/Week.menu': '= Monday\n@./dal{}' })
  const plan = await home.browse('/plan', { token: await home.tokenFor('recipes:write', { folders: ['mains'] }) })
  await button(plan, 'Shop for this plan').click()
  const list = await plan.context().newPage()
  await list.goto('/shopping')
  await holdLongTimeouts(list)
  await expect.poll(() => rows(list)).toEqual(['butter 50 g', 'red lentils 200 g'])

  await plan.context().setOffline(true)
  await button(plan, 'More servings').click()
  await box(list, 'butter 75 g').check()
  await plan.context().setOffline(false)
  await button(list, 'More for red lentils').click()
  await list.getByRole('menuitem', { name: 'We have this' }).click()
  await list.getByText('In the pantry: 1 item').waitFor()
  await button(list, 'Undo').click()
  await expect.poll(() => rows(list)).toEqual(['✓ butter 75 g', 'red lentils 300 g'])
  await expect.poll(() => home.text('mains/.shopping-checked')).toBe('+ butter\n-- bought: 75%g\n')
})

browserTest(
  'the list follows the servings, the last release’s list is carried over, and a reader’s is private',
  async () => {
    const home = await household(files)
    const [dal, risotto] = [home.ids['mains/dal.cook'], home.ids['mains/risotto.cook']]
    const page = await home.browse(`/r/${dal}`)
    await button(page, 'Shop').click()
    await expectToast(page, 'Added to the shopping list')
    await button(page, 'More servings').click()
    const stored = async () => {
      const { aisles } = await home.api('GET', '/api/shopping')
      return aisles.flatMap(({ items }) =>
        items.map(({ name, amount, checked }) => `${checked ? '✓ ' : ''}${name} ${amount}`),
      )
    }
    await expect.poll(stored).toContain('red lentils 300 g')

    await page.evaluate((id) => {
      localStorage.setItem('stockpot:basket', JSON.stringify([{ id, servings: 4 }]))
      localStorage.setItem('stockpot:bought', JSON.stringify(['rice: 400 g']))
    }, risotto)
    await page.goto('/')
    await expect.poll(stored).toContain('✓ rice 400 g')

    const before = await stored()
    const reader = await home.browse(`/r/${risotto}`, { token: await home.tokenFor('recipes:read', { name: 'Guest' }) })
    await button(reader, 'Shop').click()
    await reader.goto('/shopping')
    await box(reader, 'butter 25 g').check()
    await reader.reload()
    await expect.poll(() => rows(reader)).toEqual(['rice 200 g', '✓ butter 25 g'])
    await button(reader, 'Keep only the 1 item left').click()
    await reader.getByText('0 of 1 bought').waitFor()
    await reader.reload()
    await expect.poll(() => rows(reader)).toEqual(['rice 200 g'])
    expect(await stored()).toEqual(before)
  },
)
