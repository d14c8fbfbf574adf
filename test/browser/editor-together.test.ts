import { join } from 'node:path'
import { expect } from 'vitest'
import { temporaryFolder } from '../support/server.ts'
import { editorOn, kitchen } from './editor-support.ts'
import { browserTest, copiesStored, expectAccessible, expectToast, PHONE } from './support/browser.ts'

browserTest('two people type in one document, see each other, and undo only their own', async () => {
  const { open, stored } = await kitchen({ 'plan.md': 'Monday:\nTuesday:' })
  const [ana, ben] = [await open('Ana'), await open('Ben')]
  await ana.press('Control+Home', 'End')
  await ben.press('Control+End')
  await Promise.all([ana.type(' red lentil dal'), ben.type(' tomato soup')])
  const both = 'Monday: red lentil dal\nTuesday: tomato soup'
  for (const [cook, other] of [
    [ana, 'Ben'],
    [ben, 'Ana'],
  ]) {
    await expect.poll(cook.text).toBe(both)
    await cook.page.locator('.editor-caret', { hasText: other }).waitFor()
    await cook.page.getByRole('list', { name: 'Also here' }).getByText(other).waitFor()
    await cook.says('Saved')
  }
  expect(await stored()).toBe(both)
  await expectAccessible(ana.page)

  const undo = ana.page.getByRole('button', { name: 'Undo' })
  while (await undo.isEnabled()) await ana.press('Control+z')
  await expect.poll(ben.text).toBe('Monday:\nTuesday: tomato soup')
  await ben.page.close()
  await ana.page.getByRole('list', { name: 'Also here' }).waitFor({ state: 'detached' })
})

browserTest(
  'the editor has its own styles under the content security policy, and leaves the page its head',
  async () => {
    const { content, page } = await (await kitchen({ 'plan.md': 'Monday:' })).open('Ana')
    expect(await content.evaluate((text) => getComputedStyle(text.closest('.cm-editor')).display)).toBe('flex')
    expect(await page.evaluate(() => [document.head.tagName, document.querySelector('style')])).toEqual(['HEAD', null])
  },
)

browserTest('it says "Saved" only once the server has confirmed the edit', async () => {
  const { open, stored } = await kitchen({ 'plan.md': '' })
  const ana = await open('Ana')
  let held: (() => void)[] | undefined = []
  await ana.page.routeWebSocket(/\/ws\//, (browser) => {
    const server = browser.connectToServer()
    server.onMessage((message) =>
      held && message[0] === 102 ? held.push(() => browser.send(message)) : browser.send(message),
    )
  })
  await ana.page.reload()
  await ana.says('Saved')
  await ana.type('Dal')
  await expect.poll(stored).toBe('Dal')
  await ana.says('Saving…')
  const confirmations = held
  held = undefined
  for (const confirm of confirmations) confirm()
  await ana.says('Saved')
})

browserTest('an offline edit outlasts a reload, and merges even if its document is no longer open', async () => {
  const { server, open, stored } = await kitchen({ 'plan.md': 'Monday:\nTuesday:', 'other.md': 'Other' })
  const other = await server.idOf('other.md')
  const ana = await open('Ana', { serviceWorker: true })
  await ana.says('Saved')
  await ana.page.waitForFunction(() => navigator.serviceWorker.controller)
  await server.stop()
  await ana.says('Offline')
  await ana.press('Control+Home', 'End')
  await ana.type(' dal')
  await ana.says('Kept on this device')
  await copiesStored(ana.page)
  await ana.page.reload()
  await ana.says('Kept on this device')
  await expect.poll(ana.text).toBe('Monday: dal\nTuesday:')
  await ana.page.goto(`/d/${other}`)
  await ana.page.getByText('This device has no copy of this document yet.').waitFor()

  await ana.page.context().setOffline(true)
  await server.restart()
  const ben = await open('Ben')
  await ben.press('Control+End')
  await ben.type(' soup')
  await ben.says('Saved')
  await ana.page.context().setOffline(false)
  await expect.poll(ben.text).toBe('Monday: dal\nTuesday: soup')
  expect(await stored()).toBe('Monday: dal\nTuesday: soup')
  await expect.poll(ana.text).toBe('Other')
})

