import { EditorView, ViewPlugin } from '@codemirror/view'
import { percentDecoded } from '../../markdown/nodes.ts'
import { findSection } from '../../markdown/sections.ts'
import { address } from '../../shell/router.ts'

/** Scrolls to the heading or block that the page's address names. */
export const sectionLinks = ViewPlugin.define((view) => ({
  destroy: address.subscribe(({ hash }) => {
    if (hash.length < 2) return
    requestAnimationFrame(() => {
      const section = view.dom.isConnected && findSection(view.state.doc.toString(), percentDecoded(hash.slice(1)))
      if (section)
        view.dispatch({
          selection: { anchor: section.from },
          effects: EditorView.scrollIntoView(section.from, { y: 'start' }),
        })
    })
  }),
}))
