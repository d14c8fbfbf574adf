import { type Limits, StockpotError } from '@stockpot/core'

/** A longer update is no keystroke. */
export const LARGE_UPDATE_BYTES = 64 * 1024
/** About what a stream spends on each write that it queues. */
export const WRITE_OVERHEAD_BYTES = 256
/** Any socket may hold this much at any time, so its age counts only from here. */
const ORDINARY_BYTES = 4096
const MAX_AGE_MS = 10_000

/** The memory held for all sockets together. Past the limit, it drops those that have held the most for the longest. */
export class Budget {
  private readonly limit: number
  private readonly accounts = new Set<Account>()
  /** How many sockets wait to be sent each buffer. A broadcast is in memory once. */
  private readonly recipients = new Map<Buffer, number>()
  private total = 0
  private reserved = 0

  constructor({ socketBufferBytes, frameBytes }: Pick<Limits, 'socketBufferBytes' | 'frameBytes'>) {
    this.limit = Math.max(socketBufferBytes, 4 * frameBytes)
  }

  get bytes(): number {
    return this.total
  }

  open(drop: () => void): Account {
    const account = new Account(this, drop)
    this.accounts.add(account)
    return account
  }

  /** Counts an update until `work` has stored it. Dropping its socket would free nothing, so too many are refused. */
  async reserve<T>(bytes: number, work: () => Promise<T>): Promise<T> {
    if (this.reserved + bytes > this.limit / (bytes > LARGE_UPDATE_BYTES ? 4 : 2))
      throw new StockpotError('unavailable', 'Too many edits are waiting to be stored. Reconnect to send it again.')
    this.reserved += bytes
    this.add(bytes)
    try {
      return await work()
    } finally {
      this.reserved -= bytes
      this.add(-bytes)
    }
  }

  add(bytes: number): void {
    this.total += bytes
    while (bytes > 0 && this.total > this.limit && this.accounts.size > 0) this.dropHeaviest()
  }

  addRecipient(frames: Buffer, change: 1 | -1): void {
    const before = this.recipients.get(frames) ?? 0
    if (before + change > 0) this.recipients.set(frames, before + change)
    else this.recipients.delete(frames)
    this.add(change * (WRITE_OVERHEAD_BYTES + (before === 0 || before + change === 0 ? frames.length : 0)))
  }

  remove(account: Account): void {
    this.accounts.delete(account)
  }

  private dropHeaviest(): void {
    const now = performance.now()
    const heaviest = [...this.accounts].reduce((a, b) => (b.weight(now) > a.weight(now) ? b : a))
    heaviest.close()
    heaviest.drop()
  }
}

/** What is held for one socket. Once it is closed, it counts nothing. */
export class Account {
  private readonly queued = new Set<Buffer>()
  private queuedBytes = 0
  private ownBytes = 0
  private since = 0
  private closed = false

  constructor(
    private readonly budget: Budget,
    readonly drop: () => void,
  ) {}

  /** Bytes held for this socket alone. A negative number gives them back. */
  add(bytes: number): void {
    if (this.closed || bytes === 0) return
    this.noteAge()
    this.ownBytes += bytes
    this.budget.add(bytes)
  }

  /** Frames that wait to be sent, which other sockets may share. */
  enqueue(frames: Buffer): void {
    if (this.closed || this.queued.has(frames)) return
    this.noteAge()
    this.queued.add(frames)
    this.queuedBytes += frames.length + WRITE_OVERHEAD_BYTES
    this.budget.addRecipient(frames, 1)
  }

  dequeue(frames: Buffer): void {
    if (!this.queued.delete(frames)) return
    this.queuedBytes -= frames.length + WRITE_OVERHEAD_BYTES
    this.budget.addRecipient(frames, -1)
  }

  /** Bytes times age: a large download that has just begun weighs less than a smaller one that has stalled. */
  weight(now: number): number {
    const bytes = this.ownBytes + this.queuedBytes
    return bytes * (1 + (bytes > ORDINARY_BYTES ? Math.min(now - this.since, MAX_AGE_MS) : 0))
  }

  close(): void {
    for (const frames of this.queued) this.dequeue(frames)
    this.add(-this.ownBytes)
    this.closed = true
    this.budget.remove(this)
  }

  private noteAge(): void {
    if (this.ownBytes + this.queuedBytes <= ORDINARY_BYTES) this.since = performance.now()
  }
}
