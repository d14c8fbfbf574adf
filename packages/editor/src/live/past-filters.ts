// y-codemirror.next sends others' edits through the page's filters, such as a limit on length. A view that had dropped
// or altered one would put every later keystroke in the wrong place.
import type { Extension, Text } from '@codemirror/state'
import { ViewPlugin } from '@codemirror/view'
import { narrowed } from '@stockpot/core'
import { ySyncAnnotation, ySyncFacet } from 'y-codemirror.next'
import type * as Y from 'yjs'
import type { LiveDocument } from './LiveDocument.ts'

function shows(doc: Text, { delta, target }: Y.YTextEvent): boolean {
  let at = 0
  for (const { insert = '', retain = 0 } of delta) {
    if (typeof insert !== 'string' || doc.sliceString(at, at + insert.length) !== insert) return false
    at += retain + insert.length
  }
  return doc.length === target.length
}

/** Put it after `yCollab`, so that it hears of each edit second. */
export function pastFilters({ contents, hasEmbeds }: LiveDocument): Extension {
  return ViewPlugin.define((view) => {
    const config = view.state.facet(ySyncFacet)
    const check = (event: Y.YTextEvent): void => {
      if (event.transaction.origin === config || hasEmbeds.peek() || shows(view.state.doc, event)) return
      const splice = narrowed(0, view.state.doc.toString(), contents.toString())
      if (!splice) return
      const changes = { from: splice.at, to: splice.at + splice.remove, insert: splice.insert }
      view.dispatch({ changes, annotations: ySyncAnnotation.of(config), filter: false })
    }
    contents.observe(check)
    return { destroy: () => contents.unobserve(check) }
  })
}
