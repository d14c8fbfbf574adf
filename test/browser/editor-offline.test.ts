import { expect } from 'vitest'
import { editorOn, kitchen } from './editor-support.ts'
import { browserTest, copiesStored, expectAccessible, expectToast, PHONE } from './support/browser.ts'

async function goOffline(cook) {
  await cook.says('Saved')
  await cook.page.context().setOffline(true)
  await cook.says('Offline')
}

async function setRole(server, name, scope) {
  const { people } = await server.api('GET', '/api/people')
  await server.api('PATCH', `/api/people/${people.find((person) => person.name === name).id}`, { scopes: [scope] })
}

browserTest('edits that met in one word are flagged to both people, and one of them chooses', async () => {
  const { open, stored } = await kitchen({ 'cake.md': 'Add 200' })
  const [ana, ben] = [await open('Ana', { viewport: PHONE }), await open('Ben')]
  await goOffline(ana)
  // She keeps two of the digits that he deletes, so only her browser still has her version whole.
  await ana.press('Control+End', 'ArrowLeft', 'ArrowLeft', 'Backspace', '3')
  await ben.press('Control+End', 'Control+Backspace')
  await ben.type('250')
  await expect.poll(stored).toBe('Add 250')
  await ana.page.context().setOffline(false)
  for (const { page } of [ana, ben]) await expectToast(page, 'Your edit met another')
  await ben.page.getByRole('button', { name: 'Keep “250”' }).waitFor()
  const sam = await open('Sam', { scope: 'recipes:suggest' })
  await sam.page.locator('.stockpot-commented').click()
  await sam.page.getByRole('textbox', { name: 'Reply' }).waitFor()
  expect(await sam.page.getByRole('button', { name: /^Keep/ }).count(), 'choosing is for writers').toBe(0)
  await expectAccessible(ben.page)
  await expectAccessible(ana.page)
  await ana.page.getByRole('button', { name: 'Keep “300”' }).dblclick()
  for (const text of [stored, ana.text, ben.text]) await expect.poll(text).toBe('Add 300')
  for (const { page } of [ana, ben]) {
    expect(await page.evaluate(() => fetch('/api/events/recent').then((answer) => answer.json()))).toMatchObject({
      events: [{ type: 'mention', text: expect.stringContaining('Ana had "300". Ben had "250".') }],
    })
  }
})

browserTest.each([
  ['the same document', 'recipes:write', undefined, 'Monday: dal'],
  ['another page', 'recipes:write', '/inbox', 'Monday: dal'],
  ['the same document, suggesting', 'recipes:suggest', undefined, 'Monday:{----}{++ dal++}'],
])(
  'what a tab typed offline before it was closed is sent by a tab that shows %s',
  async (_, scope, elsewhere, expected) => {
    const { open, stored } = await kitchen({ 'plan.md': 'Monday:' })
    const first = await open('Ana', { scope })
    const second = editorOn(await first.page.context().newPage())
    await second.page.goto(first.page.url())
    if (elsewhere) {
      await first.page.goto(elsewhere)
      await first.page.getByRole('heading', { level: 1 }).waitFor()
    }
    await goOffline(second)
    await second.press('Control+End')
    await second.type(' dal')
    await copiesStored(second.page)
    await second.page.close()
    await first.page.context().setOffline(false)
    await expect.poll(stored).toBe(expected)
    if (!elsewhere) await expect.poll(first.text).toBe('Monday: dal')
  },
)

browserTest('Enter in a list does nothing for a reader, now or once the role is raised', async () => {
  const { server, open, stored } = await kitchen({ 'plan.md': '- dal\n- ' })
  const rae = await open('Rae', { scope: 'recipes:read' })
  await rae.says('Up to date')
  await rae.press('Control+Home', 'End', 'Enter', 'Shift+Enter', 'Control+End', 'Enter', 'Backspace', 'Control+z')
  await expectToast(rae.page, 'Your role can read this')
  await setRole(server, 'Rae', 'recipes:write')
  await rae.says('Saved')
  await rae.type('rice')
  await expect.poll(stored).toBe('- dal\n- rice')
})

/** Leaves an edit of plan.md in the browser's storage, in the rows that the first release wrote, and opens the document. */
async function reopenWithOldEdit(server, { page }, edit, { unsent, meanwhile = undefined }) {
  await copiesStored(page)
  const here = page.url()
  await page.goto('/inbox')
  const { doc, contents, provider } = await server.open('plan.md')
  provider.disconnect()
  const updates = []
  doc.on('update', (update) => updates.push([...update]))
  edit(contents)
  await page.evaluate(
    async ([update, id, unsent]) => {
      const { store, principal } = await (await fetch('/api/session')).json()
      const name = [store.id, store.epoch, principal.id, id]
      const opening = indexedDB.open('documents')
      await new Promise((resolve) => opening.addEventListener('success', resolve))
      const rows = opening.result.transaction('rows', 'readwrite').objectStore('rows')
      rows.put(Uint8Array.from(update), ['update', name, '1-2', 0])
      if (unsent) rows.put({ name, path: 'plan.md' }, ['unsent', name, '1-2', 0])
      rows.put({ records: [], suggestions: [] }, ['pending', name])
      await new Promise((resolve) => rows.transaction.addEventListener('complete', resolve))
    },
    [updates[0], server.ids['plan.md'], unsent],
  )
  await page.goto('about:blank')
  await meanwhile?.()
  await page.goto(here)
}

browserTest('a writer’s unsent edit from the first release is sent', async () => {
  const { server, open, stored } = await kitchen({ 'plan.md': '- dal' })
  const ana = await open('Ana')
  await ana.says('Saved')
  await reopenWithOldEdit(server, ana, (contents) => contents.insert(5, '!'), { unsent: true })
  for (const text of [stored, ana.text]) await expect.poll(text).toBe('- dal!')
})

browserTest.each([
  ['locked out by a keystroke', (contents) => contents.insert(5, '\n- '), true],
  ['left with a deletion that the server dropped', (contents) => contents.delete(0, 2), false],
])('a reader whom the first release %s gets the document back', async (_, edit, unsent) => {
  const { server, open, stored } = await kitchen({ 'plan.md': '- dal' })
  const rae = await open('Rae', { scope: 'recipes:read' })
  await rae.says('Up to date')
  await reopenWithOldEdit(server, rae, edit, { unsent })
  await rae.says('Up to date')
  await expect.poll(rae.text).toBe('- dal')
  await setRole(server, 'Rae', 'recipes:write')
  await rae.page.reload()
  await rae.says('Saved')
  await rae.press('Control+End', '!')
  await expect.poll(stored).toBe('- dal!')
  await expect.poll(() => rae.page.getByRole('button', { name: 'Get the text' }).count()).toBe(Number(unsent))
})

browserTest(
  'nor is a reader’s keystroke from the first release sent if the role was raised while they were away',
  async () => {
    const { server, open, stored } = await kitchen({ 'plan.md': '- dal' })
    const rae = await open('Rae', { scope: 'recipes:read' })
    await rae.says('Up to date')
    const meanwhile = () => setRole(server, 'Rae', 'recipes:write')
    await reopenWithOldEdit(server, rae, (contents) => contents.insert(5, '\n- '), { unsent: true, meanwhile })
    await rae.page.getByRole('button', { name: 'Get the text' }).waitFor()
    await rae.says('Saved')
    await rae.press('Control+End', '!')
    await expect.poll(stored).toBe('- dal!')
  },
)
