import { household } from './support/household.ts'

/** A page that shows a document, with the ways that a person works in it. */
export function editorOn(page) {
  const content = page.getByRole('textbox', { name: 'Text', exact: true })
  return {
    page,
    content,
    card: page.getByRole('region', { name: 'Suggestions' }),
    text: () => content.evaluate(({ children }) => [...children].map((line) => line.textContent).join('\n')),
    press: async (...keys) => {
      for (const key of keys) await content.press(key)
    },
    type: (text) => content.pressSequentially(text),
    /** Waits for the saved indicator to say this. */
    says: (label) => page.locator('header').getByText(label, { exact: true }).waitFor(),
  }
}

/** A server with these files. `open` and `suggest` go to the first. */
export async function kitchen(files, { agent: agentName = 'Sous-chef' } = {}) {
  const server = await household(files)
  const [first] = Object.keys(files)
  const agent = await server.agent(agentName)
  return {
    server,
    stored: () => server.text(first),
    async open(name, { scope = 'recipes:write', ...visitor } = {}) {
      const { url } = await server.api('POST', '/api/people', { name, scopes: [scope] })
      const token = new URL(url).hash.slice(1)
      const opened = editorOn(await server.browse(`/d/${server.ids[first]}`, { token, ...visitor }))
      await opened.content.waitFor()
      return opened
    },
    suggest: (old, replacement, note = undefined) => agent.suggest(first, old, replacement, note),
  }
}
