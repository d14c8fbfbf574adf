import { expect } from 'vitest'
import { gate, messagesServer, use } from '../../packages/chat/test/support/messages-server.ts'
import { twoNodes } from '../nodes/support/nodes.ts'
import { describeOnPostgres } from '../support/postgres.ts'
import { startServer } from '../support/server.ts'
import { editorOn, kitchen } from './editor-support.ts'
import { browserTest, expectAccessible, expectToast, PHONE, visit } from './support/browser.ts'
import { DAL, household } from './support/household.ts'
import { secondClick } from './support/second-click.ts'

const SOUP = 'Add @salt{2%tsp} to the pot.\n\nStir.'
const HOSTILE = '<img src=x onerror=alert(1)>'

const marginOf = (page) => page.getByRole('complementary', { name: 'Comments' })
const button = (area, name) => area.getByRole('button', { name, exact: true })
const box = (area, name) => area.getByRole('textbox', { name, exact: true })

/** Selects characters of the first line, by key. */
async function select({ press }, from, to) {
  await press('Control+Home', ...Array(from).fill('ArrowRight'), ...Array(to - from).fill('Shift+ArrowRight'))
}

async function send(area, action, text) {
  await box(area, action).fill(text)
  await button(area, action).click()
  await area.getByRole('log').getByText(text).waitFor()
}

/** `agent.suggests` and `agent.revises` each play the agent's turn, and resolve once it has been asked. */
async function talkItOver(server, name, agent) {
  const cook = editorOn(await visit(`${server.url}/d/${await server.idOf('soup.cook')}`, { token: server.token }))
  const { page, card } = cook
  const margin = marginOf(page)
  await cook.says('Saved')
  await select(cook, 4, 16)
  await button(page, 'Comment on the selection').click()
  await page.keyboard.type(`@${name.slice(0, 2)}`)
  await margin.getByRole('option', { name }).waitFor()
  await page.keyboard.press('Enter')
  await page.keyboard.type('less salt')
  await page.keyboard.press('Control+Enter')
  await agent.suggests(margin)
  await margin.getByText('I have halved it.').waitFor()
  await card.getByText('salt 2 tsp → 1 tsp').waitFor()

  await send(margin, 'Reply', 'Less still, please')
  await agent.revises(margin)
  await margin.getByText('Half a teaspoon, then.').waitFor()
  await card.getByText('salt 2 tsp → ½ tsp').waitFor()
  const revision = card.locator('.revision')
  expect([await revision.locator('del').innerText(), await revision.locator('ins').innerText()]).toEqual(['1', '0.5'])
  expect(await server.suggestions()).toHaveLength(1)
  await expectAccessible(page)

  await button(card, 'Accept').click()
  await expectToast(page, 'Accepted in')
  await expect
    .poll(() =>
      page
        .locator('.stockpot-commented')
        .allTextContents()
        .then((parts) => parts.join('')),
    )
    .toBe('@salt{0.5%tsp}')
  await cook.press('Control+End', 'ArrowLeft')
  await cook.type(' well')
  await expect.poll(() => server.text('soup.cook')).toBe('Add @salt{0.5%tsp} to the pot.\n\nStir well.')
  await page.getByRole('link', { name: /^Inbox/ }).click()
  await page.getByRole('link', { name: 'Decided' }).click()
  await button(page, 'Take back').click()
  await page.getByText('Taken back by').waitFor()
  expect(await server.text('soup.cook')).toBe('Add @salt{2%tsp} to the pot.\n\nStir well.')
}

const saltTo = (amount) => ({ file_path: 'soup.cook', old_string: '@salt{2%tsp}', new_string: `@salt{${amount}%tsp}` })

