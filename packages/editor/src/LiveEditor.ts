import { EditorState, type Extension } from '@codemirror/state'
import { EditorView, keymap } from '@codemirror/view'
import { type Signal, signal } from '@preact/signals-core'
import type { MarkedText } from '@stockpot/core'
import { yCollab, yUndoManagerKeymap } from 'y-codemirror.next'
import * as Y from 'yjs'
import type { LiveDocument } from './live/LiveDocument.ts'
import { markDisplay } from './marks/display.ts'
import { copiedText, explain, markGuard } from './marks/guard.ts'
import { markReading, readText } from './marks/reading.ts'
import { cursors } from './presence/cursors.ts'

export interface LiveEditorOptions {
  /** Shows the person a sentence, such as why an edit was refused. */
  notify(message: string): void
}

/** Binds one CodeMirror view to a document that is ready. Start the view with `marked.value.text` and `extension`. */
export class LiveEditor {
  readonly extension: Extension
  /** It follows only what the view writes, so nobody undoes another's change. */
  readonly undoManager: Y.UndoManager
  /** The last reading of the text, which trails the keystrokes. */
  readonly marked: Signal<MarkedText>

  constructor(live: LiveDocument, { notify }: LiveEditorOptions) {
    const first = readText(live)
    this.marked = signal(first)
    this.undoManager = new Y.UndoManager(live.contents, { trackedOrigins: new Set() })
    this.extension = [
      // Offsets must equal those in the Y.Text, even if another client has put a carriage return there.
      EditorState.lineSeparator.of('\n'),
      EditorView.clipboardInputFilter.of((pasted) => pasted.replace(/\r\n?/g, '\n').toWellFormed()),
      EditorView.clipboardOutputFilter.of((_text, state) => copiedText(state)),
      yCollab(live.contents, null, { undoManager: this.undoManager }),
      keymap.of(yUndoManagerKeymap),
      cursors(live),
      markReading(live, first, (marked) => {
        this.marked.value = marked
      }),
      markGuard,
      markDisplay,
      EditorView.updateListener.of(({ transactions }) => {
        for (const effect of transactions.flatMap(({ effects }) => effects))
          if (effect.is(explain)) notify(effect.value)
      }),
    ]
  }

  destroy(): void {
    this.undoManager.destroy()
  }
}