async function typeOffline(cook, text) {
  await cook.says('Saved')
  await cook.page.context().setOffline(true)
  await cook.says('Offline')
  await cook.press('Control+End')
  await cook.type(text)
  await cook.says('Kept on this device')
  await copiesStored(cook.page)
}

async function offered({ page }) {
  await page.getByRole('button', { name: 'Get the text' }).click()
  return page.getByRole('textbox', { name: 'Your text' }).inputValue()
}

browserTest('edits to a document that was deleted meanwhile are offered until they are discarded', async () => {
  const { server, open } = await kitchen({ 'plan.md': 'Monday:' })
  const ana = await open('Ana', { viewport: PHONE })
  await typeOffline(ana, ' dal')
  await server.api('DELETE', `/api/documents/${await server.idOf('plan.md')}`)
  await ana.page.context().setOffline(false)
  expect(await offered(ana)).toBe('Monday: dal')
  await ana.page.reload()
  expect(await offered(ana)).toBe('Monday: dal')
  await expectAccessible(ana.page)
  await ana.page.getByRole('button', { name: 'Discard…' }).click()
  await ana.page.getByRole('button', { name: 'Discard', exact: true }).click()
  await ana.page.getByRole('button', { name: 'Get the text' }).waitFor({ state: 'detached' })
})

browserTest('edits from before a store was restored are offered, and never sent to it', async () => {
  const { server, open, stored } = await kitchen({ 'plan.md': 'Monday:' })
  const ana = await open('Ana')
  await typeOffline(ana, ' dal')
  const [backup, data] = [join(temporaryFolder(), 'backup'), temporaryFolder()]
  expect(await server.run(['backup', backup])).toMatchObject({ code: 0 })
  const local = { env: { STOCKPOT_URL: '', STOCKPOT_TOKEN: '' } }
  expect(await server.run(['restore', backup, '--data', data, '--keep-credentials'], local)).toMatchObject({ code: 0 })
  await server.restart({ args: ['--data', data] })
  await ana.page.context().setOffline(false)
  expect(await offered(ana)).toBe('Monday: dal')
  await ana.says('Saved')
  await ana.page.keyboard.press('Escape')
  await expect.poll(ana.text).toBe('Monday:')
  expect(await stored()).toBe('Monday:')
})

browserTest('a reader cannot write, and a writer who becomes one is offered what was refused', async () => {
  const { server, open, stored, suggest } = await kitchen({ 'plan.md': 'Monday: dal' })
  await suggest('dal', 'soup')
  const rae = await open('Rae', { scope: 'recipes:read' })
  await rae.type('x')
  await rae.press('Enter', 'Backspace', 'Alt+ArrowDown', 'Control+Enter')
  await expectToast(rae.page, 'Your role can read this, but not change it.')
  await rae.card.getByText('Sous-chef').waitFor()
  expect(await rae.page.getByRole('button', { name: /^(Accept|Reject|Suggest)$/ }).count()).toBe(0)
  await expect.poll(rae.text).toBe('Monday: dalsoup')
  await expectAccessible(rae.page)

  const ana = await open('Ana')
  await typeOffline(ana, '!')
  const { people } = await server.api('GET', '/api/people')
  await server.api('PATCH', `/api/people/${people.find(({ name }) => name === 'Ana').id}`, { scopes: ['recipes:read'] })
  await ana.page.context().setOffline(false)
  expect(await offered(ana)).toBe('Monday: dal!')
  await ana.page.getByRole('button', { name: 'Discard…' }).click()
  await ana.page.getByRole('button', { name: 'Discard', exact: true }).click()
  await expect.poll(ana.text).toBe('Monday: dalsoup')
  expect(await stored()).toBe('Monday: {--dal--}{++soup++}')
})

