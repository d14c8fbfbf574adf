import { expect } from 'vitest'
import { kitchen } from './editor-support.ts'
import { browserTest, copiesStored, expectAccessible, expectToast, PHONE } from './support/browser.ts'

const SUGGESTER = { scope: 'recipes:suggest' }
const switchOn = (page) => page.getByRole('switch', { name: 'Suggesting' })

browserTest('someone who may only suggest replaces, adds, pastes and deletes in place', async () => {
  const { server, open, stored } = await kitchen({ 'dal.md': 'salt\n- rice\npepper' })
  const sam = await open('Sam', SUGGESTER)
  await sam.says('Saved')
  expect(await switchOn(sam.page).isChecked()).toBe(true)
  await sam.press('Control+Home', 'Shift+End')
  await sam.type('soy')
  await sam.press('ArrowDown', 'End', 'Enter')
  await sam.type('dal')
  await sam.press('Control+End', 'Backspace', 'Backspace', 'Backspace')
  await sam.page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await sam.page.evaluate(() => navigator.clipboard.writeText('ita\r\nseeds'))
  await sam.press('Control+v')
  await expect.poll(stored).toBe('{--salt--}{++soy++}\n- rice{----}{++\n- dal++}\npep{--per--}{++ita\nseeds++}')
  expect((await server.api('GET', '/api/events')).events).toMatchObject(Array(3).fill({ type: 'suggestion' }))
  await sam.says('Saved')
  await expectAccessible(sam.page)

  await sam.card.getByText('Suggestion 3 of 3').waitFor()
  await sam.card.getByRole('button', { name: 'Withdraw' }).click()
  await expect.poll(stored).toMatch(/\npepper$/)
  const undo = sam.page.getByRole('button', { name: 'Undo', exact: true }).first()
  while (await undo.isEnabled()) await sam.press('Control+z')
  await expect.poll(stored).toBe('salt\n- rice\npepper')
  await expect.poll(sam.text).toBe('salt\n- rice\npepper')
})

browserTest('a writer switches to suggesting on a slow link, while someone types beside them', async () => {
  const { open, stored } = await kitchen({ 'dal.cook': 'Add @salt{1%tsp}' })
  const [ana, ben] = [await open('Ana'), await open('Ben')]
  const held = {}
  const released = new Promise((resolve) => Object.assign(held, { resolve }))
  await ana.page.route('**/api/suggestions/typed', async (route) => {
    const response = await route.fetch()
    await released
    await route.fulfill({ response })
  })
  await switchOn(ana.page).click()
  await ana.press('Control+End')
  await ana.type(' and @so')
  await expect.poll(stored).toContain('{++ ')
  await ben.press('Control+Home')
  await Promise.all([ana.type('y sauce{2%tbsp}'), ben.type('Stir. ')])
  await ana.says('Saving…')
  held.resolve()
  await expect.poll(stored).toBe('Stir. Add @salt{1%tsp}{----}{++ and @soy sauce{2%tbsp}++}')
  await ben.card.getByText('of 1').waitFor()

  await ana.press('Control+e', 'Control+Home')
  await ana.type('1. ')
  await expect.poll(stored).toMatch(/^1\. Stir/)
  await expect.poll(() => ben.content.locator('ins').textContent()).toBe(' and @soy sauce{2%tbsp}')
  await ben.card.getByRole('button', { name: 'Reject' }).click()
  for (const text of [stored, ana.text]) await expect.poll(text).toBe('1. Stir. Add @salt{1%tsp}')
})

browserTest('a writer’s switch stays as they left it', async () => {
  const { open, stored } = await kitchen({ 'dal.md': 'Add salt' })
  const ana = await open('Ana')
  for (const [key, expected] of [
    ['Control+End', 'Add salt{----}{++!++}'],
    ['Control+Home', '!Add salt{----}{++!++}'],
  ]) {
    await switchOn(ana.page).click()
    await ana.page.reload()
    await ana.says('Saved')
    await ana.press(key, '!')
    await expect.poll(stored).toBe(expected)
    await ana.says('Saved')
  }
})

