// Stands between the view and the Y.Text in place of y-codemirror.next, whenever the person's edits must not simply be
// written. The view shows the Y.Text with the drafts marked in it. An edit changes the drafts, and before the next paint
// the view is made to show those; when the server's marks arrive, the text on screen is therefore the same already.
import {
  ChangeSet,
  type ChangeSpec,
  EditorSelection,
  type SelectionRange,
  type StateEffect,
  type Text,
} from '@codemirror/state'
import type { EditorView, PluginValue, ViewUpdate } from '@codemirror/view'
import type { ReadonlySignal } from '@preact/signals-core'
import { type Mark, type MarkedText, narrowed, type Splice, spliceContents } from '@stockpot/core'
import { YSyncConfig, ySyncAnnotation } from 'y-codemirror.next'
import type * as Y from 'yjs'
import type { LiveDocument } from '../live/LiveDocument.ts'
import { marksField, setMarks } from '../marks/field.ts'
import { explain } from '../marks/guard.ts'
import type { Frame } from './Frame.ts'
import { setAhead } from './offsets.ts'
import type { Input, Place, Typist } from './Typist.ts'

export type Mode = 'editing' | 'suggesting' | 'reading'

const COMPOSITION_CHECK_MS = 40
/** A phone's keyboard composes a word until the next begins, however long that takes. */
const LONGEST_IDLE_COMPOSITION_MS = 3000
const NOT_YOURS = 'You cannot change that suggestion. Comment on it, or suggest your own beside it.'

export class Binding implements PluginValue {
  /** The Y.Text when the view was last drawn, the changes that led from it to the view, and its own changes since. */
  private stored: Text
  private ahead: ChangeSet
  private remote: ChangeSet | undefined
  /** Made only when it is needed, since that takes a reading of the whole text. */
  private frame: Frame | undefined
  private input: Input | undefined
  private inputAt = 0
  private untaken = false
  private place: Place | undefined
  private due = false
  private timer: ReturnType<typeof setTimeout> | undefined
  private readonly fromElsewhere
  private readonly stops: (() => void)[]

  constructor(
    private readonly view: EditorView,
    private readonly live: LiveDocument,
    private readonly typist: Typist,
    private readonly mode: ReadonlySignal<Mode>,
    private readonly onSettled: () => void,
  ) {
    this.stored = view.state.doc
    this.ahead = ChangeSet.empty(this.stored.length)
    this.fromElsewhere = ySyncAnnotation.of(new YSyncConfig(live.contents, null))
    const observer = (event: Y.YTextEvent): void => this.receive(event)
    live.contents.observe(observer)
    this.stops = [
      () => live.contents.unobserve(observer),
      live.outbox.drafts.subscribe(() => this.schedule()),
      live.records.of('suggestions').subscribe(() => this.schedule()),
    ]
  }

  /** Whether the view holds just what the Y.Text does. */
  get isLevel(): boolean {
    return this.ahead.empty && !this.remote && !this.input
  }

  update({ transactions }: ViewUpdate): void {
    for (const transaction of transactions) {
      // A tap elsewhere ends a composition, and the caret must stay there.
      if (transaction.selection && !transaction.docChanged) this.place = undefined
      if (!transaction.docChanged || transaction.annotation(ySyncAnnotation)) continue
      const { changes, startState } = transaction
      this.frame ??= this.typist.frame()
      if (this.input) this.input.changes = this.input.changes.compose(changes)
      else {
        const backward = startState.selection.main.empty && !transaction.isUserEvent('delete.forward')
        const { frame } = this
        this.input = { frame, doc: startState.doc, changes, backward, composed: false, written: new Map(), newIds: [] }
      }
      this.input.composed ||= transaction.isUserEvent('input.type.compose')
      this.inputAt = performance.now()
      this.untaken = true
      this.schedule()
    }
  }

  /** The view's text and its marks. */
  marked(): MarkedText {
    this.settle()
    const { state } = this.view
    const { path } = this.live
    if (this.input) return { path, text: state.doc.toString(), marks: state.field(marksField) }
    this.frame ??= this.typist.frame()
    return { path, text: state.doc.toString(), marks: this.frame.shown.marks }
  }

