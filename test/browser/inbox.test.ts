import { expect } from 'vitest'
import { kitchen } from './editor-support.ts'
import { browserTest, expectAccessible, expectToast, holdLongTimeouts } from './support/browser.ts'
import { DAL, household } from './support/household.ts'
import { secondClick } from './support/second-click.ts'

browserTest('a suggestion arrives live with its effect, and a reason goes back to the agent', async () => {
  const home = await household({ 'dal.cook': DAL })
  const agent = await home.agent('Sous')
  const page = await home.browse('/inbox')
  await page.getByText('Nothing to review').waitFor()
  await agent.suggest('dal.cook', '@butter{50%g}', '@butter{30%g}', 'Lighter.')

  const card = page.getByRole('article', { name: 'Suggestion by Sous' })
  await card.getByText('butter 50 g → 30 g').waitFor()
  expect([await card.locator('del').innerText(), await card.locator('ins').innerText()]).toEqual(['50', '30'])
  await card.getByRole('button', { name: 'Give a reason' }).click()
  await card.getByLabel('Reason').fill('We like it rich.')
  await expectAccessible(page)
  const sent = page.waitForRequest(/\/reject$/)
  await card.getByRole('button', { name: 'Reject' }).click()
  expect((await sent).postDataJSON().seen).toEqual({ old: '@butter{50%g}', new: '@butter{30%g}' })
  await page.getByText('Nothing to review').waitFor()
  expect(await home.text('dal.cook')).toBe(DAL)
  expect(await agent.call('suggestions', { status: 'rejected' })).toContain('We like it rich.')
})

browserTest('a change set is decided as one, and "all" never covers what arrives after the click', async () => {
  const home = await household({ 'a.md': 'one two', 'b.md': 'three four', 'c.md': 'five six' })
  const agent = await home.agent('Sous')
  for (const file_path of ['a.md', 'b.md']) await agent.call('read', { file_path })
  const changes = [
    { file_path: 'a.md', old_string: 'one', new_string: '1' },
    { file_path: 'b.md', old_string: 'three', new_string: '3' },
  ]
  await agent.call('propose', { title: 'Use digits', note: 'Shorter.', changes })
  await agent.suggest('a.md', 'two', 'deux')
  await agent.suggest('b.md', 'four', 'quatre')
  const texts = () => Promise.all(['a.md', 'b.md', 'c.md'].map((path) => home.text(path)))

  const reader = await home.browse('/inbox', { token: await home.tokenFor('recipes:read') })
  await reader.getByRole('heading', { name: 'Use digits' }).waitFor()
  expect(await reader.getByRole('button', { name: /Accept|Reject/ }).count()).toBe(0)

  const page = await home.browse('/inbox')
  await page.getByText('Shorter.').first().waitFor()
  await page.getByRole('button', { name: 'Accept the set' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Accept' }).click()
  await expect.poll(() => page.getByRole('article').count()).toBe(2)

  await page.getByRole('button', { name: 'Reject all' }).click()
  await agent.suggest('c.md', 'six', '6')
  await expect.poll(() => page.locator('article').count()).toBe(3)
  await page.getByRole('dialog').getByRole('button', { name: 'Reject' }).click()
  await expect.poll(texts).toEqual(['1 two', '3 four', 'five {--six--}{++6++}'])
})

const notes = (count, text) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`n${n}.md`, text(n)]))

async function propose(agent, title, changes) {
  const existing = changes.filter((change) => !change.isNew)
  if (existing.length > 0) await agent.call('read', { file_paths: [...new Set(existing.map((one) => one.file_path))] })
  await agent.call('propose', { title, changes: changes.map(({ isNew, ...change }) => change) })
}

