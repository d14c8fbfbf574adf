import { Compartment, EditorState, type Extension } from '@codemirror/state'
import { EditorView, keymap, ViewPlugin } from '@codemirror/view'
import { computed, effect, type ReadonlySignal, type Signal, signal } from '@preact/signals-core'
import { hasScope, type MarkedText, type Principal } from '@stockpot/core'
import { yCollab } from 'y-codemirror.next'
import * as Y from 'yjs'
import { collisionNotice } from './collisions/notice.ts'
import type { LiveDocument } from './live/LiveDocument.ts'
import { pastFilters } from './live/past-filters.ts'
import { markDisplay } from './marks/display.ts'
import { copiedText, explain, keepsMarks, markGuard } from './marks/guard.ts'
import { markReading } from './marks/reading.ts'
import { markStyles } from './marks/styles.ts'
import { cursors } from './presence/cursors.ts'
import { Binding, type Mode } from './suggesting/Binding.ts'
import { aheadField } from './suggesting/offsets.ts'
import { readOnly } from './suggesting/read-only.ts'
import { Typist } from './suggesting/Typist.ts'
import { threads } from './threads/extension.ts'
import { mayChoose, mayComment } from './threads/field.ts'

export interface LiveEditorOptions {
  /** Who is at the keyboard. Their scopes decide what typing does. */
  principal: ReadonlySignal<Principal>
  /** Shows the person a sentence, such as why an edit was refused. */
  notify(message: string): void
}

/** Binds one CodeMirror view to a document that is ready. Start the view with `marked.value.text` and `extension`. */
export class LiveEditor {
  readonly extension: Extension
  /** The last reading of the view's text, which trails the keystrokes. */
  readonly marked: Signal<MarkedText>
  /** The Suggesting switch. It makes a difference only to those who may write. */
  readonly suggesting: Signal<boolean>
  readonly mode: ReadonlySignal<Mode>
  readonly canUndo = signal(false)
  readonly canRedo = signal(false)
  /** It follows only what the view writes, so nobody undoes another's change. */
  readonly undoManager: Y.UndoManager
  private readonly role: ReadonlySignal<keyof typeof RIGHTS>
  private readonly typist: Typist
  private readonly binding: ViewPlugin<Binding>
  private readonly writing = new Compartment()
  private readonly rights = new Compartment()
  private readonly direct: Extension
  private readonly drafted: Extension
  private shownIn: EditorView | undefined

  constructor(
    readonly live: LiveDocument,
    { principal, notify }: LiveEditorOptions,
  ) {
    const first = live.read().marked
    this.marked = signal(first)
    this.suggesting = signal(live.outbox.drafts.peek().size > 0)
    this.role = computed(() => {
      if (hasScope(principal.value, 'recipes:write')) return 'writer'
      return hasScope(principal.value, 'recipes:suggest') ? 'suggester' : 'reader'
    })
    this.mode = computed(() => {
      if (this.role.value === 'reader') return 'reading'
      return this.suggesting.value || this.role.value === 'suggester' ? 'suggesting' : 'editing'
    })
    this.typist = new Typist(live, principal.peek())
    this.undoManager = new Y.UndoManager(live.contents, { trackedOrigins: new Set([this.typist]) })
    for (const event of ['stack-item-added', 'stack-item-popped', 'stack-cleared'] as const)
      this.undoManager.on(event, () => this.countSteps())
    this.binding = ViewPlugin.define((view) => new Binding(view, live, this.typist, this.mode, () => this.configure()))
    this.direct = [yCollab(live.contents, null, { undoManager: this.undoManager }), pastFilters(live)]
    this.drafted = [aheadField, keepsMarks.of(true), this.binding]
    const readView = (view: EditorView): MarkedText => view.plugin(this.binding)?.marked() ?? live.read().marked
    this.extension = [
      // Offsets must equal those in the Y.Text, even if another client has put a carriage return there.
      EditorState.lineSeparator.of('\n'),
      EditorView.clipboardInputFilter.of((pasted) => pasted.replace(/\r\n?/g, '\n').toWellFormed()),
      EditorView.clipboardOutputFilter.of((_text, state) => copiedText(state)),
      this.undoKeys(),
      this.writing.of(this.needsDrafts ? this.drafted : this.direct),
      this.rights.of(RIGHTS[this.role.peek()]),
      cursors(live),
      markReading(live, first, readView, (marked) => {
        this.marked.value = marked
      }),
      markGuard,
      markDisplay,
      markStyles,
      threads(live),
      collisionNotice(live, principal.peek().name, notify),
      ViewPlugin.define((view) => ({ destroy: this.attach(view, notify) })),
      EditorView.updateListener.of(({ transactions }) => {
        for (const effect of transactions.flatMap(({ effects }) => effects))
          if (effect.is(explain)) notify(effect.value)
      }),
    ]
  }

