import type { Duplex } from 'node:stream'
import { WebSocket } from 'ws'
import { type Account, type Budget, WRITE_OVERHEAD_BYTES } from './budget.ts'
import { truncateReason } from './close-codes.ts'

/** A write up to this size, to a stream with nothing queued, is not worth counting. */
const SMALL_WRITE_BYTES = 4096

/** The length of a client's frame with this payload (RFC 6455, section 5.2). */
function framed({ length }: Buffer): number {
  return length + (length < 126 ? 6 : length < 0x10000 ? 8 : 14)
}

/** One websocket as a transport: writing to it, counting the memory that it holds, and noticing that it is dead. */
export class Peer {
  readonly account: Account
  private silentChecks = 0
  private draining = false
  /** Bytes of the message that ws is still receiving. */
  private partial = 0
  /** The frames that ws has completed in the chunk at hand. */
  private completed = { bytes: 0, message: false }

  constructor(
    readonly websocket: WebSocket,
    private readonly stream: Duplex,
    private readonly queueLimit: number,
    budget: Budget,
  ) {
    this.account = budget.open(() => websocket.terminate())
    // ws closes the socket itself after an error.
    websocket.on('error', () => {})
    websocket.on('close', () => this.account.close())
    websocket.on('message', (data) => this.received(data as Buffer, true))
    websocket.on('pong', (data) => this.received(data, false))
    websocket.on('ping', (data) => {
      this.received(data, false)
      this.account.add(2 * WRITE_OVERHEAD_BYTES)
      websocket.pong(Buffer.from(data), false, () => this.account.add(-2 * WRITE_OVERHEAD_BYTES))
    })
    stream.on('data', (chunk: Buffer) => this.countPartial(chunk.length))
  }

  get isOpen(): boolean {
    return this.websocket.readyState === WebSocket.OPEN
  }

  /** Writes whole frames past ws, which is safe because compression is off and ws writes its own frames whole too. */
  write(frames: Buffer): void {
    if (!this.isOpen) return
    const { stream, account } = this
    const queued = stream.writableLength
    if (queued === 0 && frames.length <= SMALL_WRITE_BYTES) stream.write(frames)
    else if (queued > this.queueLimit) this.websocket.terminate()
    else {
      stream.write(frames, () => account.dequeue(frames))
      account.enqueue(frames)
    }
  }

  /** Resolves once the client has taken what was written to it, or has gone. */
  async drained(): Promise<void> {
    const { stream } = this
    if (!stream.writableNeedDrain) return
    this.draining = true
    await new Promise<void>((resolve) => {
      const done = (): void => {
        stream.off('drain', done).off('close', done)
        resolve()
      }
      stream.on('drain', done).on('close', done)
    })
    this.draining = false
    this.silentChecks = 0
  }

  close(code: number, reason: string): void {
    this.websocket.resume()
    this.websocket.close(code, truncateReason(reason))
  }

  /** Called at intervals. A client that has been silent for one is pinged, and one that stays silent is dropped. */
  checkAlive(): void {
    // While the server is the one that is slow, it reads no pongs.
    if (this.websocket.isPaused && !this.draining) return
    this.silentChecks++
    if (this.silentChecks > 2) this.websocket.terminate()
    else if (this.silentChecks > 1 && this.isOpen) this.websocket.ping()
  }

  private received(payload: Buffer, isMessage: boolean): void {
    this.silentChecks = 0
    this.completed.bytes += framed(payload)
    this.completed.message ||= isMessage
  }

  /** Runs after ws has read the chunk. */
  private countPartial(chunkBytes: number): void {
    const { completed } = this
    const rest = Math.max(0, this.partial + chunkBytes - completed.bytes)
    // The headers of a message's further fragments are not reported, and must not add up.
    const partial = completed.message ? Math.min(rest, chunkBytes) : rest
    this.account.add(partial - this.partial)
    this.partial = partial
    completed.bytes = 0
    completed.message = false
  }
}
