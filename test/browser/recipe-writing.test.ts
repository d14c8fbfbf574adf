import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { DOT } from '../../packages/server/test/support/doors.ts'
import { editorOn, kitchen } from './editor-support.ts'
import {
  browserTest,
  DESKTOP,
  expectAccessible,
  expectToast,
  holdLongTimeouts,
  PHONE,
  visit,
} from './support/browser.ts'
import { DAL, household } from './support/household.ts'

const PHOTO = readFileSync(new URL('../../samples/mains/Red Lentil Dal.png', import.meta.url))

function paste(page, bytes, name = 'photo.png') {
  return page.evaluate(
    ([bytes, name]) => {
      const clipboardData = new DataTransfer()
      clipboardData.items.add(
        new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name, { type: 'image/png' }),
      )
      document.activeElement.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
      )
    },
    [bytes.toString('base64'), name],
  )
}

async function markLast({ page, press }, words, button) {
  await press(...Array.from(words, () => 'Shift+ArrowLeft'))
  await page.getByRole('button', { name: button, exact: true }).click()
}

browserTest('a recipe is written with no Cooklang, given a picture, and shared', async () => {
  const home = await household({ 'dal.cook': DAL })
  const page = await home.browse('/')
  await page.getByRole('main').getByRole('button', { name: 'New' }).click()
  await page.getByRole('menuitem', { name: 'Recipe' }).click()
  await page.getByLabel('Title').fill('Rice')
  await page.keyboard.press('Enter')
  const editor = editorOn(page)
  await page.locator('.cm-focused').waitFor()
  await page.keyboard.type('Boil 200 g rice')
  await markLast(editor, '200 g rice', 'Ingredient')
  await page.keyboard.type(' for 10 minutes')
  await page.getByRole('button', { name: 'Timer', exact: true }).click()
  await expect.poll(() => page.locator('.recipe-chip').count()).toBe(2)
  await page.keyboard.type(' in a pot')
  for (const text of ['in a #pot{}', 'in a pot']) {
    await page.getByRole('button', { name: 'Cookware' }).click()
    await expect.poll(editor.text).toContain(text)
  }
  await page.keyboard.type('.')
  await page.getByLabel('Tags').fill('quick, side')
  await page.getByLabel('Servings').fill('2')
  await expect
    .poll(() => home.text('rice.cook'))
    .toBe('---\ntitle: Rice\nservings: 2\ntags: [quick, side]\n---\n\nBoil @rice{200%g} for ~{10%minutes} in a pot.')
  expect(await page.locator('.recipe-chip').count()).toBe(2)
  await paste(page, Buffer.from('text'), 'notes.png')
  await expectToast(page, '“notes.png” is not a picture')
  await paste(page, PHOTO)
  await page.locator('.recipe-picture-field img').waitFor()
  await expectAccessible(page)

  await page.getByRole('link', { name: 'Recipe', exact: true }).click()
  await holdLongTimeouts(page)
  const image = async () => (await home.api('GET', `/api/recipes/${await home.idOf('rice.cook')}`)).image
  await page.locator('.recipe-image').waitFor()
  await paste(page, DOT)
  await expectToast(page, 'Picture changed')
  expect(await image()).toBe('/api/files/rice.gif')
  await page.getByRole('button', { name: 'Undo' }).click()
  await expect.poll(image).toBe('/api/files/rice.png')

  await page.getByRole('button', { name: 'More', exact: true }).click()
  await page.getByRole('menuitem', { name: 'Share…' }).click()
  await page.getByRole('button', { name: 'Make a link' }).click()
  const url = await page.locator('.copyable pre').innerText()
  await expectAccessible(page)
  const guest = await visit(url, { viewport: PHONE })
  await guest.getByRole('listitem').getByText('200 g rice').waitFor()
  await expectAccessible(guest)
  await page.goto('/settings/shares')
  await page.getByRole('button', { name: 'Revoke the link to Rice' }).click()
  await page.getByRole('button', { name: 'Revoke', exact: true }).click()
  await page.getByText('Nothing is shared').waitFor()
  await guest.reload()
  await guest.getByRole('heading', { name: 'This link no longer works' }).waitFor()
})