/** The person is on `front`, and the SDK's client on `back`. */
async function withOutsideAgent(front, back) {
  const client = await back.mcp(await front.tokenFor('recipes:suggest', { name: 'agent' }))
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text
  let cursor: string | undefined
  const next = async () => {
    const answer = JSON.parse(await call('wait', { cursor, timeout: 50 }))
    cursor = answer.cursor
    return answer.events
  }
  const answer = async (expected, amount, text) => {
    const [event] = await next()
    expect(event).toMatchObject({ ...expected, path: 'soup.cook' })
    await call('read', { file_path: event.path })
    await call('edit', saltTo(amount))
    await call('comment', { thread: event.thread_id, text })
  }
  await talkItOver(front, 'agent', {
    suggests: () =>
      answer({ type: 'mention', text: '@agent less salt', quote: '@salt{2%tsp}' }, 1, 'I have halved it.'),
    revises: () => answer({ type: 'reply', text: 'Less still, please' }, 0.5, 'Half a teaspoon, then.'),
  })
  expect((await next()).map(({ status }) => status)).toEqual(['accepted', 'reverted'])
}

browserTest('a person and an outside agent talk a change over, and the accept is taken back', async () => {
  const home = await household({ 'soup.cook': SOUP })
  await withOutsideAgent(home, home)
})

describeOnPostgres('across two nodes', () => {
  browserTest('they do the same', async () => {
    const { a, b } = await twoNodes({ 'soup.cook': SOUP })
    await withOutsideAgent(a, b)
  })
})

browserTest('the built-in assistant does the same', async () => {
  const model = await messagesServer()
  const server = await startServer({ files: { 'soup.cook': SOUP }, env: model.env })
  const turn = (amount, text) => {
    const held = gate()
    model.replies([held, use('read', { file_path: 'soup.cook' })], [use('edit', saltTo(amount))], [text])
    return async (margin) => {
      await margin.getByText('The assistant is answering').waitFor()
      held.open()
    }
  }
  await talkItOver(server, 'assistant', {
    suggests: turn(1, 'I have halved it.'),
    revises: turn(0.5, 'Half a teaspoon, then.'),
  })
})

browserTest('a thread stands beside its passage, follows it, and outlives it', async () => {
  const { server, open, stored } = await kitchen({ 'note.md': 'Buy the leeks today.\n\nThen rest.' })
  const [ana, ben] = [await open('Ana'), await open('Ben', { scope: 'recipes:read' })]
  const margin = marginOf(ana.page)
  await ana.says('Saved')
  await select(ana, 8, 13)
  await ana.press('Control+Alt+m')
  await box(margin, 'Comment').fill(HOSTILE)
  // Someone types above while the comment is being written.
  const other = await server.open('note.md')
  other.doc.getText('contents').insert(0, 'One\n\nTwo\n\nThree\n\n')
  await expect.poll(ana.text).toContain('Three')
  await button(margin, 'Comment').dblclick()
  await margin.getByRole('log').getByText(HOSTILE).waitFor()
  expect((await server.api('GET', '/api/threads')).threads).toMatchObject([
    { quote: 'leeks', comments: [{ author: 'Ana' }] },
  ])
  expect(await stored()).toBe('One\n\nTwo\n\nThree\n\nBuy the leeks today.\n\nThen rest.')

  const [passage, thread] = [ana.page.locator('.stockpot-commented'), margin.getByRole('group')]
  const apart = async () => Math.abs((await passage.boundingBox()).y - (await thread.boundingBox()).y)
  await expect.poll(apart).toBeLessThan(20)
  await ana.press('Control+Home', 'Enter', 'Enter')
  await expect.poll(apart).toBeLessThan(20)
  await expectAccessible(ana.page)

  await ben.page.locator('.stockpot-commented').click()
  await marginOf(ben.page).getByText(HOSTILE).waitFor()
  expect(await ben.page.getByRole('button', { name: /^(Reply|Resolve|Add a comment)$/ }).count()).toBe(0)

  await passage.dblclick()
  await ana.page.keyboard.press('Backspace')
  await margin.getByText('This passage has been deleted.').waitFor()
  await button(margin, 'Resolve').click()
  await secondClick(button(margin, 'Reopen'))
  await marginOf(ben.page).getByText('Resolved').waitFor()
  await ana.press('Control+End')
  await margin.waitFor({ state: 'detached' })

  await button(ana.page, 'More').click()
  await ana.page.getByRole('menuitem', { name: 'All comments' }).click()
  await ana.page.getByText('1 resolved thread').click()
  await button(ana.page.getByRole('dialog'), 'Reopen').click()
  await expect.poll(async () => (await server.api('GET', '/api/threads')).threads.length).toBe(1)
})

