import type { EditorView, ViewUpdate } from '@codemirror/view'
import { anchorOf, placeThread, StockpotError, type ThreadRecord } from '@stockpot/core'
import type { LiveDocument } from '../live/LiveDocument.ts'
import { hasReading, marksField } from '../marks/field.ts'
import { toStored, toView } from '../suggesting/offsets.ts'
import { Conversations } from './Conversations.ts'
import { DRAFT, type PlacedThread, setActiveThread, setThreads, threadsField } from './field.ts'

type Passage = Pick<ThreadRecord, 'anchor' | 'quote'>

const WHOLE_DOCUMENT: Passage = { anchor: null, quote: null }
const DRAFT_PASSAGE = 'draft passage'

/** Keeps `threadsField` current: the socket's threads and the comment being written, each at its passage. */
export class ThreadPlaces {
  readonly conversations: Conversations
  /** Held by Yjs ids as a thread's is, so that others may type while the comment is written. */
  private draft: Passage | undefined
  private due = false
  private readonly unsubscribe: () => void

  constructor(
    private readonly view: EditorView,
    private readonly live: LiveDocument,
    private readonly onCards: boolean,
  ) {
    this.conversations = new Conversations(live.server, live.name)
    if (this.conversations.draft(DRAFT))
      this.draft = JSON.parse(this.conversations.draft(DRAFT_PASSAGE) || 'null') ?? WHOLE_DOCUMENT
    this.unsubscribe = live.records.of('threads').subscribe(() => this.placeSoon())
  }

  update(update: ViewUpdate): void {
    const { state, startState } = update
    if (hasReading(update) || state.field(threadsField).active !== startState.field(threadsField).active)
      this.placeSoon()
  }

  destroy(): void {
    this.due = false
    this.unsubscribe()
  }

  /** On the selection, or else on the whole document. Words that were already written are kept. */
  beginComment(): void {
    const { state } = this.view
    const [from, to] = [toStored(state, state.selection.main.from), toStored(state, state.selection.main.to)]
    const { characters } = this.live.read()
    const quote = characters.text.slice(from, to)
    const passage = quote.trim() ? { anchor: anchorOf(characters, { from, to }), quote } : undefined
    this.setDraft(passage ?? (this.conversations.draft(DRAFT) ? this.draft : undefined) ?? WHOLE_DOCUMENT, DRAFT)
  }

  /** A comment that has words stays where it is. */
  leaveComment(): void {
    this.setDraft(this.conversations.draft(DRAFT) ? this.draft : undefined, undefined)
  }

  async sendComment(text: string): Promise<void> {
    // After this round trip the server has this browser's text, and so the passage.
    await this.live.connection.committed().catch(() => {
      throw new StockpotError(
        'unavailable',
        'There is no connection. Your comment is kept here: send it once you are back online.',
      )
    })
    const { characters } = this.live.read()
    const at = this.draft && placeThread(characters, this.draft)
    if (this.draft?.anchor && !at) {
      this.setDraft(WHOLE_DOCUMENT, DRAFT)
      throw new StockpotError('conflict', 'The passage has been deleted. Send again to comment on the whole document.')
    }
    const { id } = await this.conversations.start(at ? { at, quote: characters.text.slice(at.from, at.to) } : {}, text)
    const stayed = this.view.state.field(threadsField).active === DRAFT
    if (stayed && matchMedia('(pointer: fine)').matches) this.view.focus()
    this.setDraft(undefined, stayed ? id : this.view.state.field(threadsField).active)
  }

  private setDraft(passage: Passage | undefined, active: string | undefined): void {
    this.draft = passage
    this.conversations.keepDraft(DRAFT_PASSAGE, passage ? JSON.stringify(passage) : '')
    const { head } = this.view.state.selection.main
    this.view.dispatch({
      effects: [setThreads.of(this.place(active)), setActiveThread.of(active)],
      // The passage's tint takes over from the selection.
      selection: active === DRAFT ? { anchor: head } : undefined,
    })
  }

  /** A view cannot be updated from within an update. */
  private placeSoon(): void {
    this.due = true
    queueMicrotask(() => {
      if (!this.due) return
      this.due = false
      const { all, active } = this.view.state.field(threadsField)
      if (active !== DRAFT && !this.conversations.draft(DRAFT)) this.draft = undefined
      const placed = this.place(active)
      if (placed.length + all.length > 0) this.view.dispatch({ effects: setThreads.of(placed) })
    })
  }

  private records(active: string | undefined): ThreadRecord[] {
    const open = this.live.records.of('threads').peek()
    const ids = new Set([DRAFT, ...open.map(({ id }) => id)])
    // A thread that is resolved under someone's eyes, or under their reply, stays until they leave it.
    const lingering = this.view.state
      .field(threadsField)
      .all.filter(({ id }) => !ids.has(id) && (id === active || this.conversations.draft(id)))
      .map((thread): ThreadRecord => ({ ...thread, status: 'resolved' }))
    const blank = { id: DRAFT, suggestion_id: null, status: 'open' as const, resolved_by: null, comments: [] }
    return [...open, ...lingering, ...(this.draft ? [{ ...blank, ...this.draft }] : [])]
  }

  private place(active: string | undefined): PlacedThread[] {
    const { state } = this.view
    const records = this.records(active)
    if (records.length === 0) return []
    const { characters } = this.live.read()
    const marks = new Map(state.field(marksField).map((mark) => [mark.id, mark]))
    const placed = records.flatMap((record): PlacedThread[] => {
      const mark = marks.get(record.suggestion_id ?? '')
      if (mark) return this.onCards ? [] : [{ ...record, range: { from: mark.from, to: mark.to }, detached: false }]
      const stored = placeThread(characters, record)
      if (stored)
        return [
          { ...record, range: { from: toView(state, stored.from, 1), to: toView(state, stored.to) }, detached: false },
        ]
      const was = record.anchor && characters.find(record.anchor.first)
      const range = was ? { from: toView(state, was.at), to: toView(state, was.at) } : null
      // The socket no longer says where a resolved thread goes, so its passage may only have been replaced.
      return [{ ...record, range, detached: record.anchor !== null && record.status === 'open' }]
    })
    return placed.sort((a, b) => (a.range?.from ?? -1) - (b.range?.from ?? -1))
  }
}
