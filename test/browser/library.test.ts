import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { temporaryFolder } from '../support/server.ts'
import { browserTest, expectAccessible, expectToast, holdLongTimeouts } from './support/browser.ts'
import { DAL, household } from './support/household.ts'

browserTest(
  'a recipe is created, renamed, moved, trashed and restored, and a second browser sees each step',
  async () => {
    const home = await household({ 'notes/plan.md': 'Friday: [[creme-brulee]]' })
    const watcher = await home.browse('/files?folder=desserts')
    const watched = () => watcher.getByRole('main').getByRole('listitem').locator('strong').allInnerTexts()
    const page = await home.browse('/files')
    await page.getByRole('main').getByRole('button', { name: 'New' }).click()
    await page.getByRole('menuitem', { name: 'Recipe' }).click()
    await page.getByLabel('Title').fill('Crème: Brûlée')
    await page.getByRole('button', { name: 'desserts' }).click()
    await expectAccessible(page)
    await page.getByRole('button', { name: 'Create' }).click()
    await page.waitForURL(/\/d\/\d+$/)
    await expect.poll(watched).toEqual(['creme-brulee'])

    await page.goto(page.url().replace('/d/', '/r/'))
    await page.getByRole('heading', { name: 'Crème: Brûlée' }).waitFor()
    const choose = async (name) => {
      await page.getByRole('button', { name: 'More', exact: true }).click()
      await page.getByRole('menuitem', { name }).click()
    }
    // From here on the page hears of the recipe from the feed alone, as it does first on a slow line.
    await holdLongTimeouts(page)
    await page.route(/\/api\/recipes\/\d+/, () => {})
    await choose('Rename…')
    await page.getByLabel('Name', { exact: true }).fill('custard')
    await page.keyboard.press('Enter')
    await expect.poll(watched).toEqual(['custard'])
    expect(await home.text('notes/plan.md')).toBe('Friday: [[custard]]')

    await page.getByRole('treeitem', { name: 'custard' }).waitFor()
    await choose('Move…')
    await page.getByLabel('Folder').fill('desserts/french')
    await page.keyboard.press('Enter')
    await expect.poll(watched).toEqual(['french'])
    expect(await home.idOf('desserts/french/custard.cook')).toBeDefined()
    await choose('Move to trash')
    await expect.poll(watched).toEqual([])

    await home.api('POST', '/api/documents', { path: 'desserts/french/custard.cook', text: 'Open a @tin.' })
    await page.getByRole('link', { name: 'Trash' }).click()
    await page.getByRole('button', { name: /^Restore desserts/ }).click()
    await page.getByRole('dialog', { name: 'That name is taken' }).getByRole('button', { name: 'Restore' }).click()
    await page.getByText('The trash is empty').waitFor()
    expect(await home.text('desserts/french/custard (restored).cook')).toContain('title: custard')
  },
)

browserTest('the search box, the categories, the switcher and the tree each find a recipe by keyboard', async () => {
  const home = await household({
    'mains/dal.cook': DAL,
    'soups/Pho.cook': 'Char @ginger.',
    'pantry.md': 'Out of lentils.',
  })
  const page = await home.browse('/')
  const cards = () => page.getByRole('list', { name: 'Recipes' }).getByRole('heading').allInnerTexts()
  await page.getByRole('button', { name: 'Soups' }).press('Enter')
  await expect.poll(cards).toEqual(['Pho'])
  await page.getByRole('button', { name: 'All', exact: true }).press('Enter')
  await page.getByRole('searchbox').pressSequentially('lent')
  await page
    .getByRole('link', { name: /Out of lentils/ })
    .locator('mark')
    .waitFor()
  await expect.poll(cards).not.toContain('Pho')
  await expectAccessible(page)

  await page.keyboard.press('Control+k')
  await page.getByRole('combobox').pressSequentially('ginger')
  await page.getByRole('option', { name: /Char/ }).waitFor()
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await page.getByRole('heading', { name: 'Pho', level: 1 }).waitFor()

  await page.getByRole('treeitem', { name: 'Pho', selected: true }).waitFor()
  for (const key of ['Home', 'ArrowRight', 'ArrowDown', 'Enter']) await page.getByRole('tree').press(key)
  await page.getByRole('heading', { name: 'Dal', level: 1 }).waitFor()
})