browserTest('on a phone, a draft survives a reload, a failure to send, and someone resolving its thread', async () => {
  const { server, open } = await kitchen({ 'note.md': 'Buy the leeks today.' })
  const ana = await open('Ana', { viewport: PHONE, scope: 'recipes:suggest' })
  const { page } = ana
  const sheet = marginOf(page)
  await select(ana, 8, 13)
  await button(page, 'Add a comment').click()
  await page.keyboard.type('How many?')
  await page.reload()
  await button(sheet, '1 comment').click()
  await sheet.getByText('leeks').waitFor()
  await page.route('**/api/threads', (route) => route.abort(), { times: 1 })
  await button(sheet, 'Comment').click()
  await sheet.getByText('cannot be reached').waitFor()
  await expectAccessible(page)
  await button(sheet, 'Comment').click()
  await sheet.getByRole('log').getByText('How many?').waitFor()

  const [{ id, quote }] = (await server.api('GET', '/api/threads')).threads
  expect(quote).toBe('leeks')
  await box(sheet, 'Reply').fill('Three, I think')
  await server.api('POST', `/api/threads/${id}/comments`, { text: 'Never mind.' })
  await server.api('POST', `/api/threads/${id}/resolve`)
  await sheet.getByText('Resolved').waitFor()
  await button(sheet, 'Reply').click()
  await sheet.getByRole('log').getByText('Three, I think').waitFor()
  await button(sheet, 'Resolve').waitFor()
})

browserTest('on a phone, a thread quotes a recipe as a cook reads it, and leaves its passage in sight', async () => {
  const { server, open } = await kitchen({ 'soup.cook': `${'Stir.\n\n'.repeat(30)}Add @salt{2%tsp} now.` })
  const document_id = server.ids['soup.cook']
  const { id } = await server.api('POST', '/api/threads', { document_id, quote: 'Add @salt{2%tsp}', text: 'Less?' })
  const { page, press } = await open('Ana', { viewport: PHONE })
  const [sheet, passage] = [marginOf(page), page.locator('.stockpot-commented').first()]
  const isAbove = async () => {
    const { y, height } = await passage.boundingBox()
    return y + height <= (await sheet.boundingBox()).y
  }
  await press('Control+End')
  await passage.click()
  await sheet.getByText('Add 2 tsp salt').waitFor()
  await expect.poll(isAbove).toBe(true)
  await server.api('POST', `/api/threads/${id}/comments`, { text: 'One\nteaspoon\nwill\ndo.' })
  await sheet.getByText('teaspoon').waitFor()
  await expect.poll(isAbove).toBe(true)
})

browserTest('people see their mentions, replies and outcomes, and a count until they have', async () => {
  const { server, open } = await kitchen({ 'dal.cook': DAL })
  const { page: sam } = await open('Sam', { scope: 'recipes:suggest' })
  // In the editor, Sam would read the reply on its card.
  await sam.goto('/')
  const document_id = server.ids['dal.cook']
  const origin = server.url
  await sam.request.post('/api/suggestions', {
    headers: { origin },
    data: { document_id, old: '{50%g}', new: '{90%g}' },
  })

  const page = await server.browse('/inbox')
  await button(page, 'Reply').click()
  await send(page, 'Reply', 'Is that not a lot?')
  await button(page, 'Give a reason').click()
  await page.keyboard.type('Too rich for Nan')
  await page.keyboard.press('Enter')
  await page.getByText('Nothing to review').waitFor()
  await page.goto(`/r/${document_id}`)
  await send(page.getByRole('region', { name: 'Comments' }), 'Comment', '@Sam needed 10 more minutes')
  await expectAccessible(page)

  await sam.getByRole('link', { name: 'Inbox 3' }).click()
  await sam.getByRole('article', { name: 'rejected your suggestion' }).getByText('Too rich for Nan').waitFor()
  await sam.getByRole('article', { name: 'replied' }).getByText('Is that not a lot?').waitFor()
  const mention = sam.getByRole('article', { name: 'mentioned you' })
  await send(mention, 'Reply', 'Noted.')
  await sam.getByRole('link', { name: 'Inbox', exact: true }).waitFor()
  await expectAccessible(sam)
  await mention.getByRole('link').click()
  await box(marginOf(sam), 'Reply').waitFor()

  await page.getByRole('log').getByText('Noted.').waitFor()
  await page.goto('/inbox?show=comments')
  await page.getByRole('log').getByText('Noted.').waitFor()
  await expectAccessible(page)
})