browserTest('one property renamed in 32 notes is one card, which opens, and is decided and undone as one', async () => {
  const files = notes(32, (n) => `---\nstate: step ${n}\n---\nNote ${n}.`)
  const home = await household(files)
  const renames = Object.keys(files).map((file_path, n) => ({
    file_path,
    old_string: `state: step ${n}`,
    new_string: `status: step ${n}`,
  }))
  await propose(await home.agent('Sous'), 'Rename state', [
    ...renames,
    { file_path: 'n0.md', old_string: 'Note 0.', new_string: 'First.' },
  ])
  const page = await home.browse('/inbox')
  await page.getByText('The same change in 32 documents').waitFor()
  expect(await page.getByRole('article').count()).toBe(2)

  await page.getByText('Show each').click()
  const members = page.getByRole('article', { name: '32 suggestions by Sous' }).getByRole('article')
  await expectAccessible(page)
  await members.nth(1).getByRole('button', { name: 'Reject' }).click()
  await page.getByRole('button', { name: 'Accept 31' }).click()
  await expectToast(page, 'Accepted 31 suggestions.')
  expect((await home.suggestions()).map(({ old }) => old)).toEqual(['Note 0.'])
  expect([await home.text('n1.md'), await home.text('n2.md')]).toEqual([
    files['n1.md'],
    '---\nstatus: step 2\n---\nNote 2.',
  ])

  await page.keyboard.press('Control+z')
  await page.keyboard.press('Control+z')
  await page.getByText('The same change in 32 documents').waitFor()
  expect(await home.text('n2.md', 'base')).toBe(files['n2.md'])
})

