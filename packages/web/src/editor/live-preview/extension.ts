// Hides Markdown's signs away from the caret. It changes how the text is drawn, and never the text.
import './live-preview.css'
import { syntaxTree } from '@codemirror/language'
import type { Extension } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import { marksField, threadsField } from '@stockpot/editor'
import { places } from '../../connection/files.ts'
import { noteMaker } from '../../notes/missing-note.ts'
import { follow } from '../text/links.ts'
import { drawnBlocks } from './blocks.ts'
import { codeColors } from './code-colors.ts'
import { commentsField } from './comments.ts'
import { decorate } from './decorations.ts'
import { modeField, setMode, showsSource } from './mode.ts'

class LivePreview {
  decorations: DecorationSet = Decoration.none
  private inputs: unknown[] = []
  private readonly listening = new AbortController()
  private readonly unsubscribe = showsSource.subscribe((source) =>
    queueMicrotask(() => this.listening.signal.aborted || this.view.dispatch({ effects: setMode.of({ source }) })),
  )

  constructor(
    private readonly view: EditorView,
    private readonly path: () => string,
  ) {
    this.draw(view, true)
    const release = (): void => {
      if (view.state.field(modeField).selecting) view.dispatch({ effects: setMode.of({ selecting: false }) })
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

  private draw({ state, hasFocus, visibleRanges }: EditorView, changed: boolean): void {
    const { source, selecting } = state.field(modeField)
    if (selecting && !changed) return
    const { selection } = state
    const fields = [syntaxTree(state), state.field(marksField), state.field(threadsField)]
    const inputs = [source, selection, hasFocus, places.peek(), ...fields]
    if (!changed && inputs.every((input, index) => input === this.inputs[index])) return
    this.inputs = inputs
    // Find selects a match while the focus is in its own field.
    const carets = selection.ranges.filter(({ empty }) => hasFocus || !empty)
    this.decorations = source ? Decoration.none : decorate(state, this.path, visibleRanges, carets)
  }
}

/** `path` gives the note's path as it is now. */
export function livePreview(path: () => string): Extension {
  const signs = ViewPlugin.define((view) => new LivePreview(view, path), {
    decorations: ({ decorations }) => decorations,
    eventHandlers: {
      // A finger's caret is placed by the browser, and a transaction before the editor has read it would put it back.
      pointerdown({ button, pointerType }, view) {
        if (button === 0 && pointerType === 'mouse') view.dispatch({ effects: setMode.of({ selecting: true }) })
      },
      mousedown({ button, shiftKey, detail, target }) {
        if (button !== 0 || shiftKey || detail > 1 || !(target instanceof Element)) return false
        const { href, missing } = target.closest<HTMLElement>('[data-href], [data-missing]')?.dataset ?? {}
        if (missing) noteMaker({ kind: 'wiki', target: missing }, path())?.()
        return missing !== undefined || follow(href)
      },
    },
  })
  const entering = EditorView.focusChangeEffect.of((_state, focused) =>
    focused ? setMode.of({ entered: true }) : null,
  )
  return [modeField, entering, signs, codeColors, commentsField, drawnBlocks(path)]
}
