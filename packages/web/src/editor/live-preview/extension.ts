// Hides Markdown's signs away from the caret. It changes how the text is drawn, and never the text.
import './live-preview.css'
import { syntaxTree } from '@codemirror/language'
import type { Extension, Range as Placed } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import type { Range } from '@stockpot/core'
import { isRemarked, threadsField } from '@stockpot/editor'
import { places } from '../../connection/files.ts'
import { noteMaker } from '../../notes/missing-note.ts'
import { follow } from '../text/links.ts'
import { caretsOf, noteChanges, redrawn, within } from '../text/redrawing.ts'
import { drawnBlocks } from './blocks.ts'
import { codeColors } from './code-colors.ts'
import { commentsField } from './comments.ts'
import { decorate } from './decorations.ts'
import { modeField, setMode, showsSource } from './mode.ts'

/** Whether the tree, the marks or the threads have changed in a way that does not follow from an edit. */
function changesElsewhere(update: ViewUpdate): boolean {
  const { startState, state, docChanged, transactions } = update
  const isOnlyEdited = docChanged && transactions.every(({ effects }) => effects.length === 0)
  if (isOnlyEdited) return false
  const isParsed = !docChanged && syntaxTree(startState) !== syntaxTree(state)
  return isParsed || isRemarked(update) || startState.field(threadsField).all !== state.field(threadsField).all
}

class LivePreview {
  decorations: DecorationSet = Decoration.none
  private inputs: unknown[]
  /** Whether more has changed since the last drawing than the latest update's text and selection. */
  private isStale = false
  private readonly listening = new AbortController()
  private readonly unsubscribe = showsSource.subscribe((source) =>
    queueMicrotask(() => this.listening.signal.aborted || this.view.dispatch({ effects: setMode.of({ source }) })),
  )

  constructor(
    private readonly view: EditorView,
    private readonly path: () => string,
  ) {
    this.inputs = this.readInputs()
    this.drawAll()
    const release = (): void => {
      if (view.state.field(modeField).selecting) view.dispatch({ effects: setMode.of({ selecting: false }) })
    }
    for (const type of ['mouseup', 'dragend', 'keydown', 'blur'])
      addEventListener(type, release, { signal: this.listening.signal })
  }

  update(update: ViewUpdate): void {
    const { view, state, changes, docChanged, selectionSet, viewportMoved } = update
    const inputs = this.readInputs()
    this.isStale ||= inputs.some((input, index) => input !== this.inputs[index]) || changesElsewhere(update)
    this.inputs = inputs
    const { source, selecting } = state.field(modeField)
    if (selecting && !docChanged && !viewportMoved) this.isStale ||= selectionSet
    else if (this.isStale || viewportMoved) this.drawAll()
    else if (!source && (docChanged || selectionSet)) {
      const blocks = noteChanges(update, view.viewport, caretsOf(update))
      if (!blocks) this.drawAll()
      else
        this.decorations = redrawn(this.decorations.map(changes), blocks, this.draw(within(view.visibleRanges, blocks)))
    }
  }

  destroy(): void {
    this.unsubscribe()
    this.listening.abort()
  }

  private readInputs(): unknown[] {
    return [this.view.state.field(modeField).source, this.view.hasFocus, places.peek()]
  }

  private drawAll(): void {
    const { state, visibleRanges } = this.view
    this.isStale = false
    this.decorations = state.field(modeField).source ? Decoration.none : Decoration.set(this.draw(visibleRanges), true)
  }

  private draw(ranges: readonly Range[]): Placed<Decoration>[] {
    const { state, hasFocus } = this.view
    // Find selects a match while the focus is in its own field.
    const carets = state.selection.ranges.filter(({ empty }) => hasFocus || !empty)
    return decorate(state, this.path, ranges, carets)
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
