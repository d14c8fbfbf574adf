import { expect } from 'vitest'
import { DAL } from '../../packages/chat/test/support/chat.ts'
import { FOREVER, gate, messagesServer, refuse, use } from '../../packages/chat/test/support/messages-server.ts'
import { bearer, caller } from '../../packages/server/test/support/site.ts'
import { startServer } from '../support/server.ts'
import { browserTest, DESKTOP, expectAccessible, PHONE, visit } from './support/browser.ts'

const SOUP = '---\ntitle: Soup\n---\nBoil @water{1%l}.\n'
const show = (recipe_id) => [use('display_recipe', { recipe_id })]

async function chat(viewport = DESKTOP) {
  const model = await messagesServer()
  const server = await startServer({ files: { 'mains/dal.cook': DAL, 'soups/soup.cook': SOUP }, env: model.env })
  const page = await visit(`${server.url}/chat`, { token: server.token, viewport })
  const button = (name) => page.getByRole('button', { name, exact: true })
  const panel = page.getByRole('complementary', { name: 'Recipe' })
  return {
    model,
    server,
    page,
    panel,
    button,
    dal: await server.idOf('mains/dal.cook'),
    soup: await server.idOf('soups/soup.cook'),
    title: (name) => panel.getByRole('heading', { name, exact: true }),
    say: async (message, ...replies) => {
      model.replies(...replies)
      await page.getByLabel('Message').fill(message)
      await button('Send').click()
    },
  }
}

/** Holds back the answers for one recipe. */
async function delay(page, id) {
  const held = gate()
  await page.route(`**/api/recipes/${id}`, (route) => held.then(() => route.continue()).catch(() => {}))
  return held.open
}

browserTest('the panel is hidden, opens with a skeleton, takes 40%, and stays with its timer', async () => {
  const { page, panel, say, title, dal, server } = await chat()
  await page.getByText('What shall we cook?').waitFor()
  expect(await panel.count()).toBe(0)
  await expectAccessible(page)

  const release = await delay(page, dal)
  await say('Show the dal', show(dal), ['Here **it** is.'])
  await panel.getByRole('status', { name: 'Loading the recipe' }).waitFor()
  release()
  await title('Dal').waitFor()
  const [left, right] = [await page.getByRole('region', { name: 'Chat' }).boundingBox(), await panel.boundingBox()]
  expect(left.width / (left.width + right.width)).toBeCloseTo(0.6)
  expect(right.x).toBeCloseTo(left.x + left.width)

  await panel.getByRole('button', { name: /^Start timer/ }).click()
  await say('Thanks', ['You are welcome.'])
  await page.getByText('You are welcome.').waitFor()
  const timer = page.getByRole('region', { name: 'Timers' }).getByRole('timer')
  const shown = await timer.textContent()
  await expect.poll(() => timer.textContent()).not.toBe(shown)
  await expectAccessible(page)

  const cook = await server.open('mains/dal.cook')
  cook.doc.getText('contents').insert(DAL.length, '\nServe with @rice.\n')
  await panel.getByText('Serve with').waitFor()
  await page.reload()
  await title('Dal').waitFor()
  expect(await page.getByRole('log').locator('strong').textContent()).toBe('it')
})

browserTest('the newest recipe wins over a slower one, and a missing one leaves the chat going', async () => {
  const { page, panel, say, title, dal, soup } = await chat()
  const release = await delay(page, dal)
  const asked = page.waitForRequest(`**/api/recipes/${dal}`)
  await say('Both', show(dal), [asked, ...show(soup)], ['Both shown.'])
  await title('Soup').waitFor()
  release()
  await say('And?', ['Nothing more.'])
  await page.getByText('Nothing more.').waitFor()
  expect([await title('Soup').count(), await title('Dal').count()]).toEqual([1, 0])

  await say('Another', show(999), ['Shown.'])
  await panel.getByText('Recipe not found').waitFor()
  await say('Go on', ['Going on.'])
  await page.getByText('Going on.').waitFor()
  await page.getByRole('log').getByRole('button', { name: 'Dal' }).click()
  await title('Dal').waitFor()
})

