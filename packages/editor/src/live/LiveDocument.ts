import { computed, effect, signal } from '@preact/signals-core'
import { contentsOf, hasScope, otherShapesOf, type RecordChanges, type TypedOutcome } from '@stockpot/core'
import { Awareness } from 'y-protocols/awareness'
import * as Y from 'yjs'
import { type Reading, readDocument } from '../suggesting/drafts.ts'
import { Outbox } from '../suggesting/Outbox.ts'
import { tellAllTabs } from './announcements.ts'
import { Connection } from './Connection.ts'
import { Copy, type CopyName, refusedName } from './copies.ts'
import { LiveRecords } from './LiveRecords.ts'
import { SuggestionDetails } from './SuggestionDetails.ts'
import type { Identity, Server } from './server.ts'

const CONFIRM_AFTER_MS = 250
const MOST_UNCONFIRMED = 30
const MOST_ROWS = 400
const MAY_NOT_WRITE = 'Your role may not write here.'

/** `kept`: offline, with edits that wait in this browser's storage. `unsaved`: the same, but storage has failed.
 * `refused`: the server will not take a typed suggestion as it stands. */
export type SaveState = 'connecting' | 'saving' | 'saved' | 'offline' | 'kept' | 'unsaved' | 'refused'

const isEmbed = ({ insert }: { insert?: unknown }): boolean => insert !== undefined && typeof insert !== 'string'
const withoutStorage = (): undefined => undefined

/** A document in this browser: its Y.Doc, its stored copy and its connection to the server. */
export class LiveDocument {
  readonly doc = new Y.Doc()
  readonly contents = contentsOf(this.doc)
  readonly awareness = new Awareness(this.doc)
  readonly connection: Connection
  readonly records = new LiveRecords()
  readonly details: SuggestionDetails
  readonly outbox: Outbox
  readonly id: number
  /** Whether it holds edits or drafts that the server has not confirmed. Undefined until the copy is read. */
  readonly unsent = computed(() =>
    this.edited.value === undefined ? undefined : this.edited.value || this.outbox.drafts.value.size > 0,
  )
  /** A Y.Text may hold objects, which count in its offsets. Beside one, every edit would land in the wrong place. */
  readonly hasEmbeds = signal(false)
  /** What other editors have written outside the text, where nothing shows it. */
  readonly otherShapes = signal<string[]>([])
  private readonly copy: Copy
  private readonly edited = signal<boolean>()
  /** In a run of keys the server catches up now and then, which is not worth showing. */
  private readonly inRun = signal(false)
  private readonly hasText = signal(false)
  private readonly storageFailed = signal(false)
  private readonly stop = new AbortController()
  private reading: Reading | undefined
  /** Whether the copy is from the first release, which let a reader's keystroke into it. */
  private isOldCopy = false
  private writing = 0
  private confirming = false
  private confirmation: ReturnType<typeof setTimeout> | undefined

  /** Whether there is something to show, from the server or from the copy. */
  readonly ready = computed(() => this.hasText.value && this.records.all.value !== undefined)

  readonly saveState = computed((): SaveState => {
    const state = this.connection.state.value
    if (state === 'connecting') return state
    if (state === 'open' && this.outbox.refusal.value) return 'refused'
    if (state === 'open') return this.unsent.value || this.inRun.value ? 'saving' : 'saved'
    if (!this.unsent.value) return 'offline'
    return this.storageFailed.value ? 'unsaved' : 'kept'
  })

