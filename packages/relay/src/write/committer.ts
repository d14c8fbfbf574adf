import { isQuiet } from '@stockpot/store/turns'
import type { Foundation } from '../parts.ts'

/** Under load, commits are this far apart, so that one flush to disk serves many keystrokes. */
const GROUP_MS = 10
/** They are further apart when many documents are typed in, or telling everyone takes long: time is then worth more. */
const CROWDED = { documents: 8, tellingMs: 2, groupMs: 20 }
const SWAMPED_DOCUMENTS = 24
const neverChanged = new Int32Array(new SharedArrayBuffer(4))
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

interface Follower {
  call(): void
  /** The documents whose keystrokes it waits for. Undefined for all. */
  documents: readonly number[] | undefined
}

/** Group commit. A keystroke is only logged here: nothing is applied or derived, and nobody hears of it until it is durable. */
export class Committer {
  private group = new Map<number, Keystroke[]>()
  /** The group that is being committed. */
  private storing: Map<number, Keystroke[]> | undefined
  private followers: Follower[] = []
  /** Since when each document's keystrokes have been waiting for a lock. */
  private lockedSince = new Map<number, number>()
  private bytes = 0
  private nextBeat = 0
  /** From when a beat is scheduled until it has ended. */
  private busy = false
  private swamped = false
  /** Node counts this time as busy. */
  nappedMs = 0

  constructor(private readonly foundation: Foundation) {}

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
    this.followers.push({ call, documents })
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
    const wait = this.nextBeat - performance.now()
    if (wait <= 0) setImmediate(this.beat)
    else if (this.swamped && !this.foundation.store.bus && isQuiet()) setImmediate(this.nap)
    else setTimeout(this.beat, wait)
  }

  /**
   * With typing in very many documents, waking for each keystroke costs more than committing it, and nothing is done
   * with it before the next beat anyway. So while there is no other work, the thread sleeps, and then reads them all.
   */
  private readonly nap = (): void => {
    const ms = Math.max(0, this.nextBeat - performance.now())
    Atomics.wait(neverChanged, 0, 0, ms)
    this.nappedMs += ms
    setImmediate(this.beat)
  }

  private readonly beat = async (): Promise<void> => {
    const { group, followers } = this
    const { store, news, logger } = this.foundation
    const start = performance.now()
    this.storing = group
    this.group = new Map()
    this.followers = []
    this.bytes = 0
    let telling = start
    let locked: number[] = []
    try {
      const appended = group.size > 0 ? await store.appendKeystrokes(group) : undefined
      locked = this.putBack(appended?.locked ?? [], group)
      telling = performance.now()
      for (const [document, updates] of group)
        news.emit('commit', { document, after: appended?.before?.get(document), updates })
    } catch (error) {
      logger.error({ err: error, documents: group.size }, 'Could not store edits; their senders will send them again')
      for (const keystrokes of group.values()) for (const { sender } of keystrokes) sender.lost()
    }
    this.storing = undefined
    const later: Follower[] = []
    for (const { call, documents = locked } of followers) {
      const awaited = documents.filter((document) => locked.includes(document))
      if (awaited.length > 0) later.push({ call, documents: awaited })
      else call()
    }
    this.followers = later.concat(this.followers)
    const crowded = group.size >= CROWDED.documents || performance.now() - telling >= CROWDED.tellingMs
    this.nextBeat = start + (crowded ? CROWDED.groupMs : GROUP_MS)
    this.swamped = group.size >= SWAMPED_DOCUMENTS
    this.busy = false
    if (this.swamped || this.group.size > 0 || this.followers.length > 0) this.schedule()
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
      this.foundation.logger.error({ document }, 'A document stays locked; its editors will send their edits again')
      for (const { sender } of keystrokes) sender.lost()
    }
    return [...this.lockedSince.keys()]
  }
}
