import { expect } from 'vitest'
import { kitchen } from './editor-support.ts'
import { browserTest, expectAccessible, expectToast, PHONE } from './support/browser.ts'

/** Starts noting every frame in which the page shows a delimiter, and gives the way to ask for them. */
async function watchForBraces({ page }) {
  await page.evaluate(() => {
    window.braces = []
    const look = () => {
      window.braces.push(...(document.body.textContent.match(/\{(--|\+\+)|(--|\+\+)\}/g) ?? []))
      requestAnimationFrame(look)
    }
    look()
  })
  return () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => done(window.braces))))
}

browserTest('an agent’s edit appears for both, and one accepts it while the other types beside it', async () => {
  const { open, stored, suggest } = await kitchen({ 'cake.cook': 'Melt @butter{200%g} slowly.' })
  const [ana, ben] = [await open('Ana'), await open('Ben', { viewport: PHONE })]
  for (const cook of [ana, ben]) await cook.says('Saved')
  const braces = await watchForBraces(ana)
  // An agent shows for half a minute only, so both pages are watched from before it acts.
  const agentShown = [ana, ben].map(({ page }) =>
    page.getByRole('list', { name: 'Also here' }).getByTitle('Sous-chef, an agent').waitFor(),
  )
  await Promise.all([...agentShown, suggest('Melt @butter{200%g}', 'Melt @butter{150%g}', 'A lighter crumb.')])
  for (const { page, content, card } of [ana, ben]) {
    await card.getByText('A lighter crumb.').waitFor()
    await card.getByText('butter 200 g → 150 g').waitFor()
    await expect.poll(() => content.locator('del').textContent()).toBe('Melt @butter{200%g}')
    await expect.poll(() => content.locator('.editor-word').allTextContents()).toEqual(['200', '150'])
    await expectAccessible(page)
  }

  await ben.press('Control+End', ...Array(' slowly.'.length).fill('ArrowLeft'))
  await ben.type(' in a')
  await Promise.all([ben.type(' small heavy pan'), ana.card.getByRole('button', { name: 'Accept' }).click()])
  await ben.type(',')
  const merged = 'Melt @butter{150%g} in a small heavy pan, slowly.'
  for (const text of [ana.text, ben.text, stored]) await expect.poll(text).toBe(merged)
  await ben.page.getByRole('tab', { name: 'Preview' }).click()
  await ben.page.getByRole('region', { name: 'Preview' }).getByText('small heavy pan').waitFor()
  await expectAccessible(ben.page)
  expect(await braces()).toEqual([])
})

browserTest('a suggestion inside code shows no braces, and is decided with what the socket alone brought', async () => {
  const { open, suggest } = await kitchen({ 'oven.md': 'Set `fan 180`.' })
  const ana = await open('Ana')
  await ana.says('Saved')
  const braces = await watchForBraces(ana)
  await ana.page.route(/\/records|\/api\/suggestions\?/, (route) => route.abort())
  await suggest('180', '160', 'It browns too fast.')
  await ana.content.locator('ins').waitFor()
  await ana.card.getByText('It browns too fast.').waitFor()
  await ana.card.getByRole('button', { name: 'Reject' }).click()
  await ana.page.getByRole('switch', { name: 'Source' }).click()
  await expect.poll(ana.text).toBe('Set `fan 180`.')
  expect(await braces()).toEqual([])
})

browserTest('keys cannot break a mark, and decide on the text as the person has changed it', async () => {
  const { server, open, stored, suggest } = await kitchen({ 'dal.md': 'Add miso now. Serve hot.' })
  await suggest('miso', 'soy')
  await suggest('hot', 'warm')
  const ana = await open('Ana')
  await ana.says('Saved')
  await ana.card.getByText('of 2').waitFor()
  await ana.page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  const right = (count, key = 'ArrowRight') => Array(count).fill(key)
  await ana.press('Control+Home', ...right(4 + 1 + 2), ...right(2 + 1 + 1, 'Shift+ArrowRight'), 'Control+x')
  await expect.poll(stored).toMatch('Add {--mi--}{++oy++} now.')
  expect(await ana.page.evaluate(() => navigator.clipboard.readText())).toBe('sos')
  await ana.press('Control+v', 'Backspace', 'Delete')
  await expect.poll(stored).toMatch('Add {--miso--}{++y++} now.')
  await ana.card.getByText('Someone has typed inside this suggestion.').waitFor()

  await ana.press(...right(2))
  await ana.type('uzu')
  await ana.press('Control+Enter')
  await expect.poll(stored).toBe('Add yuzu now. Serve {--hot--}{++warm++}.')
  // The server has the decision before the page has moved on to the next card.
  await expectToast(ana.page, 'Accepted in')
  await ana.card.getByText('Suggestion 1 of 1').waitFor()
  await ana.card.getByRole('button', { name: 'Give a reason' }).click()
  await ana.card.getByRole('textbox', { name: 'Reason' }).fill('We like it hot.')
  await ana.says('Saved')
  await ana.page.keyboard.press('Control+Shift+Enter')
  await expect.poll(stored).toBe('Add yuzu now. Serve hot.')
  expect(await server.suggestions('rejected')).toMatchObject([{ reason: 'We like it hot.', decided_by: 'Ana' }])
})

browserTest('every kind of mark shows without its delimiters, and a damaged one says what it is', async () => {
  const text = 'Add salt. {++a++} {--b--} {~~c~>d~~} {==e==} {>>Too hot?<<}'
  const { server, open, stored, suggest } = await kitchen({ 'dal.md': text })
  await suggest('salt', 'soy')
  const ana = await open('Ana')
  await expect.poll(ana.text).toBe('Add saltsoy. a b cd e Too hot?')
  await ana.card.getByText('of 6').waitFor()
  await ana.press('Alt+ArrowUp')
  await ana.card.getByText('Suggestion 6 of 6').waitFor()
  await ana.card.getByRole('button', { name: 'Resolve' }).click()
  await ana.card.getByText('Suggestion 1 of 5').waitFor()

  const { doc } = await server.open('dal.md')
  doc.getText('contents').delete('Add '.length, 1)
  await ana.card.getByText('Its marks were damaged.').waitFor()
  await expect.poll(ana.text).toBe('Add Damaged suggestionsaltsoy. a b cd e ')
  await expectAccessible(ana.page)
  await ana.card.getByRole('button', { name: 'Reject' }).click()
  await expect.poll(stored).toBe('Add saltsoy. {++a++} {--b--} {~~c~>d~~} {==e==} ')
})
