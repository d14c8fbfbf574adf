// `stockpot/codemirror` as this checkout builds it. test/release/packaging.test.ts installs it from the tarball.
import { execFileSync } from 'node:child_process'
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect } from 'vitest'
import * as Y from 'yjs'
import { browserTest, copiesStored, expectAccessible, visit } from './support/browser.ts'
import { copyOfExample, expectExampleToWork, PLAN, twoSites } from './support/example.ts'

const root = fileURLToPath(new URL('../..', import.meta.url))
const cleanUps = []
let example: string

/** In place of the example's script: it lets a test write the page's code. */
const PARTS = `
import { Compartment, EditorState } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import * as api from 'stockpot/codemirror'

const views = {}
function mount(name, options, { more = [], shadow = false } = {}) {
  const box = document.querySelector('main').appendChild(document.createElement('div'))
  const [slot, seen] = [new Compartment(), []]
  const live = (changed) => api.stockpot({ ...options, ...changed, onStatus: (status) => seen.push(status) })
  const view = new EditorView({
    doc: 'The page’s own text.',
    parent: shadow ? box.attachShadow({ mode: 'open' }) : box,
    extensions: [more, slot.of(live()), EditorView.contentAttributes.of({ 'aria-label': name })],
  })
  views[name] = { view, seen, change: (changed) => view.dispatch({ effects: slot.reconfigure(live(changed)) }) }
}
Object.assign(window, { api, EditorState, mount, views })
`

/** A page of an allowed origin, with no editor yet. */
async function ownPage() {
  const sites = await twoSites(example)
  const { server, origin } = sites
  await sites.allow()
  const page = await visit(`${origin}/stockpot-url`, { otherOrigin: server.url })
  await page.route('**/editor.js', (route) => route.fulfill({ path: join(example, 'dist/parts.js') }))
  await page.goto(origin)
  const person = await server.api('POST', '/api/people', { name: 'Ada', scopes: ['recipes:write'] })
  const grant = (scope = 'recipes:write', expires_in = 900) =>
    server.api('POST', '/api/tokens', { name: 'Wiki', scopes: [scope], person_id: person.id, expires_in })
  const editor = (name) => {
    const content = page.getByRole('textbox', { name })
    return {
      content,
      status: () => page.evaluate((name) => views[name].seen.at(-1), name),
      text: () => page.evaluate((name) => views[name].view.state.doc.toString(), name),
      async append(text) {
        await content.press('Control+End')
        await content.pressSequentially(text)
      },
    }
  }
  return { ...sites, page, grant, editor, place: { url: server.url, path: PLAN } }
}

beforeAll(() => {
  example = copyOfExample((cleanUp) => cleanUps.push(cleanUp))
  mkdirSync(join(example, 'node_modules'))
  symlinkSync(root, join(example, 'node_modules/stockpot'))
  symlinkSync(join(root, 'packages/editor/node_modules/@codemirror'), join(example, 'node_modules/@codemirror'))
  writeFileSync(join(example, 'parts.js'), PARTS)
  for (const name of ['editor.js', 'parts.js'])
    execFileSync(join(root, 'node_modules/.bin/rolldown'), [name, '--file', `dist/${name}`], { cwd: example })
})
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())))

browserTest('a page on another origin edits, decides, suggests and comments', async () => {
  const sites = await twoSites(example)
  const { server } = sites
  const { guest, owner } = await expectExampleToWork(sites)

  // The page has a history and line commands of its own. Neither may touch what others wrote.
  await guest.press('Control+z', 'Control+z', 'Control+z')
  await expect.poll(() => server.text(PLAN)).toBe('Add miso.\n\nStir. Serve.')
  await guest.page.getByRole('switch', { name: 'Suggesting' }).click()
  await guest.press('Control+End')
  await guest.type(' Eat.')
  await expect.poll(server.suggestions).toMatchObject([{ author: 'Guest', new: ' Eat.' }])
  await guest.says('Saved')
  await guest.page.getByRole('switch', { name: 'Suggesting' }).click()
  await guest.press('ArrowUp', 'Alt+ArrowDown')
  await guest.says(/cannot be moved/)

  const token = await server.tokenFor('recipes:suggest', { name: 'Taster' })
  await guest.press('Control+Home', 'Shift+End')
  await guest.page.locator('.stockpot-panel').getByRole('button', { name: 'Comment' }).click()
  await guest.page.keyboard.type('@Taster is this enough?')
  await guest.page.getByRole('group', { name: 'New comment' }).getByRole('button', { name: 'Comment' }).click()
  await owner.content.locator('.stockpot-commented').waitFor()
  expect((await server.api('GET', '/api/events', undefined, token)).events).toMatchObject([{ type: 'mention' }])

  await guest.click('1 suggestion')
  await expectAccessible(guest.page)
  await guest.click('Reject')
  await expect.poll(() => server.text(PLAN)).toBe('Add miso.\n\nStir. Serve.')

  const other = new Y.Doc()
  await server.open(PLAN, server.token, other)
  other.getText('monaco').insert(0, 'Elsewhere.')
  for (const { page } of [guest, owner]) await page.getByText('Y.Text("monaco")').waitFor()
})