  travel(way: 'undo' | 'redo'): void {
    this.settle()
    if (this.input) return
    this.place = this.typist.travel(way)
    this.settle()
  }

  destroy(): void {
    for (const stop of this.stops) stop()
    this.take()
    clearTimeout(this.timer)
    this.due = false
  }

  private receive({ delta }: Y.YTextEvent): void {
    const specs: ChangeSpec[] = []
    let at = 0
    for (const { insert, retain = 0, delete: removed = 0 } of delta) {
      // The page closes the view if an embed arrives. Until then it must only keep its offsets.
      if (!retain) specs.push({ from: at, to: at + removed, insert: typeof insert === 'object' ? ' ' : insert })
      at += retain + removed
    }
    const changes = ChangeSet.of(specs, this.remote?.newLength ?? this.stored.length, '\n')
    if (this.isLevel && this.live.outbox.drafts.peek().size === 0) {
      this.stored = changes.apply(this.stored)
      this.ahead = ChangeSet.empty(this.stored.length)
      this.frame = undefined
      this.view.dispatch({ changes, annotations: this.fromElsewhere, filter: false })
    } else {
      this.remote = this.remote?.compose(changes) ?? changes
      // The records that describe this update follow it in the same task.
      this.schedule()
    }
  }

  private schedule(): void {
    if (!this.due) queueMicrotask(() => this.settle())
    this.due = true
  }

  private settle(): void {
    if (!this.due) return
    const blocked = this.take()
    clearTimeout(this.timer)
    if (this.isComposing()) {
      // Marks drawn around a composition would end it. CodeMirror tells of its end only if that changes the text.
      this.due = false
      this.timer = setTimeout(() => this.schedule(), COMPOSITION_CHECK_MS)
      return
    }
    this.due = false
    this.draw(blocked)
    this.onSettled()
  }

  private isComposing(): boolean {
    if (!this.input?.composed || !this.view.compositionStarted || this.mode.peek() !== 'suggesting') return false
    return performance.now() - this.inputAt < LONGEST_IDLE_COMPOSITION_MS || !matchMedia('(pointer: coarse)').matches
  }

  /** Gives whether the input tried to change someone else's suggestion. */
  private take(): boolean {
    const { input } = this
    if (!input || !this.untaken || this.mode.peek() === 'reading') return false
    this.untaken = false
    const { frame, changes } = input
    const inDraft = frame.shown.marks.some(
      (mark) => frame.isDraft(mark) && changes.touchesRange(mark.from + 1, mark.to - 1),
    )
    if (this.mode.peek() === 'editing' && !inDraft && input.written.size === 0) {
      const splices: Splice[] = []
      changes.map(this.toCurrent()).iterChanges((at, to, _start, _end, text) => {
        splices.push({ at, remove: to - at, insert: text.toString() })
      })
      this.live.doc.transact(() => spliceContents(this.live.contents, splices), this.typist)
      return false
    }
    const { place, blocked } = this.typist.take(input, this.view.state.selection.main.head)
    this.place = place
    return blocked
  }

  /** From the view as it was last drawn to the Y.Text as it is now. */
  private toCurrent(): ChangeSet {
    const back = this.ahead.invert(this.stored)
    return this.remote ? back.compose(this.remote) : back
  }

