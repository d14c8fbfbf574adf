// Everyone's carets and selections, in the awareness format of y-codemirror.next. Its own plugin is not used, since it
// puts other clients' colours into style attributes unchecked, and stops at the first malformed position.
import { Annotation, EditorSelection, type Extension } from '@codemirror/state'
import {
  type EditorView,
  type LayerMarker,
  layer,
  RectangleMarker,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view'
import * as Y from 'yjs'
import type { LiveDocument } from '../live/LiveDocument.ts'
import { setAhead, toStored, toView } from '../suggesting/offsets.ts'
import { type Collaborator, collaboratorsOf } from './collaborators.ts'

const MOST_CURSORS = 50
const collaboratorsMoved = Annotation.define<true>()

class Cursor implements LayerMarker {
  constructor(
    private readonly box: RectangleMarker,
    private readonly collaborator: Collaborator,
  ) {}

  eq({ box, collaborator }: Cursor): boolean {
    return (
      box.eq(this.box) && collaborator.name === this.collaborator.name && collaborator.color === this.collaborator.color
    )
  }

  draw(): HTMLElement {
    const element = this.box.draw()
    element.style.setProperty('--collaborator', this.collaborator.color)
    if (this.box.width === null) {
      element.append(Object.assign(document.createElement('span'), { textContent: this.collaborator.name }))
    }
    return element
  }
}

function offsetOf({ doc, contents }: LiveDocument, position: unknown): number | undefined {
  try {
    const relative = Y.createRelativePositionFromJSON(position)
    // Looking up a position by any other name would add a shared type of that name to the document.
    if (relative.tname !== null && relative.tname !== 'contents') return undefined
    const found = Y.createAbsolutePositionFromRelativePosition(relative, doc)
    return found?.type === contents && Number.isInteger(found.index) ? found.index : undefined
  } catch {
    return undefined
  }
}

function markersOf(view: EditorView, live: LiveDocument, collaborator: Collaborator): Cursor[] {
  const [anchor, head] = [collaborator.cursor?.anchor, collaborator.cursor?.head]
    .map((position) => offsetOf(live, position))
    .map((offset) => (offset === undefined ? offset : toView(view.state, offset)))
  if (anchor === undefined || head === undefined || Math.max(anchor, head) > view.state.doc.length) return []
  const nearEdge = (view.coordsAtPos(head)?.left ?? 0) > view.contentDOM.getBoundingClientRect().right - 140
  const caret = nearEdge ? 'editor-caret leftward' : 'editor-caret'
  return [
    ...(anchor === head ? [] : RectangleMarker.forRange(view, 'editor-selection', EditorSelection.range(anchor, head))),
    ...RectangleMarker.forRange(view, caret, EditorSelection.cursor(head)),
  ].map((box) => new Cursor(box, collaborator))
}

export function cursors(live: LiveDocument): Extension {
  const { awareness, contents } = live
  const sharing = ViewPlugin.define((view) => {
    const redraw = (_changes: unknown, origin: unknown): void => {
      if (origin !== 'local') view.dispatch({ annotations: collaboratorsMoved.of(true) })
    }
    awareness.on('change', redraw)
    return {
      update({ state, selectionSet, focusChanged, transactions }: ViewUpdate): void {
        const caughtUp = transactions.some(({ effects }) => effects.some((effect) => effect.is(setAhead)))
        if (!view.hasFocus || !(selectionSet || focusChanged || caughtUp)) return
        const at = (offset: number): Y.RelativePosition =>
          Y.createRelativePositionFromTypeIndex(contents, toStored(state, offset))
        const { anchor, head } = state.selection.main
        const caret = at(head)
        const cursor = { anchor: anchor === head ? caret : at(anchor), head: caret }
        // A caret is held by the character after it, so typing does not move it.
        if (JSON.stringify(cursor) !== JSON.stringify(awareness.getLocalState()?.cursor))
          awareness.setLocalStateField('cursor', cursor)
      },
      destroy: () => awareness.off('change', redraw),
    }
  })
  const drawing = layer({
    above: true,
    class: 'editor-cursors',
    update: ({ docChanged, viewportChanged, transactions }) =>
      ((docChanged || viewportChanged) && awareness.getStates().size > 1) ||
      transactions.some((transaction) => transaction.annotation(collaboratorsMoved)),
    markers: (view) =>
      collaboratorsOf(awareness)
        .filter(({ cursor }) => cursor)
        .slice(0, MOST_CURSORS)
        .flatMap((collaborator) => markersOf(view, live, collaborator)),
  })
  return [sharing, drawing]
}
