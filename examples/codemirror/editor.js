import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { EditorView, keymap } from '@codemirror/view'
import { acceptSuggestion, nextSuggestion, stockpot } from 'stockpot/codemirror'

async function ask(path, init) {
  const response = await fetch(path, init)
  if (!response.ok) throw new Error(await response.text())
  return response.text()
}

new EditorView({
  parent: document.querySelector('main'),
  extensions: [
    stockpot({
      url: await ask('/stockpot-url'),
      token: () => ask('/token', { method: 'POST' }),
      path: new URLSearchParams(location.search).get('path') ?? 'Welcome.md',
    }),
    keymap.of([
      { key: 'F8', run: nextSuggestion },
      { key: 'Mod-Enter', run: acceptSuggestion },
    ]),

    // The rest is whatever your editor has already.
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': 'Text' }),
    EditorView.theme(
      { '&': { height: '75vh', border: '1px solid #8886' } },
      { dark: matchMedia('(prefers-color-scheme: dark)').matches },
    ),
  ],
})
