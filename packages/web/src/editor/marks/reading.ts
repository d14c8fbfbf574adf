// Reads the marks again as the text and the records change: at once where delimiters come or go, else after a pause.
import type { Extension } from '@codemirror/state'
import { type EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import type { Starts } from '@stockpot/core'
import { Characters, DELIMITER_LENGTH, type MarkedText, readMarks } from '@stockpot/core'
import { ySyncAnnotation } from 'y-codemirror.next'
import type { LiveDocument } from '../live/LiveDocument.ts'
import { marksField, marksIn, setMarks } from './field.ts'

export function readText(live: LiveDocument): MarkedText {
  const characters = new Characters(live.contents)
  return readMarks(live, characters, live.records.of(characters))
}

/** A reading takes time in step with the text, and so does the pause between two. */
function pauseFor(length: number): number {
  return 120 + length / 1000
}

/** The suggestions that a change from the server makes, from the delimiters that it inserts. */
function insertedMarks({ changes }: ViewUpdate): Starts[] {
  const found: Starts[] = []
  let open: number | undefined
  let middle: number | undefined
  changes.iterChanges((_from, _to, start, _end, inserted) => {
    for (const { 0: delimiter, index } of inserted.toString().matchAll(/\{--|--\}\{\+\+|\+\+\}/g)) {
      const at = start + index
      if (delimiter === '{--') [open, middle] = [at, undefined]
      else if (delimiter !== '++}') middle ??= at
      else if (open !== undefined && middle !== undefined) {
        found.push([open, middle, middle + DELIMITER_LENGTH, at])
        open = undefined
      }
    }
  })
  return found
}

function inspectChanges({ changes, startState }: ViewUpdate): { delimiters: boolean; inMark: boolean } {
  const found = { delimiters: false, inMark: false }
  changes.iterChanges((from, to, start, end, inserted) => {
    found.inMark ||= marksIn(startState, { from, to }).some(({ state }) => state === 'intact')
    // Every delimiter has a brace within two characters of each of its own.
    const around = startState.sliceDoc(Math.max(0, from - 2), to + 2)
    found.delimiters ||= /[{}]/.test(around) || (end > start && /[{}]/.test(inserted.toString()))
  })
  return found
}

export function markReading(live: LiveDocument, first: MarkedText, onRead: (marked: MarkedText) => void): Extension {
  const plugin = ViewPlugin.define((view: EditorView) => {
    let timer: ReturnType<typeof setTimeout> | undefined
    let due = false
    const read = (): void => {
      clearTimeout(timer)
      timer = undefined
      due = false
      const marked = readText(live)
      view.dispatch({ effects: setMarks.of(marked.marks) })
      onRead(marked)
    }
    // A microtask runs after the editor's update, and before the browser paints it.
    const readNow = (): void => {
      due = true
      queueMicrotask(() => due && read())
    }
    const unsubscribe = live.records.pending.subscribe(readNow)
    due = false
    return {
      update(update: ViewUpdate): void {
        if (!update.docChanged) return
        const { delimiters, inMark } = inspectChanges(update)
        if (update.transactions.some((transaction) => transaction.annotation(ySyncAnnotation))) {
          const arrived = delimiters ? insertedMarks(update) : []
          if (arrived.length > 0) live.records.expect(new Characters(live.contents), arrived)
          // An agent's revision of its suggestion must not pass for someone's typing in it.
          if (arrived.length > 0 || inMark) void live.records.refresh()
        }
        if (delimiters) readNow()
        else timer ??= setTimeout(read, pauseFor(update.state.doc.length))
      },
      destroy(): void {
        clearTimeout(timer)
        due = false
        unsubscribe()
      },
    }
  })
  return [marksField.init(() => first.marks), plugin]
}
