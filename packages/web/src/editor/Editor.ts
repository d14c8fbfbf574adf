import { Compartment } from '@codemirror/state'
import { EditorView, type ViewUpdate } from '@codemirror/view'
import { computed, signal } from '@preact/signals'
import { plainText } from '@stockpot/cooklang'
import { type LiveDocument, LiveEditor, quotedAs, threadsField, threadsOnCards } from '@stockpot/editor'
import { isRecipeAt } from '../connection/files.ts'
import { plainMessage } from '../connection/plain-message.ts'
import { currentSession, may, session } from '../connection/session.ts'
import { noteTyping } from '../connection/typing.ts'
import { toast, toastFailure } from '../design/toasts.tsx'
import { storedSignal } from '../offline/stored-signal.ts'
import { DecisionUndo } from './review/DecisionUndo.ts'
import { Review } from './review/Review.ts'
import { createView } from './text/view.ts'
import { hasUserEvent } from './user-events.ts'

/** The documents in which the person left Suggesting on, so that they never come back to editing unawares. */
const suggestingIn = storedSignal<number[]>('suggesting', [])

/** A document's text on screen, and what the panels around it need to know. */
export class Editor extends LiveEditor {
  readonly view: EditorView
  readonly review: Review
  readonly decisions = new DecisionUndo(this.undoManager)
  /** The threads that the margin has, and the one that the person is at. */
  readonly threads = signal<{ count: number; active?: string }>({ count: 0 })
  /** Whether the text is tinted by who wrote it. */
  readonly showsAuthors = signal(false)
  private readonly tint = new Compartment()

  constructor(live: LiveDocument) {
    const { principal } = currentSession()
    // The session ends a moment before the page goes.
    super(live, {
      principal: computed(() => session.value?.principal ?? principal),
      notify: (message) => toast(plainMessage(message)),
    })
    if (suggestingIn.peek().includes(live.id)) this.suggesting.value = true
    this.view = createView(live, this.marked.peek().text, [
      this.extension,
      threadsOnCards.of(true),
      isRecipeAt(live.path) ? quotedAs.of(plainText) : [],
      this.tint.of([]),
      EditorView.updateListener.of((update) => this.follow(update)),
    ])
    this.review = new Review(this.view, live, () => this.mode.peek() === 'suggesting')
  }

  /** For those who may write. For others the role decides. */
  switchSuggesting(): void {
    if (!may('recipes:write')) return
    this.suggesting.value = !this.suggesting.peek()
    const others = suggestingIn.peek().filter((id) => id !== this.live.id)
    suggestingIn.value = this.suggesting.peek() ? [...others, this.live.id] : others
  }

  switchAuthors(): void {
    import('./authorship.ts').then(({ authorship }) => {
      if (!this.view.dom.isConnected) return
      this.showsAuthors.value = !this.showsAuthors.peek()
      this.view.dispatch({ effects: this.tint.reconfigure(this.showsAuthors.peek() ? authorship(this.live) : []) })
    }, toastFailure)
  }

  override destroy(): void {
    this.decisions.destroy()
    this.review.destroy()
    this.view.destroy()
    super.destroy()
  }

  private follow(update: ViewUpdate): void {
    if (hasUserEvent(update, ['input', 'delete'])) noteTyping()
    this.review.follow(update)
    this.decisions.follow(update)
    const { all, active } = update.state.field(threadsField)
    const before = this.threads.peek()
    if (before.count !== all.length || before.active !== active) this.threads.value = { count: all.length, active }
  }
}
