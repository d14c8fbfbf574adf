// Hides Markdown's signs away from the caret. It changes how the text is drawn, and never the text.
import './live-preview.css'
import { syntaxTree } from '@codemirror/language'
import type { Extension } from '@codemirror/state'
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import { marksField, threadsField } from '@stockpot/editor'
import { places } from '../../connection/files.ts'
import { storedSignal } from '../../offline/stored-signal.ts'
import { follow } from '../text/links.ts'
import { decorate } from './decorations.ts'

export const showsSource = storedSignal('source', false)

class LivePreview {
  decorations: DecorationSet = Decoration.none
  /** While the mouse is selecting, the text under it must not move. */
  selecting = false
  private inputs: unknown[] = []
  private readonly listening = new AbortController()
  private readonly unsubscribe = showsSource.subscribe(() => this.redraw())

  constructor(
    private readonly view: EditorView,
    private readonly path: () => string,
  ) {
    this.draw(view, true)
    const release = (): void => {
      if (!this.selecting) return
      this.selecting = false
      this.redraw()
    }
    for (const type of ['mouseup', 'dragend', 'keydown', 'blur'])
      addEventListener(type, release, { signal: this.listening.signal })
  }

  update({ view, docChanged, viewportChanged }: ViewUpdate): void {
    this.draw(view, docChanged || viewportChanged)
  }

  destroy(): void {
    this.unsubscribe()
    this.listening.abort()
  }

  private redraw(): void {
    queueMicrotask(() => this.listening.signal.aborted || this.view.dispatch({}))
  }

  private draw({ state, hasFocus, visibleRanges }: EditorView, changed: boolean): void {
    if (this.selecting && !changed) return
    const { selection } = state
    const source = showsSource.peek()
    const fields = [syntaxTree(state), state.field(marksField), state.field(threadsField)]
    const inputs = [source, selection, hasFocus, places.peek(), ...fields]
    if (!changed && inputs.every((input, index) => input === this.inputs[index])) return
    this.inputs = inputs
    // Find selects a match while the focus is in its own field.
    const carets = selection.ranges.filter(({ empty }) => hasFocus || !empty)
    this.decorations = source ? Decoration.none : decorate(state, this.path(), visibleRanges, carets)
  }
}

/** `path` gives the note's path as it is now. */
export function livePreview(path: () => string): Extension {
  return ViewPlugin.define((view) => new LivePreview(view, path), {
    decorations: ({ decorations }) => decorations,
    eventHandlers: {
      mousedown({ button, shiftKey, detail, target }) {
        if (button !== 0) return false
        const link = !shiftKey && detail <= 1 && target instanceof Element && target.closest('[data-href]')
        if (link) return follow(link.getAttribute('data-href') ?? undefined)
        this.selecting = true
        return false
      },
    },
  })
}
