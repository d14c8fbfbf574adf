import { Compartment, EditorState, type Extension, Prec, Transaction } from '@codemirror/state'
import { EditorView, showPanel, ViewPlugin } from '@codemirror/view'
import { quote } from '@stockpot/core'
import { EmbeddedDocument, unbound } from './EmbeddedDocument.ts'
import type { StockpotOptions } from './public-types.ts'
import { StatusPanel } from './StatusPanel.ts'

function checked(options: StockpotOptions): StockpotOptions {
  const { url, token, path } = options ?? {}
  const address = URL.canParse(url) ? new URL(url) : undefined
  if (!address || !/^https?:$/.test(address.protocol) || address.pathname !== '/')
    throw new TypeError(`stockpot: ${quote(String(url))} is no server's URL. Give one like "https://pot.example.com".`)
  if (typeof token !== 'function' && (typeof token !== 'string' || !token))
    throw new TypeError('stockpot: the token is missing. Give a token, or a function that fetches one.')
  if (typeof path !== 'string' || !path)
    throw new TypeError('stockpot: the path is missing. Give one like "notes/Plan.md".')
  return { ...options, url: address.origin }
}

const shared: Extension = [
  // The text is put in before the editor is bound, and must keep its offsets.
  Prec.highest(EditorState.lineSeparator.of('\n')),
  // A history of the page's own would undo other people's edits.
  EditorState.transactionExtender.of(({ docChanged }) =>
    docChanged ? { annotations: Transaction.addToHistory.of(false) } : null,
  ),
  EditorView.baseTheme({ '&dark': { colorScheme: 'dark' } }),
]

export function stockpot(given: StockpotOptions): Extension {
  const options = checked(given)
  const slot = new Compartment()
  const plugin = ViewPlugin.define((view) => {
    const embedded = new EmbeddedDocument(view, slot, options)
    let isOver = false
    // The page may answer by changing the view, which it cannot do in the middle of an update.
    const stop = embedded.status.subscribe((status) => queueMicrotask(() => isOver || options.onStatus?.(status)))
    return {
      embedded,
      destroy(): void {
        isOver = true
        stop()
        embedded.destroy()
      },
    }
  })
  const panel = showPanel.of((view) => new StatusPanel(view, view.plugin(plugin)?.embedded as EmbeddedDocument))
  return [shared, slot.of(unbound), plugin, options.panel === false ? [] : panel]
}
