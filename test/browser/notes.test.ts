import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { hasShared, sharedPath } from '../support/shared-data.ts'
import { editorOn, kitchen } from './editor-support.ts'
import { browserTest, expectAccessible, expectToast, PHONE } from './support/browser.ts'
import { household } from './support/household.ts'

const EVERYTHING = readFileSync(new URL('every-construct.md', import.meta.url), 'utf8')
const RICE = '# Rice\n## Washing\nRinse twice.\n\n![[Friday]]\n## Cooking\nTwo to one. ^ratio\n'
const DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="peru"/></svg>'
const RAW = /\[\[|\]\]|\]\(|%%|==|\*\*|\$|\[[!^ x]|```|^#+ |^---|^> | \^\w+$/m

const previewOf = (page) => page.getByRole('region', { name: 'Preview' }).locator('.markdown').first()
const fetched = (page) =>
  page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .map(({ name }) => name)
      .join(),
  )

browserTest("all of Obsidian's Markdown shows in the preview and in the history", async () => {
  const home = await household({
    'Friday.md': EVERYTHING,
    'Rice.md': RICE,
    'dot.svg': DOT,
    'Plain.md': 'Just *words*.',
  })
  const page = await home.browse(`/d/${home.ids['Plain.md']}`)
  await previewOf(page).getByText('words').waitFor()
  expect(await fetched(page)).not.toMatch(/maths|colors|diagram/)

  await page.goto(`/d/${home.ids['Friday.md']}`)
  const showsEverything = async (note) => {
    await note.getByRole('table', { name: 'Properties' }).getByRole('link', { name: 'Rice' }).waitFor()
    for (const selector of ['mark', 'msqrt', '.hljs-keyword', 'details.callout']) await note.locator(selector).waitFor()
    await expect
      .poll(() => note.locator('.embedded-note p, .embedded-note h2').allInnerTexts())
      .toEqual(['Washing', 'Rinse twice.', 'Two to one.'])
    const diagram = note.getByRole('img', { name: /^Diagram/ })
    await expect.poll(() => diagram.evaluate((image) => image.naturalWidth), { timeout: 60_000 }).toBeGreaterThan(100)
    expect(await note.getByRole('img', { name: 'dot.svg' }).getAttribute('width')).toBe('60')
    expect(await note.innerText()).not.toMatch(RAW)
    expect(await note.textContent()).not.toMatch(/only for|across/i)
  }
  await showsEverything(previewOf(page))
  const { content } = editorOn(page)
  for (const drawn of ['table.properties', 'details.callout', '.embedded-note h2'])
    await content.locator(drawn).waitFor()
  await expectAccessible(page)
  await previewOf(page).getByRole('checkbox', { name: 'Soak the lentils' }).click()
  await expect.poll(() => home.text('Friday.md')).toBe(EVERYTHING.replace('[ ]', '[x]'))

  await page.getByRole('link', { name: 'History' }).click()
  const version = page.getByRole('region', { name: 'Version' })
  await version.getByRole('button', { name: 'Preview' }).click()
  await showsEverything(version.locator('.markdown').first())
  await version.getByRole('link', { name: '#weeknight' }).click()
  await page.getByRole('heading', { name: 'Notes', level: 1 }).waitFor()
  await expect
    .poll(() => page.getByRole('list', { name: 'Found' }).locator('strong').allInnerTexts())
    .toEqual(['Friday'])
})

browserTest(
  'an embed shows nothing from outside the folders of its reader, and a broken renderer its source',
  async () => {
    const note = '![[gift]]\n\n$\\href{https://a.invalid}{x}$\n\n```mermaid\nno such diagram\n```'
    const home = await household({ 'mains/a.md': note, 'private/gift.md': 'A scarf.' })
    const { url } = await home.api('POST', '/api/people', { name: 'Sam', scopes: ['recipes:read'], folders: ['mains'] })
    const page = await home.browse(`/d/${home.ids['mains/a.md']}`, {
      token: new URL(url).hash.slice(1),
      viewport: PHONE,
    })
    await page.getByRole('tab', { name: 'Preview' }).click()
    for (const text of ['is not in the library', 'This diagram cannot be drawn'])
      await previewOf(page).getByText(text).waitFor()
    await previewOf(page).locator('.unrendered').waitFor()
    expect(await previewOf(page).innerText()).not.toContain('scarf')
    expect(await previewOf(page).locator('[href]').count()).toBe(0)
  },
)

browserTest('signs are hidden away from the caret, but never in a suggestion or a thread', async () => {
  const text = 'Top\n# Plan\n**Soak** [[Rice|it]] [here](https://a.example/old) *now*\n- [ ] Stir'
  const { server, open, stored, suggest } = await kitchen({ 'plan.md': text, 'Rice.md': 'Wash.' })
  const ana = await open('Ana')
  await expect.poll(ana.text).toBe('Top\nPlan\nSoak it here now\n Stir')
  await ana.press('Control+Home', 'ArrowDown')
  await expect.poll(ana.text).toMatch('# Plan\nSoak')
  await ana.press('End', 'ArrowRight')
  await expect.poll(ana.text).toMatch('\nPlan\n**Soak** it here')
  await ana.press('Control+Home')

  await suggest('old', 'new')
  await server.api('POST', '/api/threads', { document_id: server.ids['plan.md'], quote: 'Rice', text: 'Which?' })
  await expect.poll(ana.text).toMatch('Soak [[Rice|it]] [here](https://a.example/oldnew) now')
  await ana.content.getByRole('checkbox').click()
  await expect.poll(stored).toMatch('- [x] Stir')
  await ana.page.getByRole('switch', { name: 'Source' }).click()
  await expect.poll(ana.text).toMatch('# Plan\n**Soak**')

  const sam = await open('Sam', { scope: 'recipes:suggest', viewport: PHONE })
  await expectAccessible(sam.page)
  await sam.page.getByRole('tab', { name: 'Preview' }).click()
  await previewOf(sam.page).getByRole('checkbox').click()
  await expect.poll(stored).toMatch('- [{--x--}{++ ++}] Stir')
  await expectToast(sam.page, 'Suggested.')
  await previewOf(sam.page).getByRole('checkbox').click()
  await expectToast(sam.page, 'This box has a suggestion')
})

browserTest(
  'properties, tables and callouts are drawn until a caret, a suggestion or a thread is in them',
  async () => {
    const table = '| Spice | Grams |\n|---|---|\n| Cumin | 4 |\n| Salt | 4 |'
    const text = `---\nserves: two\nwith:\n---\nTop\n\n${table}\n\n> [!tip]+ Later\n> - [ ] Stir gently\n\nEnd`
    const { server, open, stored, suggest } = await kitchen({ 'plan.md': text })
    const [ana, ben] = [await open('Ana'), await open('Ben')]
    const drawn = ({ content }) => content.locator('.live-block').count()
    await expect.poll(() => drawn(ana)).toBe(3)
    await ana.content.getByRole('checkbox').click()
    await ana.content.getByText('Empty', { exact: true }).click()
    await ana.type(' rice')
    await ana.content.getByRole('row', { name: 'Salt' }).getByText('4').click()
    await ana.press('End', 'ArrowLeft', 'ArrowLeft')
    await ana.type('5')
    await expect.poll(stored).toBe(text.replace('[ ]', '[x]').replace('with:', 'with: rice').replace('t | 4', 't | 45'))
    await ben.content.getByRole('cell', { name: '45' }).waitFor()

    await ana.press('Control+End')
    await expect.poll(() => drawn(ana)).toBe(3)
    await ana.press('ArrowUp', 'ArrowUp')
    await expect.poll(ana.text).toMatch(/^> .*Stir gently/m)
    await ana.press('Control+End')

    await suggest('two', 'three')
    await suggest('gently', 'well')
    await server.api('POST', '/api/threads', { document_id: server.ids['plan.md'], quote: 'Cumin', text: 'Whole?' })
    await expect.poll(() => drawn(ben)).toBe(0)
    expect(await ben.content.locator('ins').allInnerTexts()).toEqual(['three', 'well'])
    await ben.content.locator('.stockpot-commented').getByText('Cumin').waitFor()
    for (const { id } of await server.suggestions()) await server.api('POST', `/api/suggestions/${id}/accept`, {})
    await ben.content.getByRole('cell', { name: 'three' }).waitFor()
    await ben.page.getByRole('switch', { name: 'Source' }).click()
    await expect.poll(ben.text).toBe(await stored())
  },
)

browserTest('a tap puts the caret where the finger is', async () => {
  const text = '---\nserves: 2\n---\n- Soak\n\nStir'
  const { open, stored } = await kitchen({ 'plan.md': text })
  const ana = await open('Ana', { viewport: PHONE })
  await ana.content.getByRole('table').waitFor()
  const touch = await ana.page.context().newCDPSession(ana.page)
  const { x, y, width, height } = await ana.content.locator('.live-item').boundingBox()
  await touch.send('Emulation.setTouchEmulationEnabled', { enabled: true })
  await touch.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [{ x: x + width / 2, y: y + height / 2 }],
  })
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
  await ana.page.locator('.cm-focused').waitFor()
  await ana.page.keyboard.type('!')
  await expect.poll(stored).toBe(text.replace('Soak', 'Soak!'))
})

browserTest("Obsidian's keys work, a heading is completed, and a link makes the note that it names", async () => {
  const { open, stored, server } = await kitchen({ 'week/plan.md': '1. Soak\n2. Stir', 'Rice.md': RICE })
  const ana = await open('Ana')
  await ana.press('Control+End', 'Control+b', 'Control+i', 'Control+]')
  await expect.poll(stored).toBe('1. Soak\n\t2. ***Stir***')
  await ana.press('End', 'Enter')
  await expect.poll(stored).toMatch(/\n\t3\. $/)
  await ana.press(...Array(5).fill('Shift+ArrowLeft'), 'Delete', ...Array(4).fill('ArrowLeft'))
  await ana.press('Control+b', 'Control+[', 'End')
  await ana.type(' [[Naan]] [[Rice#coo')
  await ana.page.getByRole('option', { name: 'Cooking' }).click()
  await expect.poll(stored).toBe('1. Soak\n2. *Stir* [[Naan]] [[Rice#Cooking]]')
  await ana.content.getByText('Naan').click()
  await ana.page.getByRole('button', { name: 'Create' }).click()
  await expect.poll(() => ana.page.title()).toMatch('Naan')
  expect(await server.text('week/Naan.md')).toBe('')
})

browserTest(
  'a phone can preview all of a long note, and an embed that it has seen stays without a connection',
  async () => {
    const parts = Array.from({ length: 80 }, (_, number) => `## Part ${number}\n\n${'Stir well. '.repeat(50)}\n\n`)
    const home = await household({ 'long.md': `![[Rice#^ratio]]\n\n${parts.join('')}`, 'Rice.md': RICE })
    const page = await home.browse(`/d/${home.ids['long.md']}`, { viewport: PHONE })
    await editorOn(page).content.getByText('Two to one.').waitFor()
    await page.route(`**/api/documents/${home.ids['Rice.md']}?*`, (route) => route.abort())
    await page.getByRole('tab', { name: 'Preview' }).click()
    await previewOf(page).getByText('Two to one.').waitFor()
    await previewOf(page).getByRole('heading', { name: 'Part 40' }).waitFor()
    await page.locator('.editor-preview-body').evaluate((pane) => pane.scrollTo(0, pane.scrollHeight))
    await previewOf(page).getByRole('heading', { name: 'Part 79' }).waitFor()
  },
)