browserTest('on a phone the panel slides over the chat, closes and reopens', async () => {
  const { page, panel, say, title, button, dal } = await chat(PHONE)
  await say('Show the dal', show(dal), ['Here it is.'])
  await title('Dal').waitFor()
  await expect.poll(() => panel.boundingBox()).toMatchObject({ x: 0, width: PHONE.width })
  await expectAccessible(page)
  await button('Close the recipe').click()
  await panel.waitFor({ state: 'detached' })
  await page.getByText('Here it is.').waitFor()
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await title('Dal').waitFor()
})

browserTest('suggestions are decided from their cards, which come back after a reload', async () => {
  const { page, panel, say, button, server, dal } = await chat()
  const file_path = 'mains/dal.cook'
  const edit = use('edit', { file_path, old_string: '30%g', new_string: '15%g', note: 'Lighter.' })
  await say('Less butter', [use('read', { file_path }), ...show(dal)], [edit], ['Suggested.'])
  await page.getByText('Suggested.', { exact: true }).waitFor()
  await button('Accept').waitFor()
  await expectAccessible(page)
  await button('Accept').click()
  await panel.getByText('15 g').first().waitFor()
  expect(await server.text(file_path)).toBe(DAL.replace('30', '15'))

  const changes = ['a', 'b'].map((name) => ({ file_path: `${name}.md`, content: `Note ${name}` }))
  await say('Two notes', [use('propose', { title: 'Two new notes', changes })], ['Proposed.'])
  await button('Reject the set').click()
  await page.getByRole('dialog').getByRole('button', { name: 'Reject' }).click()
  const outcomes = () => page.locator('.outcome strong').allTextContents()
  await expect.poll(outcomes).toEqual(['Accepted', 'Rejected', 'Rejected'])
  await page.reload()
  await expect.poll(outcomes).toEqual(['Accepted', 'Rejected', 'Rejected'])
})

browserTest('stop cancels the model, a failure can be asked again, and output stays text', async () => {
  const { page, say, button, model } = await chat()
  const hostile = '<img src=x onerror=alert(1)> [link](javascript:alert(1)) ![p](http://127.0.0.1:1/p.png)'
  await say('<b>Hello</b>', [hostile, FOREVER])
  await page.getByText('onerror').waitFor()
  expect(await page.getByRole('log').locator('img, b, a[href^="javascript"]').count()).toBe(0)
  await button('Stop').click()
  await page.getByText('Stopped before the end.').waitFor()
  await expect.poll(() => model.requests[0].cancelled).toBe(true)

  await say('Again', ['Let me look.', use('recipe_list')], refuse(529), [], ['It works.'])
  await page.getByRole('alert').getByText('overloaded').waitFor()
  await button('Ask again').click()
  await page.getByRole('alert').getByText('no answer').waitFor()
  await button('Ask again').click()
  await page.getByText('It works.').waitFor()
})

browserTest('the switch allows writes, and conversations can be left, reopened and deleted', async () => {
  const { page, say, button, server } = await chat()
  await page.getByRole('switch', { name: 'Write directly' }).check()
  await say('Delete the soup', [use('recipe_delete', { slug: 'soup' })], ['Gone.'])
  await page.getByText('Gone.').waitFor()
  await page.getByText('Moved a recipe to the trash').waitFor()
  expect(await server.idOf('soups/soup.cook')).toBeUndefined()

  const writes = page.getByRole('switch', { name: 'Write directly' })
  expect(await writes.isChecked()).toBe(true)
  await button('New conversation').click()
  await expect.poll(() => writes.isChecked()).toBe(false)
  const resume = page.getByText('Go on with “Delete the soup”')
  await resume.waitFor()
  await button('Your conversations').click()
  await page.getByRole('dialog').getByRole('link', { name: 'Delete the soup' }).click()
  await page.getByText('Gone.').waitFor()
  await button('Your conversations').click()
  await button('Delete “Delete the soup”').click()
  await expectAccessible(page)
  await button('Delete for good').click()
  await page.getByText('None yet').waitFor()
  await resume.waitFor({ state: 'detached' })
})

