import { Compartment, type Extension } from '@codemirror/state'
import { EditorView, type ViewUpdate } from '@codemirror/view'
import { signal } from '@preact/signals'
import { type LiveDocument, LiveEditor, mayComment, threadsField, threadsOnCards } from '@stockpot/editor'
import { may } from '../connection/session.ts'
import { toast } from '../design/toasts.tsx'
import { DecisionUndo } from './review/DecisionUndo.ts'
import { Review } from './review/Review.ts'
import { suggestAtSelection } from './review/SuggestDialog.tsx'
import { createView, readOnly, writing } from './text/view.ts'

/** A document's text on screen, and what the panels around it need to know. */
export class Editor extends LiveEditor {
  readonly view: EditorView
  readonly review: Review
  readonly decisions = new DecisionUndo(this.undoManager)
  /** The threads that the margin has, and the one that the person is at. */
  readonly threads = signal<{ count: number; active?: string }>({ count: 0 })
  private readonly role = new Compartment()

  constructor(readonly live: LiveDocument) {
    super(live, { notify: toast })
    this.view = createView(live, this.marked.peek().text, [
      this.extension,
      this.role.of(this.rights()),
      threadsField,
      threadsOnCards.of(true),
      EditorView.updateListener.of((update) => this.follow(update)),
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
    this.decisions.destroy()
    this.view.destroy()
    super.destroy()
  }

  private follow(update: ViewUpdate): void {
    this.review.follow(update)
    this.decisions.follow(update)
    const { all, active } = update.state.field(threadsField)
    const before = this.threads.peek()
    if (before.count !== all.length || before.active !== active) this.threads.value = { count: all.length, active }
  }

  private rights(): Extension {
    const text = may('recipes:write') ? writing(this.live) : readOnly((typed) => this.suggest(typed))
    return [text, mayComment.of(may('recipes:suggest'))]
  }
}
