import { computed, effect, signal } from '@preact/signals-core'
import { contentsOf } from '@stockpot/core'
import { Awareness } from 'y-protocols/awareness'
import * as Y from 'yjs'
import { Connection } from './Connection.ts'
import { Copy, type CopyName } from './copies.ts'
import { LiveRecords } from './LiveRecords.ts'
import { SuggestionDetails } from './SuggestionDetails.ts'
import type { Server } from './server.ts'

const MOST_ROWS = 400

/** `kept`: offline, with edits that wait in this browser's storage. `unsaved`: the same, but storage has failed. */
export type SaveState = 'connecting' | 'saving' | 'saved' | 'offline' | 'kept' | 'unsaved'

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
  readonly id: number
  /** Whether it holds edits that the server has not confirmed. Undefined until the copy is read. */
  readonly unsent = signal<boolean>()
  /** A Y.Text may hold objects, which count in its offsets. Beside one, every edit would land in the wrong place. */
  readonly hasEmbeds = signal(false)
  private readonly copy: Copy
  private readonly hasText = signal(false)
  private readonly storageFailed = signal(false)
  private readonly stop = new AbortController()
  private writing = 0
  private confirming = false

  /** Whether there is something to show, from the server or from the copy. */
  readonly ready = computed(() => this.hasText.value && this.records.all.value !== undefined)

  readonly saveState = computed((): SaveState => {
    const state = this.connection.state.value
    if (state === 'connecting') return state
    if (state === 'open') return this.unsent.value ? 'saving' : 'saved'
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
    this.connection = new Connection(server, name, this.awareness, (changes) => {
      this.records.receive(changes)
      if (changes.complete || Object.keys(changes.suggestions).length > 0) void this.details.load()
    })
    this.contents.observe((event) => {
      if (event.transaction.local && !this.hasEmbeds.peek()) return
      const inserts = this.hasEmbeds.peek() ? this.contents.toDelta() : event.delta
      this.hasEmbeds.value = inserts.some(isEmbed)
    })
    void this.start()
  }

  removeEmbeds(): void {
    const parts: { insert: string }[] = this.contents.toDelta()
    this.contents.applyDelta(parts.map((part) => (isEmbed(part) ? { delete: 1 } : { retain: part.insert.length })))
  }

  close(): void {
    this.stop.abort()
    this.connection.close()
    this.doc.destroy()
  }

  private async start(): Promise<void> {
    const { updates = [], pending } = (await this.copy.load().catch(withoutStorage)) ?? {}
    const { signal } = this.stop
    if (signal.aborted) return
    this.doc.transact(() => {
      for (const update of updates) Y.applyUpdate(this.doc, update)
    })
    // A copy that another tab removed and then added to has gaps, which only the server can fill.
    this.hasText.value = updates.length > 0 && this.doc.store.pendingStructs === null
    if (pending) this.records.show({ ...pending.others, suggestions: pending.records })
    this.details.list.value = pending?.suggestions ?? []
    const stored = this.records.all.peek()
    this.doc.on('update', (update: Uint8Array, origin: unknown) =>
      this.updated(update, !this.connection.isServerOrigin(origin)),
    )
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
      effect(() => void (this.connection.fatalClose.value?.gone && this.copy.removeIfSent().catch(withoutStorage))),
    ]
    for (const stop of stops) signal.addEventListener('abort', stop)
    this.connection.connect()
    this.unsent.value = this.copy.unsent.length > 0
  }

  private caughtUp(): void {
    this.hasText.value = true
    void this.confirm()
  }

  private updated(update: Uint8Array, own: boolean): void {
    this.store(this.copy.add(update, own ? this.path : undefined))
    if (this.copy.rowCount > MOST_ROWS) this.store(this.copy.compact(Y.encodeStateAsUpdate(this.doc)))
    if (!own) return
    this.unsent.value = true
    void this.confirm()
  }

  private store(written: Promise<void>): void {
    this.writing++
    written
      .catch(() => {
        this.storageFailed.value = true
      })
      .finally(() => this.writing--)
  }

  private async confirm(): Promise<void> {
    if (this.confirming) return
    this.confirming = true
    try {
      for (let count = this.copy.unsent.length; count > 0; count = this.copy.unsent.length) {
        await this.connection.committed()
        this.copy.confirm(count).catch(withoutStorage)
      }
      this.unsent.value = false
    } catch {
      // The connection is down. Catching up sends the edits again, and asks again.
    }
    this.confirming = false
  }

  private wouldLoseEdits(): boolean {
    return this.unsent.peek() === true && (this.writing > 0 || this.storageFailed.peek())
  }
}