browserTest(
  'an answer goes on when the page is left or closed, and another tab follows it and stops the next',
  async () => {
    const { page, say, model } = await chat()
    const [left, closed] = [gate(), gate()]
    await say('Tell me', ['First,', left, ' second,', closed, ' third.'])
    await page.getByText('First,').waitFor()
    const conversation = page.url()
    await page.getByRole('link', { name: 'Shopping' }).click()
    left.open()
    await page.goBack()
    await page.getByText('First, second,').waitFor()
    const other = await page.context().newPage()
    await page.close()
    await other.goto(conversation)
    await other.getByText('First, second,').waitFor()
    closed.open()
    await other.getByText('First, second, third.').waitFor()

    const third = await other.context().newPage()
    await third.goto(conversation)
    model.replies(['Endless', FOREVER])
    await third.getByLabel('Message').fill('More')
    await third.getByRole('button', { name: 'Send' }).click()
    await third.getByText('Endless').waitFor()
    await other.locator('html').dispatchEvent('visibilitychange')
    await other.getByRole('button', { name: 'Stop' }).click()
    for (const tab of [other, third]) await tab.getByText('Stopped before the end.').waitFor()
  },
)

browserTest('on a phone Back closes the panel and not the answer, and a draft survives the full page', async () => {
  const { page, panel, say, title, button, dal } = await chat(PHONE)
  const finish = gate()
  await say('Show the dal', show(dal), ['Here', finish, ' it is.'])
  await title('Dal').waitFor()
  await page.goBack()
  await panel.waitFor({ state: 'detached' })
  finish.open()
  await page.getByText('Here it is.').waitFor()

  await page.getByLabel('Message').fill('Could I use')
  await button('Show recipe').click()
  await panel.getByRole('link', { name: 'Full page' }).click()
  await page.getByRole('heading', { level: 1, name: 'Dal' }).waitFor()
  await page.goBack()
  await title('Dal').waitFor()
  await button('Close the recipe').click()
  await panel.waitFor({ state: 'detached' })
  expect(await page.getByLabel('Message').inputValue()).toBe('Could I use')
})

browserTest('a slow model is said to be slow', async () => {
  const { page, say } = await chat()
  await page.clock.install()
  const finish = gate()
  await say('Hello', [finish, 'At last.'])
  await page.getByText('Thinking').waitFor()
  const slow = page.getByText('The model is slow')
  await expect.poll(() => page.clock.fastForward(10_000).then(() => slow.count())).toBe(1)
  finish.open()
  await page.getByText('At last.').waitFor()
  expect(await slow.count()).toBe(0)
})

browserTest('cards follow their suggestions through the trash, and whoever asked can withdraw them', async () => {
  const { server, model, dal } = await chat()
  const owner = caller(server.url, bearer(server.token))
  const { token } = (await owner.post('/api/tokens', { name: 'Ada', scopes: ['recipes:suggest'] })).json
  const page = await visit(`${server.url}/chat`, { token })
  const file_path = 'mains/dal.cook'
  const changes = [{ file_path, old_string: '200%g', new_string: '250%g' }]
  const edit = use('edit', { file_path, old_string: '30%g', new_string: '15%g' })
  model.replies(
    [use('read', { file_path })],
    [edit, use('propose', { title: 'More lentils', changes })],
    ['Suggested.'],
  )
  await page.getByLabel('Message').fill('Change it')
  await page.getByRole('button', { name: 'Send' }).click()
  const withdraw = page.getByRole('button', { name: 'Withdraw' })
  await expect.poll(() => withdraw.count()).toBe(2)
  await owner.delete(`/api/documents/${dal}`)
  await expect.poll(() => withdraw.count()).toBe(0)
  await page.reload()
  await expect.poll(() => page.getByText('no longer here').count()).toBe(2)
  await owner.post(`/api/trash/${dal}/restore`)
  await expect.poll(() => withdraw.count()).toBe(2)

  const stranger = (await owner.post('/api/tokens', { name: 'Ada', scopes: ['recipes:suggest'] })).json
  const [{ id }] = await server.suggestions()
  expect((await caller(server.url, bearer(stranger.token)).post(`/api/suggestions/${id}/withdraw`)).status).toBe(403)
  for (const left of [1, 0]) {
    await withdraw.first().click()
    await expect.poll(() => withdraw.count()).toBe(left)
  }
  expect(await server.text(file_path)).toBe(DAL)
})

browserTest('with no key the chat says how to set one', async () => {
  const server = await startServer()
  const page = await visit(`${server.url}/chat`, { token: server.token })
  await page.getByText('ANTHROPIC_API_KEY').waitFor()
  await expectAccessible(page)
})
