import type { Logger } from '@stockpot/core'
import type { Store } from '@stockpot/store'
import type { Events } from './events.ts'

/** Under load, commits are this far apart, so that one flush to disk serves many keystrokes. */
const GROUP_MS = 10
/** Commits are spaced further apart when many documents are typed in or broadcasting is slow, since larger groups save CPU. */
const CROWDED = { documents: 8, broadcastMs: 2, groupMs: 20 }
/** Others wait for a document's keystrokes, so after this long behind a lock they go back to their senders. */
const LOCK_PATIENCE_MS = 30_000
const CONGESTED_BYTES = 32 * 1024 * 1024

export interface Typist {
  /** Its updates were not stored. It must be made to send them again. */
  lost(): void
}

interface Keystroke {
  principal: string
  bytes: Uint8Array
  sender: Typist
}

interface Waiter {
  call(): void
  /** The documents whose keystrokes it waits for. Undefined for all. */
  documents: readonly number[] | undefined
}

/** Group commit. A keystroke is only logged here: nothing is applied or derived, and nobody hears of it until it is durable. */
export class Committer {
  private group = new Map<number, Keystroke[]>()
  /** The group that is being committed. */
  private storing: Map<number, Keystroke[]> | undefined
  private waiters: Waiter[] = []
  /** Since when each document's keystrokes have been waiting for a lock. */
  private lockedSince = new Map<number, number>()
  private bytes = 0
  private nextFlush = 0
  /** From when a flush is scheduled until it has ended. */
  private busy = false

  constructor(
    private readonly store: Store,
    private readonly events: Events,
    private readonly logger: Logger,
  ) {}

  /** Whether senders should wait before they add more. */
  get congested(): boolean {
    return this.bytes > CONGESTED_BYTES
  }

  add(document: number, keystroke: Keystroke): void {
    const keystrokes = this.group.get(document)
    if (keystrokes) keystrokes.push(keystroke)
    else this.group.set(document, [keystroke])
    this.bytes += keystroke.bytes.length
    this.schedule()
  }

  /** Calls back once what has been added so far, to these documents or to all, is committed and announced, or lost. */
  afterCommit(call: () => void, documents?: readonly number[]): void {
    this.waiters.push({ call, documents })
    this.schedule()
  }

  /** Resolves once all that has been added so far is committed or lost. */
  async settled(): Promise<void> {
    if (this.busy) await new Promise<void>((resolve) => this.afterCommit(resolve))
  }

  /** As `settled`, for one document. */
  async settledIn(document: number): Promise<void> {
    if (!this.group.has(document) && !this.storing?.has(document)) return
    await new Promise<void>((resolve) => this.afterCommit(resolve, [document]))
  }

  private schedule(): void {
    if (this.busy) return
    this.busy = true
    const wait = this.nextFlush - performance.now()
    if (wait <= 0) setImmediate(this.flush)
    else setTimeout(this.flush, wait)
  }

  private readonly flush = async (): Promise<void> => {
    const { group, waiters } = this
    const { store, events, logger } = this
    const start = performance.now()
    this.storing = group
    this.group = new Map()
    this.waiters = []
    this.bytes = 0
    let broadcastStart = start
    let locked: number[] = []
    try {
      const appended = group.size > 0 ? await store.appendKeystrokes(group) : undefined
      locked = this.putBack(appended?.locked ?? [], group)
      broadcastStart = performance.now()
      for (const [document, updates] of group)
        events.emit('commit', { document, after: appended?.before?.get(document), updates })
    } catch (error) {
      logger.error({ err: error, documents: group.size }, 'Could not store edits; their senders will send them again')
      for (const keystrokes of group.values()) for (const { sender } of keystrokes) sender.lost()
    }
    this.storing = undefined
    const later: Waiter[] = []
    for (const { call, documents = locked } of waiters) {
      const awaited = documents.filter((document) => locked.includes(document))
      if (awaited.length > 0) later.push({ call, documents: awaited })
      else call()
    }
    this.waiters = later.concat(this.waiters)
    const crowded = group.size >= CROWDED.documents || performance.now() - broadcastStart >= CROWDED.broadcastMs
    this.nextFlush = start + (crowded ? CROWDED.groupMs : GROUP_MS)

    this.busy = false
    if (this.group.size > 0 || this.waiters.length > 0) this.schedule()
  }

  /** Moves these documents' keystrokes from the group that left them out to the front of the next. Returns those moved. */
  private putBack(documents: Iterable<number>, from: Map<number, Keystroke[]>): number[] {
    const { lockedSince } = this
    this.lockedSince = new Map()
    for (const document of documents) {
      const keystrokes = (from.get(document) ?? []).concat(this.group.get(document) ?? [])
      for (const { bytes } of from.get(document) ?? []) this.bytes += bytes.length
      from.delete(document)
      const since = lockedSince.get(document) ?? performance.now()
      if (performance.now() - since < LOCK_PATIENCE_MS) {
        this.group.set(document, keystrokes)
        this.lockedSince.set(document, since)
        continue
      }
      this.group.delete(document)
      this.logger.error({ document }, 'A document stays locked; its editors will send their edits again')
      for (const { sender } of keystrokes) sender.lost()
    }
    return [...this.lockedSince.keys()]
  }
}
