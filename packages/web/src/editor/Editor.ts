import { Compartment, type Extension } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { type LiveDocument, LiveEditor } from '@stockpot/editor'
import { may } from '../connection/session.ts'
import { toast } from '../design/toasts.tsx'
import { Review } from './review/Review.ts'
import { suggestAtSelection } from './review/SuggestDialog.tsx'
import { createView, readOnly, writing } from './text/view.ts'

/** A document's text on screen, and what the panels around it need to know. */
export class Editor extends LiveEditor {
  readonly view: EditorView
  readonly review: Review
  private readonly role = new Compartment()

  constructor(readonly live: LiveDocument) {
    super(live, { notify: toast })
    this.view = createView(live, this.marked.peek().text, [
      this.extension,
      this.role.of(this.rights()),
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

  override destroy(): void {
    this.view.destroy()
    super.destroy()
  }

  private rights(): Extension {
    return may('recipes:write') ? writing(this.live) : readOnly((typed) => this.suggest(typed))
  }
}