  /** Whoever shows the document keeps `path` current. */
  constructor(
    readonly server: Server,
    readonly name: CopyName,
    public path: string,
  ) {
    this.id = name[3]
    this.copy = new Copy(name)
    this.details = new SuggestionDetails(server, this.id)
    this.awareness.setLocalState(null)
    this.connection = new Connection(server, name, this.awareness, {
      onRecords: (changes) => this.receive(changes),
      prepare: (identity) => this.prepare(identity),
      hasUnsentEdits: () => this.edited.peek() === true,
      onDenied: () => void this.setAside(MAY_NOT_WRITE),
    })
    this.outbox = new Outbox({
      id: this.id,
      read: () => this.read(),
      isCurrent: () => this.connection.state.peek() === 'open',
      committed: () => this.connection.committed(),
      post: async (suggestions) => {
        type Answer = { outcomes: Record<string, TypedOutcome> }
        return (await server.post<Answer>('/api/suggestions/typed', { document_id: this.id, suggestions })).outcomes
      },
      keep: (draft) => {
        this.store(this.copy.keepDraft(draft, this.path))
        this.confirmSoon()
      },
      forget: (draft) => void this.copy.forgetDraft(draft).catch(withoutStorage),
    })
    this.doc.on('beforeObserverCalls', () => {
      this.reading = undefined
    })
    this.contents.observe((event) => {
      if (event.transaction.local && !this.hasEmbeds.peek()) return
      const inserts = this.hasEmbeds.peek() ? this.contents.toDelta() : event.delta
      this.hasEmbeds.value = inserts.some(isEmbed)
    })
    this.doc.on('afterTransaction', ({ local }) => {
      const shapes = !local && this.doc.share.size > 1 && otherShapesOf(this.doc)
      if (shapes && String(shapes) !== String(this.otherShapes.peek())) this.otherShapes.value = shapes
    })
    void this.start()
  }

  /** The text and its marks as they stand, without the drafts. It is worked out again only after a change. */
  read(): Reading {
    if (this.reading?.marked.path !== this.path)
      this.reading = readDocument(this, this.contents, this.records.of('suggestions').peek())
    return this.reading
  }

  /** Takes over the edits that another tab has stored and not sent. */
  async adoptUnsent(): Promise<void> {
    if (this.edited.peek() === undefined || !(await this.copy.hasOthersUnsent().catch(withoutStorage))) return
    const { updates = [], drafts = [] } = (await this.copy.load().catch(withoutStorage)) ?? {}
    if (this.stop.signal.aborted) return
    if (this.copy.unsent.length > 0) this.edited.value = true
    this.applyStored(updates)
    this.outbox.adopt(drafts)
    void this.confirm()
  }

  removeEmbeds(): void {
    const parts: { insert: string }[] = this.contents.toDelta()
    this.contents.applyDelta(parts.map((part) => (isEmbed(part) ? { delete: 1 } : { retain: part.insert.length })))
  }

  close(): void {
    if (this.unsent.peek()) tellAllTabs()
    this.stop.abort()
    clearTimeout(this.confirmation)
    this.outbox.close()
    this.connection.close()
    this.doc.destroy()
  }

  private async start(): Promise<void> {
    const { updates = [], drafts = [], pending } = (await this.copy.load().catch(withoutStorage)) ?? {}
    const { signal } = this.stop
    if (signal.aborted) return
    this.applyStored(updates)
    this.isOldCopy = pending !== undefined && !pending.others
    // A copy that another tab removed and then added to has gaps, which only the server can fill.
    this.hasText.value = updates.length > 0 && this.doc.store.pendingStructs === null
    if (pending) this.records.show({ ...pending.others, suggestions: pending.records })
    this.details.list.value = pending?.suggestions ?? []
    const stored = this.records.all.peek()
    this.doc.on('update', (update: Uint8Array, origin: unknown) => {
      if (origin !== this.copy) this.updated(update, !this.connection.isServerOrigin(origin))
    })
    this.outbox.adopt(drafts)
    addEventListener('beforeunload', (event) => this.wouldLoseEdits() && event.preventDefault(), { signal })

    const stops = [
      this.connection.state.subscribe((state) => state === 'open' && this.caughtUp()),
      effect(() => {
        const [all, suggestions] = [this.records.all.value, this.details.list.value]
        // Records that were only read from the copy may be older than those that another tab has stored since.
        if (!all || all === stored) return
        const { suggestions: records = [], ...others } = all
        this.copy.keepPending({ records, suggestions, others }).catch(withoutStorage)
      }),
      effect(() => void (this.connection.state.value === 'offline' && this.unsent.value && tellAllTabs())),
      effect(() => void (this.connection.fatalClose.value?.gone && this.copy.removeIfSent().catch(withoutStorage))),
    ]
    for (const stop of stops) signal.addEventListener('abort', stop)
    this.edited.value = this.copy.unsent.length > 0
    this.connection.connect()
  }