browserTest(
  'pasted and dropped pictures are stored and linked, and a recipe is offered before its picture',
  async () => {
    const files = { 'notes/plan.md': '', 'mains/Red Lentils.cook': 'Stir.', 'mains/Red Lentils.jpg': 'x' }
    const home = await household(files)
    const ana = editorOn(await home.browse(`/d/${home.ids['notes/plan.md']}`))
    const bring = (type, name, width) =>
      ana.content.evaluate(
        async (content, [type, name, width]) => {
          const canvas = Object.assign(document.createElement('canvas'), { width, height: 9 })
          const data = new DataTransfer()
          data.items.add(new File([await new Promise((done) => canvas.toBlob(done))], name, { type: 'image/png' }))
          const init = {
            bubbles: true,
            cancelable: true,
            clipboardData: data,
            dataTransfer: data,
            clientX: 700,
            clientY: 700,
          }
          content.dispatchEvent(type === 'paste' ? new ClipboardEvent(type, init) : new DragEvent(type, init))
        },
        [type, name, width],
      )
    const stored = () => home.text('notes/plan.md')
    await ana.type('[[Red Len')
    await expect
      .poll(() => ana.page.locator('.cm-completionLabel').allInnerTexts())
      .toEqual(['Red Lentils.cook', 'Red Lentils.jpg'])
    await ana.press('Escape', 'Control+a', 'Delete')
    await bring('paste', 'image.png', 10)
    await expect.poll(stored).toMatch(/^!\[\[Pasted image \d{14}\.png\]\]$/)
    await bring('drop', 'pan#1.png', 20)
    await expect.poll(stored).toMatch('![[pan 1.png]]')
    await bring('drop', 'pan#1.png', 30)
    await expect.poll(stored).toMatch('![[pan 1 2.png]]')
    const widths = () =>
      ana.content.locator('.live-picture').evaluateAll((all) => all.map((one) => one.naturalWidth).sort())
    await expect.poll(widths).toEqual([10, 20, 30])

    await ana.press('Control+a')
    await ana.page.keyboard.insertText('---\na: b\n---')
    await ana.press('Control+Home')
    await bring('paste', 'pot.png', 40)
    await expect.poll(stored).toBe('---\na: b\n---\n![[pot.png]]')
  },
)

browserTest.skipIf(!hasShared('data/vault'))('a real vault opens on its notes, and none is blank or raw', async () => {
  const vault = sharedPath('data/vault')
  const paths = readdirSync(vault, { recursive: true }).filter((path) => path.endsWith('.md'))
  const home = await household(Object.fromEntries(paths.map((path) => [path, readFileSync(join(vault, path), 'utf8')])))
  const page = await home.browse('/')
  await page.getByRole('list', { name: 'Notes' }).waitFor()
  const { documents } = await home.api('GET', '/api/documents?limit=1000')
  expect(documents).toHaveLength(paths.length)
  for (const { id, path } of documents) {
    await page.evaluate((to) => {
      history.pushState(null, '', to)
      dispatchEvent(new PopStateEvent('popstate'))
    }, `/d/${id}`)
    await page.waitForFunction((name) => document.title.startsWith(name), path.split('/').at(-1))
    const body = page.locator('.editor-preview-body')
    await expect.poll(() => body.innerText(), { message: path }).toMatch(/\S/)
    for (const shown of [body, editorOn(page).content])
      await expect
        .poll(() => shown.innerText(), { message: path })
        .not.toMatch(/\[\[|\]\(|\*\*|^#+ |^---|cannot be read/m)
  }
})