browserTest('edits outlast the token, the connection and a reload', async () => {
  const { server, allow, open } = await twoSites(example)
  await allow()
  const guest = await open()
  await guest.says('Saved')
  await guest.press('Control+End')
  const [first] = (await server.api('GET', '/api/tokens')).tokens
  await server.api('DELETE', `/api/tokens/${first.id}`)
  await guest.type(' One.')
  await expect.poll(() => server.text(PLAN)).toBe('Add salt.\n\nStir. One.')

  await server.stop()
  await guest.type(' Two.')
  await guest.says('Kept on this device')
  await copiesStored(guest.page, 'stockpot-documents')
  await guest.page.reload()
  await guest.says('Kept on this device')
  expect(await guest.text()).toBe('Add salt.\n\nStir. One. Two.')
  await allow()
  await guest.says('Saved')
  expect(await server.text(PLAN)).toBe('Add salt.\n\nStir. One. Two.')

  await server.api('DELETE', `/api/documents/${await server.idOf(PLAN)}`)
  await guest.says(/There is no document|was deleted/)
  await guest.type(' Three.')
  expect(await guest.text()).not.toContain('Three')
})

browserTest('editors on one page keep their own tokens, documents and cursors', async () => {
  const { server, page, grant, editor, place, suggest } = await ownPage()
  const [reads, writes] = [(await grant('recipes:read')).token, (await grant()).token]
  await page.evaluate(
    ([place, reads, writes]) => {
      mount('Reader', { ...place, token: reads })
      // Its limit on length must not keep others' edits out.
      const limit = EditorState.changeFilter.of(({ newDoc, startState }) => newDoc.length < startState.doc.length + 9)
      mount('Writer', { ...place, token: writes }, { more: limit, shadow: true })
    },
    [place, reads, writes],
  )
  const [reader, writer] = [editor('Reader'), editor('Writer')]
  await expect.poll(reader.status).toMatchObject({ state: 'saved', mode: 'reading' })
  await expect.poll(writer.status).toMatchObject({ state: 'saved', mode: 'editing' })
  await suggest('salt', 'miso')
  await expect.poll(writer.text).toBe('Add {--salt--}{++miso++}.\n\nStir.')
  await writer.content.locator('ins').waitFor()
  expect(await writer.content.locator('ins').evaluate((side) => getComputedStyle(side).borderRadius)).toBe('3px')
  await writer.append(' Eat.')
  await expect.poll(reader.text).toBe('Add {--salt--}{++miso++}.\n\nStir. Eat.')
  const texts = () => ['base', 'accepted'].map((view) => api.documentText(views.Reader.view.state, view))
  expect(await page.evaluate(texts)).toEqual(['Add salt.\n\nStir. Eat.', 'Add miso.\n\nStir. Eat.'])

  await page.evaluate(() => views.Reader.view.destroy())
  const other = await server.open(PLAN)
  const present = () => [...other.provider.awareness.getStates().values()].filter(({ user }) => user?.name === 'Ada')
  await expect.poll(present).toHaveLength(1)
  await page.evaluate(() => [...' Eat.'].map(() => api.undo(views.Writer.view)))
  await expect.poll(other.text).toBe('Add {--salt--}{++miso++}.\n\nStir.')

  // The first document's text must not stand under the name of the next.
  await page.evaluate(() => {
    views.Writer.earlier = views.Writer.view.state
    views.Writer.change({ path: 'Nowhere.md' })
  })
  await expect.poll(writer.status).toMatchObject({ state: 'closed', message: expect.stringContaining('Nowhere.md') })
  expect(await writer.text()).toBe('')
  await expect.poll(present).toEqual([])

  // An app with tabs puts back a state that it has kept.
  other.doc.getText('contents').insert(0, 'Boil. ')
  await page.evaluate(() => views.Writer.view.setState(views.Writer.earlier))
  await expect.poll(writer.status).toMatchObject({ state: 'saved', mode: 'editing' })
  await writer.append(' Serve.')
  await expect.poll(other.text).toBe('Boil. Add {--salt--}{++miso++}.\n\nStir. Serve.')
})

browserTest('a token that runs out is renewed, and a page that gets none says so', async () => {
  const { server, page, grant, editor, place } = await ownPage()
  const issued = []
  let isSignedOut = false
  await page.exposeFunction('nextToken', async () => {
    if (isSignedOut) throw new Error('Sign in again.')
    issued.push(await grant('recipes:write', issued.length === 1 ? 2 : 900))
    return issued.at(-1).token
  })
  await page.evaluate((place) => mount('Text', { ...place, token: nextToken }), place)
  const { status, append } = editor('Text')
  const endToken = () => server.api('DELETE', `/api/tokens/${issued.at(-1).id}`)
  await expect.poll(status).toMatchObject({ state: 'saved' })
  await endToken()
  await append(' One.')
  await expect.poll(() => issued.length).toBe(3)
  await append(' Two.')
  await expect.poll(() => server.text(PLAN)).toBe('Add salt.\n\nStir. One. Two.')
  const { spans } = await server.api('GET', `/api/documents/${await server.idOf(PLAN)}/authorship`)
  expect(spans.at(-1)).toMatchObject({ from: 16, author: 'Ada', agent: false })

  await expect.poll(status).toMatchObject({ state: 'saved' })
  isSignedOut = true
  await endToken()
  await expect.poll(status).toMatchObject({ state: 'offline', message: expect.stringContaining('Sign in again.') })
  await append(' Three.')
  // The view is gone before the edit is sent.
  await page.evaluate(() => views.Text.view.destroy())
  isSignedOut = false
  await expect.poll(() => server.text(PLAN)).toBe('Add salt.\n\nStir. One. Two. Three.')
})