  /** Takes back the person's own last edit or, while suggesting, their last change to a suggestion. */
  undo(): void {
    this.travel('undo')
  }

  redo(): void {
    this.travel('redo')
  }

  destroy(): void {
    this.undoManager.destroy()
  }

  private get needsDrafts(): boolean {
    return this.mode.value !== 'editing' || this.live.outbox.drafts.value.size > 0
  }

  private travel(way: 'undo' | 'redo'): void {
    if (this.mode.peek() === 'editing') this.undoManager[way]()
    else if (this.mode.peek() === 'suggesting') this.shownIn?.plugin(this.binding)?.travel(way)
    this.countSteps()
  }

  private undoKeys(): Extension {
    const run = (way: 'undo' | 'redo') => (): boolean => {
      this.travel(way)
      return true
    }
    return [
      keymap.of([
        { key: 'Mod-z', run: run('undo') },
        { key: 'Mod-y', mac: 'Mod-Shift-z', run: run('redo') },
        { key: 'Mod-Shift-z', run: run('redo') },
      ]),
      EditorView.domEventHandlers({
        beforeinput: ({ inputType }) =>
          inputType === 'historyUndo' ? run('undo')() : inputType === 'historyRedo' && run('redo')(),
      }),
    ]
  }

  private countSteps(): void {
    const { undoStack, redoStack } = this.undoManager
    const mode = this.mode.peek()
    const { undo, redo } = mode === 'editing' ? { undo: undoStack, redo: redoStack } : this.typist.history.stacks
    this.canUndo.value = mode !== 'reading' && undo.length > 0
    this.canRedo.value = mode !== 'reading' && redo.length > 0
  }

  /** Gives the way to let go of the view. */
  private attach(view: EditorView, notify: LiveEditorOptions['notify']): () => void {
    this.shownIn = view
    const needsDrafts = computed(() => this.needsDrafts)
    const stops = [
      // A view cannot be changed in the middle of its own update.
      ...[this.mode, this.role, needsDrafts].map((source) =>
        source.subscribe(() => queueMicrotask(() => this.configure())),
      ),
      effect(() => {
        const reason = this.live.outbox.refusal.value
        if (reason) notify(`Your suggestion is not saved. ${reason}`)
      }),
    ]
    return () => {
      this.shownIn = undefined
      for (const stop of stops) stop()
    }
  }

  /** Plain editing goes straight to y-codemirror.next, which needs the view to hold just what the Y.Text does. */
  private configure(): void {
    const view = this.shownIn
    if (!view) return
    this.countSteps()
    const writing = this.needsDrafts || view.plugin(this.binding)?.isLevel === false ? this.drafted : this.direct
    const rights = RIGHTS[this.role.value]
    if (this.writing.get(view.state) !== writing || this.rights.get(view.state) !== rights)
      view.dispatch({ effects: [this.writing.reconfigure(writing), this.rights.reconfigure(rights)] })
  }
}

const RIGHTS = {
  reader: [readOnly, mayComment.of(false), mayChoose.of(false)],
  suggester: mayChoose.of(false),
  writer: [],
}