browserTest('links complete, open and lead back, and a mistake in a recipe is underlined', async () => {
  const { open, stored } = await kitchen({
    'notes/plan.md': '',
    'mains/Red Dal.cook': 'Fry {--a--}{++the++} @onion{1}',
  })
  const ana = await open('Ana')
  await ana.type('Cook [[dal')
  await ana.page.getByRole('option', { name: /Red Dal/ }).click()
  await expect.poll(stored).toBe('Cook [[Red Dal]]')
  await ana.page.getByRole('region', { name: 'Preview' }).getByRole('link', { name: 'Red Dal' }).waitFor()
  await ana.content.getByText('Red Dal').click({ modifiers: ['Control'] })
  await ana.page.getByRole('link', { name: 'Edit' }).click()
  await ana.page.getByRole('navigation', { name: 'Backlinks' }).getByRole('link', { name: 'plan' }).waitFor()

  await ana.press('Control+End')
  await ana.type(' with @salt{1/0%g}')
  await expect
    .poll(() =>
      ana.page
        .locator('.cm-lintRange-error')
        .allTextContents()
        .then((all) => all.join('')),
    )
    .toBe('@salt{1/0%g}')
  await ana.page.getByRole('button', { name: /^Line 1:/ }).waitFor()
  await expectAccessible(ana.page)
})

browserTest(
  'a link in a nested list is one, a link in indented code is not, and Enter goes on with the list',
  async () => {
    const text = '- a\n\n      [[Soup]] {++code++}\n- b\n    - [[Dal]]'
    const { open, stored } = await kitchen({ 'plan.md': text, 'Dal.md': '', 'Soup.md': '' })
    const ana = await open('Ana')
    await expect.poll(() => ana.content.locator('.editor-link').allTextContents()).toEqual(['Dal'])
    await expect.poll(ana.text).toBe(text.replace('[[Dal]]', 'Dal'))
    await ana.press('Control+End', 'Enter')
    await expect.poll(stored).toBe(`${text}\n    - `)
  },
)

browserTest('names, colours, notes and text from others stay text', async () => {
  const hostile = '<img src=x onerror=alert(1)>'
  const path = `${hostile}.md`
  const text = `${hostile} [go](javascript:alert(1)) salt {>>${hostile}<<}`
  const { server, open, suggest } = await kitchen({ [path]: text }, { agent: hostile })
  await suggest('salt', hostile, hostile)
  const ana = await open('Ana')
  const { provider } = await server.open(`~${await server.idOf(path)}`)
  const user = { name: `<b>${hostile}`, color: 'red; position: fixed; background: url(/leak)' }
  provider.awareness.setLocalState({ user: { name: { a: 1 } }, cursor: { anchor: 7, head: { item: 'x' } } })
  await ana.page.getByRole('list', { name: 'Also here' }).getByText('Someone').waitFor()
  provider.awareness.setLocalState({ user, cursor: { anchor: { tname: 'contents' }, head: { tname: 'contents' } } })
  await ana.page.locator('.editor-caret').getByText(user.name, { exact: true }).waitFor()
  await expect.poll(() => ana.card.getByText(hostile, { exact: true }).count()).toBe(3)
  const injected = 'main :is(img[src=x], b, a[href^=javascript], [style*=leak])'
  expect(await ana.page.locator(injected).count()).toBe(0)

  await ana.card.getByRole('button', { name: 'Accept' }).click()
  await expectToast(ana.page, 'Accepted in')
  await ana.page.getByRole('link', { name: 'History' }).click()
  await ana.page.getByRole('heading', { name: `Ana accepted a suggestion by ${hostile} (agent)` }).waitFor()
  await ana.page.locator('main ins').waitFor()
  expect(await ana.page.locator(injected).count()).toBe(0)
})

browserTest('edits land in their place beside what other clients put in a text', async () => {
  const { server } = await kitchen({ 'plan.md': 'ab' })
  const { contents } = await server.open('plan.md')
  contents.insert(1, '\r\n')
  contents.insertEmbed(0, { picture: 'dal.png' })
  await expect.poll(() => server.text('plan.md')).toMatch('\n')
  const ana = editorOn(await server.browse(`/d/${server.ids['plan.md']}`))
  await ana.page.getByRole('button', { name: 'Remove it and keep the text' }).click()
  await ana.press('Control+End')
  await ana.type('c')
  await expect.poll(() => contents.toDelta()).toEqual([{ insert: 'a\r\nbc' }])
})
