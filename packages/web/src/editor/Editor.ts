import { Compartment, type Extension } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { type Signal, signal } from '@preact/signals'
import type { MarkedText } from '@stockpot/core'
import * as Y from 'yjs'
import { may } from '../connection/session.ts'
import { toast } from '../design/toasts.tsx'
import type { LiveDocument } from './live/LiveDocument.ts'
import { markReading, readText } from './marks/reading.ts'
import { Review } from './review/Review.ts'
import { suggestAtSelection } from './review/SuggestDialog.tsx'
import { createView, readOnly, writing } from './text/view.ts'

/** A document's text on screen, and what the panels around it need to know. */
export class Editor {
  readonly view: EditorView
  readonly review: Review
  /** It follows only what the view writes, so nobody undoes another's change. */
  readonly undoManager: Y.UndoManager
  /** The last reading of the text, which trails the keystrokes. */
  readonly marked: Signal<MarkedText>
  private readonly role = new Compartment()

  constructor(readonly live: LiveDocument) {
    const first = readText(live)
    this.marked = signal(first)
    this.undoManager = new Y.UndoManager(live.contents, { trackedOrigins: new Set() })
    this.view = createView(live, first.text, this.undoManager, [
      this.role.of(this.rights()),
      markReading(live, first, (marked) => {
        this.marked.value = marked
      }),
      EditorView.updateListener.of((update) => this.review.follow(update)),
    ])
    this.review = new Review(this.view, live)
  }

  roleChanged(): void {
    this.view.dispatch({ effects: this.role.reconfigure(this.rights()) })
  }

  /** `typed` is what the person began to put in place of the selection. */
  suggest(typed?: string): void {
    if (may('recipes:suggest')) suggestAtSelection(this.view, this.live, typed)
    else toast('Your role can read this, but not change it. Ask the owner to let you suggest or write.')
  }

  destroy(): void {
    this.view.destroy()
    this.undoManager.destroy()
  }

  private rights(): Extension {
    return may('recipes:write') ? writing(this.live) : readOnly((typed) => this.suggest(typed))
  }
}