// On Android, CodeMirror takes input through an EditContext and not from the page.
browserTest.each(['X11', 'Android 15'])(
  'on %s, a composition runs to its end, and then is a suggestion',
  async (system) => {
    const { open, stored } = await kitchen({ 'dal.md': 'Add salt' })
    const sam = await open('Sam', { ...SUGGESTER, viewport: PHONE })
    const keyboard = await sam.page.context().newCDPSession(sam.page)
    await keyboard.send('Emulation.setUserAgentOverride', {
      userAgent: `Mozilla/5.0 (Linux; ${system}) Chrome/156.0.0.0`,
    })
    await sam.page.reload()
    await sam.says('Saved')
    const compose = (text, more = {}) =>
      keyboard.send('Input.imeSetComposition', {
        text,
        selectionStart: text.length,
        selectionEnd: text.length,
        ...more,
      })
    await sam.press('Control+End')
    await compose('し')
    await compose('しお')
    await expect.poll(stored).toBe('Add salt{----}{++しお++}')
    await compose('塩')
    await keyboard.send('Input.insertText', { text: '塩' })
    await sam.content.locator('ins', { hasText: '塩' }).waitFor()
    await compose('す')
    await expect.poll(stored).toBe('Add salt{----}{++塩す++}')
    await compose('すこし')
    await keyboard.send('Input.insertText', { text: '少し' })
    await expect.poll(stored).toBe('Add salt{----}{++塩少し++}')

    // As a phone's keyboard takes up a word that is already there.
    await sam.press('Control+Home')
    await compose('Adds', { replacementStart: 0, replacementEnd: 3 })
    await keyboard.send('Input.insertText', { text: 'Adds' })
    await expect.poll(stored).toBe('Add{----}{++s++} salt{----}{++塩少し++}')
    await expect.poll(sam.text).toBe('Adds salt塩少し')
    await sam.press('Backspace')
    await expect.poll(stored).toBe('Add salt{----}{++塩少し++}')
    await sam.press('Backspace')
    await expect.poll(stored).toBe('Ad{--d--}{++++} salt{----}{++塩少し++}')
    await sam.page.setViewportSize({ width: 340, height: 700 })
    await expectAccessible(sam.page)
  },
)

browserTest('suggestions that are typed offline outlast a reload, and are made once the server is back', async () => {
  const { server, open, stored } = await kitchen({ 'dal.md': 'Add salt' })
  const sam = await open('Sam', { ...SUGGESTER, serviceWorker: true })
  await sam.says('Saved')
  await sam.page.waitForFunction(() => navigator.serviceWorker.controller)
  await server.stop()
  await sam.says('Offline')
  await sam.press('Control+End', 'Control+Backspace')
  await sam.type('so')
  await sam.says('Kept on this device')
  await copiesStored(sam.page)
  await sam.page.reload()
  await sam.content.locator('ins', { hasText: 'so' }).waitFor()
  await sam.press('Control+End')
  await sam.type('y')
  await server.restart()
  await expect.poll(stored).toBe('Add {--salt--}{++soy++}')
  await sam.says('Saved')
})

browserTest('a suggestion that cannot be made says so, and its text is offered once the document is left', async () => {
  const { open, stored } = await kitchen({ 'dal.md': 'Add salt' })
  const sam = await open('Sam', SUGGESTER)
  await sam.press('Control+End')
  await sam.page.keyboard.insertText(' {++soy')
  await sam.says('Suggestion not saved')
  await expectToast(sam.page, 'Your suggestion is not saved.')
  await sam.page.getByRole('link', { name: 'History' }).click()
  await sam.page.getByRole('button', { name: 'Get the text' }).click()
  expect(await sam.page.getByRole('textbox', { name: 'Your text' }).inputValue()).toBe('Add salt {++soy')
  expect(await stored()).toBe('Add salt')
})
