// Reads the marks again as the text and the records change: at once where delimiters come or go, else after a pause.
import type { Extension } from '@codemirror/state'
import { type EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import type { MarkedText } from '@stockpot/core'
import { ySyncAnnotation } from 'y-codemirror.next'
import type { LiveDocument } from '../live/LiveDocument.ts'
import { marksField, setMarks } from './field.ts'
import { keepsMarks } from './guard.ts'

/** Longer than the gap between two keys. A reading takes time in step with the text, and so does the pause before it. */
function pauseFor(length: number): number {
  return 300 + length / 1000
}

/** Typing that never pauses is read after this many pauses' worth of time. */
const MOST_PAUSES = 10

function touchesDelimiters({ changes, startState }: ViewUpdate): boolean {
  let found = false
  changes.iterChanges((from, to, _start, _end, inserted) => {
    // Every delimiter has a brace within two characters of each of its own.
    found ||= /[{}]/.test(startState.sliceDoc(Math.max(0, from - 2), to + 2)) || /[{}]/.test(inserted.toString())
  })
  return found
}

/** Typed suggestions bring their marks with them. */
function hasMarksRight({ state, transactions }: ViewUpdate): boolean {
  return transactions.every((made) =>
    made.annotation(ySyncAnnotation) ? made.effects.some((effect) => effect.is(setMarks)) : state.facet(keepsMarks),
  )
}

export function markReading(
  live: LiveDocument,
  first: MarkedText,
  readView: (view: EditorView) => MarkedText,
  onRead: (marked: MarkedText) => void,
): Extension {
  const plugin = ViewPlugin.define((view: EditorView) => {
    let timer: ReturnType<typeof setTimeout> | undefined
    let due = false
    let deadline = 0
    let details = live.details.list.peek()
    const read = (): void => {
      clearTimeout(timer)
      timer = undefined
      due = false
      const marked = readView(view)
      // Typed suggestions may have just brought the view these very marks.
      const isKnown = marked.marks === view.state.field(marksField) && details === live.details.list.peek()
      details = live.details.list.peek()
      if (!isKnown) view.dispatch({ effects: setMarks.of(marked.marks) })
      onRead(marked)
    }
    // A microtask runs after the editor's update, and before the browser paints it.
    const readNow = (): void => {
      due = true
      queueMicrotask(() => due && read())
    }
    const readLater = (pause: number): void => {
      if (timer === undefined) deadline = performance.now() + MOST_PAUSES * pause
      clearTimeout(timer)
      timer = setTimeout(read, Math.min(pause, deadline - performance.now()))
    }
    const stops = [live.records.of('suggestions').subscribe(readNow), live.details.list.subscribe(readNow)]
    due = false
    return {
      update(update: ViewUpdate): void {
        if (!update.docChanged) return
        if (!hasMarksRight(update) && touchesDelimiters(update)) readNow()
        else readLater(pauseFor(update.state.doc.length))
      },
      destroy(): void {
        clearTimeout(timer)
        due = false
        for (const stop of stops) stop()
      },
    }
  })
  return [marksField.init(() => first.marks), plugin]
}
