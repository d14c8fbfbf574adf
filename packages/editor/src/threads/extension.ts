import { type EditorState, type Extension, Facet } from '@codemirror/state'
import {
  type EditorView,
  keymap,
  showTooltip,
  type Tooltip,
  type TooltipView,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view'
import element from 'crelt'
import type { LiveDocument } from '../live/LiveDocument.ts'
import { button } from './elements.ts'
import { DRAFT, goToThread, mayComment, threadsField } from './field.ts'
import { adoptThreadStyles } from './styles.ts'
import { ThreadMargin } from './ThreadMargin.ts'
import { ThreadPlaces } from './ThreadPlaces.ts'

const documentOf = Facet.define<LiveDocument>()

/** Set by a page that shows a suggestion's thread on that suggestion's card, so that the margin leaves it out. */
export const threadsOnCards = Facet.define<boolean, boolean>({ combine: (values) => values.some(Boolean) })

const plugin = ViewPlugin.define((view) => {
  const places = new ThreadPlaces(
    view,
    view.state.facet(documentOf)[0] as LiveDocument,
    view.state.facet(threadsOnCards),
  )
  const margin = new ThreadMargin(view, places)
  return {
    places,
    margin,
    update(update: ViewUpdate): void {
      places.update(update)
      margin.update(update)
    },
    destroy(): void {
      places.destroy()
      margin.destroy()
    },
  }
})

/** Opens a box for a comment on the selection, or on the whole document if nothing is selected. */
export function startComment(view: EditorView): boolean {
  const threads = view.plugin(plugin)
  if (!threads || !view.state.facet(mayComment)) return false
  threads.places.beginComment()
  threads.margin.focusDraft()
  goToThread(view, DRAFT)
  return true
}

function createOffer(view: EditorView): TooltipView {
  adoptThreadStyles(view.root)
  // Pressing it must not take the selection away.
  const onmousedown = (event: Event): void => event.preventDefault()
  const offer = button('Comment', () => startComment(view), {
    'aria-label': 'Comment on the selection',
    tabindex: '-1',
  })
  return { dom: element('div', { class: 'stockpot-offer', onmousedown }, offer), offset: { x: 0, y: 6 } }
}

function offerAt(state: EditorState): Tooltip | null {
  const { empty, to } = state.selection.main
  return empty || !state.facet(mayComment) ? null : { pos: to, create: createOffer }
}

/** A document's threads, beside its text. It needs the marks' extensions, and no framework or style sheet. */
export function threads(live: LiveDocument): Extension {
  return [
    documentOf.of(live),
    threadsField,
    plugin,
    showTooltip.compute(['selection', mayComment], offerAt),
    keymap.of([{ key: 'Mod-Alt-m', run: startComment }]),
  ]
}