browserTest('for someone who suggests, buttons, fields and a picture are all suggestions', async () => {
  const text = `${DAL}\nAdd salt`
  const { server, open, stored } = await kitchen({ 'dal.cook': text })
  const editor = await open('Guest', { scope: 'recipes:suggest', viewport: PHONE })
  const { page } = editor
  await editor.press('Control+End')
  await markLast(editor, 'salt', 'Ingredient')
  await page.keyboard.type(' and 2 limes')
  await page.getByRole('button', { name: 'Ingredient', exact: true }).click()
  await page.getByRole('button', { name: 'Title, servings, tags and picture', expanded: false }).click()
  await page.getByRole('textbox', { name: 'Title' }).fill('Tarka')
  await expect.poll(stored).toContain('Tarka')
  await page.getByRole('textbox', { name: 'Title' }).fill('Tarka dal')
  await page.getByRole('textbox', { name: 'Title' }).press('Enter')
  await paste(page, PHOTO)
  await expect.poll(stored).toContain('picture-')
  await page.locator('.recipe-picture-field.suggested img').waitFor()
  await expectAccessible(page)
  const recipe = () => server.api('GET', `/api/recipes/${server.ids['dal.cook']}`)
  expect(await recipe()).toMatchObject({ content: text, image: null })
  const { suggestions } = await server.api('GET', '/api/suggestions')
  for (const { id } of suggestions) await server.api('POST', `/api/suggestions/${id}/accept`)
  expect(await recipe()).toMatchObject({ title: 'Tarka dal', image: expect.stringContaining('picture-') })
  expect((await recipe()).content).toContain('Add @salt{} and @limes{2}')
})

browserTest('a cook stays on the step while the recipe changes, and a double tap does not finish', async () => {
  const text =
    'Chop the onions.\n\nFry the onions for ~{5%minutes}, then simmer for ~{20%minutes}. Stir now and then, so that nothing catches on the bottom of the pan.\n\nServe.'
  const { server, open } = await kitchen({ 'dal.cook': text })
  const page = await server.browse(`/r/${server.ids['dal.cook']}?cooking`, { viewport: { width: 844, height: 390 } })
  const cooking = page.getByRole('dialog')
  await cooking.getByRole('button', { name: 'Next' }).click()
  for (const time of ['5 minutes', '20 minutes'])
    await cooking.getByRole('button', { name: `Start timer: ${time}` }).click()
  await cooking.getByRole('button', { name: 'Stop Simmer' }).waitFor()
  await expectAccessible(page)
  expect(await page.locator('.cooking-step').evaluate((step) => step.scrollHeight - step.clientHeight)).toBe(0)

  const editor = await open('Ada', { viewport: DESKTOP })
  await editor.press('Control+Home')
  await editor.page.keyboard.insertText('Toast @peanuts{1/0%tbsp}.\n\n')
  await page.locator('.faulty').waitFor({ state: 'attached' })
  await cooking.getByText('Step 2 of 3').waitFor()
  await editor.press('Control+End', ...Array(9).fill('ArrowLeft'))
  await editor.type(' or burns')
  await editor.press('Control+Home', ...Array(17).fill('ArrowRight'), 'Delete', '2')
  await cooking.getByText('Step 3 of 4').waitFor()
  await cooking.getByText('pan or burns').waitFor()
  expect(await cooking.locator('.step-timer.started').count()).toBe(2)

  await cooking.getByRole('button', { name: 'Next' }).dblclick()
  await cooking.getByRole('button', { name: 'Finish' }).click()
  await page.setViewportSize(PHONE)
  await page.getByRole('button', { name: 'Undo' }).click()
  await cooking.getByText('Step 4 of 4').waitFor()

  await page.addInitScript(() => Object.defineProperty(AudioContext.prototype, 'state', { get: () => 'suspended' }))
  await page.reload()
  await cooking.getByRole('button', { name: 'Tap so that timers can ring' }).waitFor()

  await server.api('DELETE', `/api/documents/${server.ids['dal.cook']}`)
  await page.getByText('This recipe is not here').waitFor({ state: 'attached' })
  await cooking.getByText('Step 4 of 4').waitFor()
})

test('a deletion that an agent suggested takes the picture along, and taking it back returns it', async () => {
  const home = await household({ 'dal.cook': DAL, 'dal.gif': DOT })
  const { call } = await home.agent('Sous-chef')
  await call('read', { file_path: 'dal.cook' })
  await call('propose', { title: 'Tidy', changes: [{ file_path: 'dal.cook', delete: true }] })
  const [{ id }] = await home.suggestions()
  await home.api('POST', `/api/suggestions/${id}/accept`)
  expect((await home.fetch('/api/files/dal.gif')).status).toBe(404)
  await home.api('POST', `/api/suggestions/${id}/revert`)
  expect((await home.api('GET', `/api/recipes/${home.ids['dal.cook']}`)).image).toBe('/api/files/dal.gif')
})
