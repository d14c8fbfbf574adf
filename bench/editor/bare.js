// The yardstick: CodeMirror with y-codemirror.next and y-websocket, and nothing else. typing.js bundles and serves it.
import { standardKeymap } from '@codemirror/commands'
import { EditorView, keymap } from '@codemirror/view'
import { yCollab } from 'y-codemirror.next'
import { WebsocketProvider } from 'y-websocket'
import * as Y from 'yjs'

const { url, room, token, after } = Object.fromEntries(new URLSearchParams(location.search))
const doc = new Y.Doc()
const provider = new WebsocketProvider(url, room, doc, { params: { token } })
provider.once('sync', () => {
  const contents = doc.getText('contents')
  const text = contents.toString()
  const anchor = after ? text.lastIndexOf(after) + after.length : text.length
  const view = new EditorView({
    parent: document.body,
    doc: text,
    selection: { anchor },
    scrollTo: EditorView.scrollIntoView(anchor),
    extensions: [
      EditorView.lineWrapping,
      EditorView.theme({ '&': { height: '100vh' } }),
      keymap.of(standardKeymap),
      yCollab(contents, provider.awareness),
    ],
  })
  view.focus()
})