browserTest(
  'a reply that is read in the margin or on a recipe’s page leaves the count, and the others stay',
  async () => {
    const { server, open } = await kitchen({ 'note.md': 'Buy the leeks today.', 'dal.cook': DAL, 'far.md': 'Later.' })
    const { page } = await open('Sam')
    for (const [path, quote] of [['note.md', 'leeks'], ['dal.cook'], ['far.md']])
      await server.api('POST', '/api/threads', { document_id: server.ids[path], quote, text: '@Sam look' })
    const inbox = (unread) => page.getByRole('link', { name: `Inbox ${unread}` }).waitFor()
    await inbox(3)
    await page.locator('.stockpot-commented').click()
    await inbox(2)
    await page.goto(`/r/${server.ids['dal.cook']}`)
    await page.getByRole('log').scrollIntoViewIfNeeded()
    await inbox(1)
  },
)

browserTest('the writer is told when a mention wakes nobody', async () => {
  const home = await household({ 'shared/dal.cook': DAL })
  await home.agent('Sous')
  const { url } = await home.api('POST', '/api/people', {
    name: 'Guest',
    scopes: ['recipes:suggest'],
    folders: ['shared'],
  })
  const page = await home.browse(`/r/${home.ids['shared/dal.cook']}`, { token: new URL(url).hash.slice(1) })
  const comments = page.getByRole('region', { name: 'Comments' })
  await box(comments, 'Comment').pressSequentially('@so')
  await comments.getByRole('option', { name: 'Sous Will not be woken' }).click()
  await page.keyboard.type('hello')
  await button(comments, 'Comment').click()
  await comments.getByRole('status').getByText('Sous').waitFor()
})

browserTest(
  'a comment typed as CriticMarkup shows with its author and its passage, and is resolved as one',
  async () => {
    const home = await household({
      'note.md': 'Use the {==big pan==}{{authorId="u1" author="Ada">>It is broken<<}} now.',
    })
    const page = await home.browse(`/d/${home.ids['note.md']}`)
    await editorOn(page).content.getByText('Ada: It is broken').waitFor()
    await page.goto('/inbox')
    const card = page.getByRole('article', { name: 'Comment by Ada' })
    expect(await card.locator('mark').innerText()).toBe('big pan')
    expect(await page.getByRole('article').count()).toBe(1)
    await button(card, 'Resolve').click()
    await expect.poll(() => home.text('note.md')).toBe('Use the big pan now.')
  },
)

browserTest('Ctrl Z in the editor undoes typing and decisions, the latest first', async () => {
  const { open, suggest, stored } = await kitchen({ 'a.md': 'one two' })
  await suggest('one', 'ONE')
  const ana = await open('Ana')
  await ana.says('Saved')
  await ana.press('Control+End')
  await ana.type('!')
  await ana.press('Alt+ArrowDown', 'Control+Enter')
  await expectToast(ana.page, 'Accepted in')
  await ana.press('Control+End')
  await ana.type('?')
  for (const text of ['ONE two!?', 'ONE two!', '{--one--}{++ONE++} two!']) {
    await expect.poll(stored).toBe(text)
    await ana.press('Control+z')
  }
  await expect.poll(stored).toBe('{--one--}{++ONE++} two')
})