  private draw(blocked: boolean): void {
    const { input, view, live } = this
    const { state } = view
    this.frame = this.isLevel && live.outbox.drafts.peek().size === 0 ? undefined : this.typist.frame()
    if (!this.frame) return
    const { shown, marks } = this.frame
    const stored = this.remote?.apply(this.stored) ?? this.stored
    const same = shown.changes.apply(stored).eq(state.doc)
    const isRight = same && !blocked && this.isInPlace(this.frame)
    const sinceDrawn = isRight ? undefined : this.toCurrent().compose(shown.changes)
    const { place } = this
    this.stored = stored
    this.ahead = shown.changes
    this.remote = this.input = this.place = undefined
    if (!sinceDrawn) return

    const caret = place
      ? this.offsetOf(place, marks, input, sinceDrawn)
      : input || same
        ? undefined
        : this.keptCaret(marks)
    const scrollIntoView = place !== undefined
    const effects: StateEffect<unknown>[] = [setMarks.of(shown.marks), setAhead.of(shown.changes.desc)]
    if (blocked) effects.push(explain.of(NOT_YOURS))
    const changes = same
      ? state.changes()
      : narrow(input?.changes.invert(input.doc).compose(sinceDrawn) ?? sinceDrawn, state.doc)
    view.dispatch({
      changes,
      selection: caret === undefined ? collapsed(state.selection.map(changes)) : EditorSelection.cursor(caret),
      effects,
      scrollIntoView,
      annotations: this.fromElsewhere,
      filter: false,
    })
  }

  /** Whether a view with the frame's text has its marks and its caret too, as after a key in a new side or a sending. */
  private isInPlace({ shown, marks }: Frame): boolean {
    const { input, place } = this
    const { state } = this.view
    if (this.remote || !sameMarks(state.field(marksField), shown.marks)) return false
    if (!input) return !place && sameShape(this.ahead, shown.changes)
    return place?.id !== undefined && this.offsetIn(place.id, place.at, marks) === state.selection.main.head
  }

  private offsetOf(
    { id, at }: Place,
    marks: readonly Mark[],
    input: Input | undefined,
    sinceDrawn: ChangeSet,
  ): number | undefined {
    if (id !== undefined) return this.offsetIn(id, at, marks)
    return input && narrow(sinceDrawn, input.doc).mapPos(Number(at), input.backward ? -1 : 1)
  }

  private offsetIn(id: string, at: Place['at'], marks: readonly Mark[]): number | undefined {
    const mark = this.successorOf(id, marks)
    if (!mark || typeof at !== 'number') return at === 'before' ? mark?.from : mark?.to
    const [side] = mark.newSide
    return side ? Math.min(side.from + at, side.to) : mark.to
  }

  /** A caret in a draft keeps its distance from the draft's end, however the text around it is redrawn. */
  private keptCaret(marks: readonly Mark[]): number | undefined {
    const { state } = this.view
    const { head, empty } = state.selection.main
    const mark = state.field(marksField).find(({ newSide: [side] }) => side && side.from <= head && head <= side.to)
    const next = mark && this.successorOf(mark.id, marks)
    const [was, is] = [mark?.newSide[0], next?.newSide[0]]
    if (!empty || !was || !is || !this.live.outbox.drafts.peek().has(next?.id ?? '')) return undefined
    return Math.max(is.from, is.to - (was.to - head))
  }

  private successorOf(id: string, marks: readonly Mark[]): Mark | undefined {
    const latest = this.live.outbox.latestId(id)
    return marks.find((mark) => mark.id === latest)
  }
}

/** CodeMirror maps a selection inside replaced text to one that ends before it starts, and then cannot replace it. */
function collapsed({ ranges }: EditorSelection): SelectionRange | undefined {
  const inverted = ranges.find(({ from, to }) => from > to)
  return inverted && EditorSelection.cursor(inverted.from)
}

function sameShape(a: ChangeSet, b: ChangeSet): boolean {
  return String(a.desc.toJSON()) === String(b.desc.toJSON())
}

function sameMarks(a: readonly Mark[], b: readonly Mark[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ id, from, to }, index) => id === b[index]?.id && from === b[index].from && to === b[index].to)
  )
}

/** The same changes, each without the text that it takes out and puts back. */
function narrow(changes: ChangeSet, doc: Text): ChangeSet {
  const specs: ChangeSpec[] = []
  changes.iterChanges((from, to, _start, _end, inserted) => {
    const splice = narrowed(from, doc.sliceString(from, to), inserted.toString())
    if (splice) specs.push({ from: splice.at, to: splice.at + splice.remove, insert: splice.insert })
  })
  return ChangeSet.of(specs, doc.length, '\n')
}