  private applyStored(updates: readonly Uint8Array[]): void {
    const apply = (): void => {
      for (const update of updates) Y.applyUpdate(this.doc, update)
    }
    Y.transact(this.doc, apply, this.copy, false)
  }

  private async prepare({ principal }: Identity): Promise<void> {
    await this.adoptUnsent()
    const mayWrite = hasScope(principal, 'recipes:write')
    const hasDrafts = this.outbox.drafts.peek().size > 0
    if (hasDrafts && !hasScope(principal, 'recipes:suggest')) await this.setAside('Your role may not suggest here.')
    else if (!mayWrite && (this.edited.peek() || (this.isOldCopy && !hasDrafts))) await this.setAside(MAY_NOT_WRITE)
  }

  /** Edits that the role may not make must neither keep the document shut, nor be written if the role is raised. */
  private async setAside(reason: string): Promise<void> {
    this.connection.close()
    const name = refusedName(this.name)
    const moving = this.unsent.peek() ? this.copy.setAside(name, reason) : this.copy.remove()
    const setAside = await moving.then(() => name, withoutStorage)
    this.connection.end({ gone: false, reason, setAside })
  }

  private receive(changes: RecordChanges): void {
    const known = new Set(
      this.records
        .of('suggestions')
        .peek()
        .map(({ id }) => id),
    )
    this.reading = undefined
    this.records.receive(changes)
    this.outbox.catchUp()
    // A suggestion changes several times a second while it is typed, and its details can wait for that to end.
    const isNews = ([id, record]: [string, RecordChanges['suggestions'][string]]): boolean =>
      !(record?.version && known.has(id))
    if (changes.complete || Object.entries(changes.suggestions).some(isNews)) void this.details.load()
  }

  private caughtUp(): void {
    this.hasText.value = true
    this.isOldCopy = false
    this.outbox.catchUp()
    void this.confirm()
  }

  private updated(update: Uint8Array, own: boolean): void {
    this.store(this.copy.add(update, own ? this.path : undefined))
    if (this.copy.rowCount > MOST_ROWS) this.store(this.copy.compact(Y.encodeStateAsUpdate(this.doc)))
    if (!own) return
    this.edited.value = true
    this.confirmSoon()
  }

  private store(written: Promise<void>): void {
    this.writing++
    written
      .catch(() => {
        this.storageFailed.value = true
      })
      .finally(() => this.writing--)
  }

  /** Each edit is sent and stored at once. Only the asking whether it has been committed is shared by a run of keys. */
  private confirmSoon(): void {
    clearTimeout(this.confirmation)
    this.inRun.value = true
    const isOverdue = this.copy.unsent.length >= MOST_UNCONFIRMED
    if (isOverdue) void this.confirm()
    this.confirmation = setTimeout(() => {
      this.inRun.value = false
      void this.confirm()
    }, CONFIRM_AFTER_MS)
  }

  private async confirm(): Promise<void> {
    if (this.confirming) return
    this.confirming = true
    try {
      for (let count = this.copy.unsent.length; count > 0; count = this.copy.unsent.length) {
        await this.connection.committed()
        this.copy.confirm(count).catch(withoutStorage)
      }
      this.edited.value = false
    } catch {
      // The connection is down. Catching up sends the edits again, and asks again.
    }
    this.confirming = false
  }

  private wouldLoseEdits(): boolean {
    return this.unsent.peek() === true && (this.writing > 0 || this.storageFailed.peek())
  }
}