browserTest('a thousand suggestions make a short page, and a decision reloads only its own document', async () => {
  const lines = (n) => Array.from({ length: 50 }, (_, line) => `Line {~~old${n}x${line}~>new${n}x${line}~~} here.`)
  const home = await household(notes(20, (n) => lines(n).join('\n')))
  const page = await home.browse('/inbox')
  await page.getByRole('link', { name: 'To review 1,000' }).waitFor()
  await page.getByRole('button', { name: 'Accept', exact: true }).first().waitFor()
  expect(await page.getByRole('article').count()).toBeLessThanOrEqual(90)

  const reloaded = page.waitForRequest(/\/api\/suggestions\?/)
  await page.getByRole('button', { name: 'Accept', exact: true }).first().click()
  expect((await reloaded).url()).toContain('document_id=')
  await page.getByRole('link', { name: 'To review 999' }).waitFor()
  await page.getByRole('button', { name: 'Reject all' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Reject' }).click()
  await page.getByText('Nothing to review').waitFor()
})

browserTest(
  'a recipe’s change, a new recipe, a moved passage, a rename and a deletion each read as what they are',
  async () => {
    const menu =
      '# Menu\n\n## Wine\nA dry white, well chilled.\n\n## Soup\nLeek.\nWith cream.\nAnd chives.\n\n## Main\nDal.\n'
    const moved =
      '# Menu\n\n## Soup\nLeek.\nWith cream.\nAnd chives.\n\n## Main\nDal.\n\n## Wine\nA dry white, well chilled.\n'
    const home = await household({ 'dal.cook': DAL, 'menu.md': menu, 'old.md': 'Stale.' })
    const agent = await home.agent('Sous')
    await propose(agent, 'Tidy up', [
      { file_path: 'dal.cook', old_string: '{50%g}', new_string: '{30%g}' },
      { file_path: 'rice.cook', content: '---\ntitle: Plain rice\n---\nSteam @basmati{300%g}.', isNew: true },
      { file_path: 'menu.md', content: moved },
      { file_path: 'dal.cook', move_to: 'tarka dal.cook' },
      { file_path: 'old.md', delete: true },
    ])
    const page = await home.browse('/inbox')
    const card = (text) => page.getByRole('article').filter({ hasText: text }).first()
    await card('Brown 5030 g butter for 2 minutes').getByRole('button', { name: 'Cooklang' }).click()
    await card('Brown @butter{5030%g}').waitFor()
    await card('New recipe').getByRole('heading', { name: 'Plain rice' }).waitFor()
    await card('New recipe').getByText('Steam 300 g basmati.').waitFor()
    await card('Rename the file').getByText('tarka dal.cook').waitFor()
    await card('Move the file to the trash').waitFor()
    await expectAccessible(page)
    expect(
      await card('Moves a passage')
        .getByRole('button', { name: /^Accept/ })
        .count(),
    ).toBe(1)
    await card('Moves a passage').getByRole('button', { name: 'Accept' }).click()
    await expect.poll(() => home.text('menu.md')).toBe(moved)

    await page.getByRole('button', { name: 'Accept the set' }).click()
    await page.getByRole('dialog').getByRole('button', { name: 'Accept' }).click()
    await page.getByText('Nothing to review').waitFor()
    const paths = async () => (await home.api('GET', '/api/documents')).documents.map(({ path }) => path).sort()
    expect(await paths()).toEqual(['menu.md', 'rice.cook', 'tarka dal.cook'])

    await page.getByRole('link', { name: 'Decided' }).click()
    await card('Rename the file').getByText('Accepted by').waitFor()
    await expectAccessible(page)
    await page.getByRole('button', { name: 'Take back the set' }).click()
    await expect.poll(paths).toEqual(['dal.cook', 'menu.md', 'old.md'])
    expect([await home.text('dal.cook'), await home.text('menu.md')]).toEqual([DAL, menu])
    await card('Rename the file').getByText('Taken back by').waitFor()
  },
)

browserTest('the second click of a double click decides nothing, on whatever has come under the pointer', async () => {
  const home = await household({ 'a.md': 'one two three' })
  const agent = await home.agent('Sous')
  for (const word of ['one', 'two', 'three']) await agent.suggest('a.md', word, word.toUpperCase())
  const page = await home.browse('/inbox')
  await holdLongTimeouts(page)
  const button = (name) => page.getByRole('button', { name, exact: true }).first()
  await button('Accept').click()
  await expect.poll(() => page.getByRole('article').count()).toBe(2)
  for (const name of ['Accept', 'Reject', 'Accept these', 'Undo']) await secondClick(button(name))
  await button('Reject').click()
  await expect.poll(() => home.text('a.md')).toBe('ONE two {--three--}{++THREE++}')

  await button('Undo').click()
  await expect.poll(() => home.text('a.md')).toBe('ONE {--two--}{++TWO++} {--three--}{++THREE++}')
})

browserTest('Enter and Ctrl Enter after a reason reject, and in no other box do they decide', async () => {
  const { server, open, suggest, stored } = await kitchen({ 'a.md': 'one two three' })
  for (const word of ['one', 'two', 'three']) await suggest(word, word.toUpperCase())
  const ana = await open('Ana')
  const { page, card } = ana
  await ana.says('Saved')
  await ana.press('Alt+ArrowDown', 'Control+f')
  await page.keyboard.press('Control+Enter')
  await card.getByRole('button', { name: 'Reply' }).click()
  await page.keyboard.type('Why?')
  await page.keyboard.press('Control+Enter')
  await card.getByRole('log').getByText('Why?').waitFor()
  expect(await server.suggestions()).toHaveLength(3)

  const reject = async (area, reason, ...keys) => {
    await area.getByRole('button', { name: 'Give a reason' }).first().click()
    await page.keyboard.type(reason)
    for (const key of keys) await page.keyboard.press(key)
    await expect.poll(async () => (await server.suggestions('rejected')).map((one) => one.reason)).toContain(reason)
  }
  await reject(card, 'Too loud', 'Control+Enter')
  await card.getByText('of 2').waitFor()
  await reject(card, 'Still loud', 'Tab', 'Control+Enter')
  await page.goto('/inbox')
  await reject(page, 'No', 'Enter')
  expect(await stored()).toBe('one two three')
})

browserTest('a step moved and an amount changed make one card, and Decided shows another’s take-back', async () => {
  const [simmer, brown] = ['Simmer @lentils{200%g} gently.\n\n', 'Brown @butter{50%g} in a pan.\n\n']
  const chop = 'Chop the @dill{1%bunch} finely.\n\n'
  const home = await household({ 'dal.cook': `${simmer}${brown}${chop}Serve.\n` })
  const content = `${chop}${simmer}${brown.replace('50', '30')}Serve.\n`
  await propose(await home.agent('Sous'), 'Prep first', [{ file_path: 'dal.cook', content }])
  const [{ change_set }] = await home.suggestions()
  const page = await home.browse('/inbox')
  const card = page.getByRole('article')
  await card.getByText('Moves a passage').waitFor()
  expect(await card.getByRole('listitem').allTextContents()).toEqual(['butter 50 g → 30 g'])
  await card.getByRole('button', { name: 'Accept together' }).click()
  await page.getByText('Nothing to review').waitFor()
  await page.getByRole('link', { name: 'Decided' }).click()
  await card.getByText('Accepted by').waitFor()
  await home.api('POST', `/api/change-sets/${change_set}/revert`)
  await card.getByText('Taken back by').waitFor()
})