browserTest('a dropped folder comes in whole, without hidden or ignored files, and overwrites nothing', async () => {
  const home = await household({ 'box/dal.cook': DAL })
  const folder = join(temporaryFolder(), 'box')
  mkdirSync(join(folder, 'cards'), { recursive: true })
  // More than the hundred entries that a browser lists at a time.
  for (let card = 1; card <= 120; card++) writeFileSync(join(folder, `cards/card ${card}.md`), `Card ${card}`)
  writeFileSync(join(folder, 'dal.cook'), 'Another @dal.')
  writeFileSync(join(folder, 'torn.md'), 'Half a not\0')
  writeFileSync(join(folder, '.DS_Store'), 'x')
  writeFileSync(join(folder, '.stockpotignore'), 'taxes (2024).md\n')
  writeFileSync(join(folder, 'cards/.gitignore'), '/diary.md\n')
  for (const name of ['Taxes (2024).md', 'cards/diary.md']) writeFileSync(join(folder, name), 'Mine')

  const page = await home.browse('/', { viewport: { width: 1280, height: 600 } })
  await page.getByRole('heading', { name: 'Dal' }).waitFor()
  const devtools = await page.context().newCDPSession(page)
  const drag = { x: 700, y: 60, data: { items: [], files: [folder], dragOperationsMask: 1 } }
  await expect
    .poll(async () => {
      for (const type of ['dragEnter', 'dragOver']) await devtools.send('Input.dispatchDragEvent', { type, ...drag })
      return page.getByText('Drop to add to the library').count()
    })
    .toBe(1)
  await devtools.send('Input.dispatchDragEvent', { type: 'drop', ...drag })
  await page.getByText('Added 121 files.').waitFor()
  await page.getByText('Left out 2 files').waitFor()
  await page
    .getByRole('dialog')
    .getByText(/box\/torn\.md: .*line 1 holds a NUL byte/)
    .waitFor()
  await page.getByRole('dialog').getByText('box/dal.cook').waitFor()
  await expectAccessible(page)
  expect(await home.text('box/dal.cook')).toBe(DAL)
  await page.getByRole('button', { name: 'Done' }).click()

  await page.getByRole('treeitem', { name: 'box' }).click()
  await page.getByRole('main').getByText('120 files').waitFor()
  await page.getByRole('treeitem', { name: 'cards' }).click()
  await page.getByRole('tree').press('End')
  await page.getByRole('treeitem', { name: 'card 120' }).waitFor()
  expect(await page.getByRole('treeitem').count()).toBeLessThan(60)

  await page
    .getByRole('main')
    .getByRole('link', { name: /^card 50 / })
    .click()
  await page.waitForURL(/\/d\/\d+$/)
  await page.goBack()
  await expect.poll(() => page.getByRole('main').evaluate((main) => main.scrollTop)).toBeGreaterThan(1000)
})

browserTest('a replaced picture shows at once, and follows its folder through a rename and the trash', async () => {
  const sample = (path) => readFileSync(new URL(`../../samples/${path}.png`, import.meta.url))
  const loaf = sample('baking/Overnight Loaf')
  const home = await household({ 'mains/dal.cook': DAL, 'mains/dal.png': sample('mains/Red Lentil Dal') })
  const page = await home.browse(`/r/${home.ids['mains/dal.cook']}`)
  const picture = page.getByRole('main').locator('img')
  await page.getByRole('treeitem', { name: 'dal' }).waitFor()
  const before = await picture.getAttribute('src')
  const choose = async (menu, item) => {
    await page.getByRole('button', { name: menu, exact: true }).click()
    await page.getByRole('menuitem', { name: item }).click()
  }
  const chooser = page.waitForEvent('filechooser')
  await choose('More', 'Change the picture…')
  await (await chooser).setFiles({ name: 'IMG_1.PNG', mimeType: 'image/png', buffer: loaf })
  await expectToast(page, 'Picture changed.')
  await expect.poll(() => picture.getAttribute('src')).not.toBe(before)

  await page.getByRole('treeitem', { name: 'mains' }).click()
  await choose('Actions for this folder', 'Rename…')
  await page.getByLabel('Name', { exact: true }).fill('suppers')
  await page.keyboard.press('Enter')
  await page.getByRole('treeitem', { name: 'suppers' }).waitFor()
  await page.getByRole('heading', { name: 'suppers' }).waitFor()
  await holdLongTimeouts(page)
  await choose('Actions for this folder', 'Move to trash…')
  await page.getByRole('dialog').getByRole('button', { name: 'Move to trash' }).click()
  await page.getByText('Nothing here').waitFor()
  await page.getByRole('button', { name: 'Undo' }).last().click()
  await page.getByText('2 files').waitFor()
  expect(loaf.equals(Buffer.from(await (await home.fetch('/api/files/suppers/dal.png')).arrayBuffer()))).toBe(true)
})
