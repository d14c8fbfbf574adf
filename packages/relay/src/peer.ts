import type { Duplex } from 'node:stream'
import { WebSocket } from 'ws'
import { closeCodes } from './protocol.ts'

const MESSAGE_TOO_BIG = 1009
const LONGEST_REASON = 123

/** As much of a reason as a close frame holds. The limit that it names is kept, whatever else is cut. */
function shortened(reason: string): string {
  const startOf = (bytes: number): string =>
    reason.slice(0, new TextEncoder().encodeInto(reason, new Uint8Array(bytes)).read)
  const start = startOf(LONGEST_REASON)
  const limit = reason.match(/\(STOCKPOT_LIMIT_[A-Z_]{1,40}\)/g)?.at(-1)
  return !limit || start.includes(limit) ? start : `${startOf(LONGEST_REASON - limit.length - 4)}... ${limit}`
}

/** ws closes an oversized message with 1009, which the stock provider would retry for ever. */
export class RelaySocket extends WebSocket {
  override close(code?: number, reason?: string | Buffer): void {
    if (code !== MESSAGE_TOO_BIG) super.close(code, reason)
    else super.close(closeCodes.tooLarge, 'The message is over the frame limit (STOCKPOT_LIMIT_FRAME_BYTES).')
  }
}

/** The far end of one websocket: how to write to it, and when to give up on it. */
export class Peer {
  private silentChecks = 0

  constructor(
    readonly websocket: WebSocket,
    private readonly stream: Duplex,
    private readonly queueLimit: number,
  ) {
    // ws closes the socket itself after an error.
    websocket.on('error', () => {})
    websocket.on('pong', () => this.heard())
  }

  get isOpen(): boolean {
    return this.websocket.readyState === WebSocket.OPEN
  }

  /** Writes whole frames past ws, which is safe because compression is off and ws writes its own frames whole too. */
  write(frames: Buffer): void {
    if (!this.isOpen) return
    if (this.stream.writableLength > this.queueLimit) this.websocket.terminate()
    else this.stream.write(frames)
  }

  close(code: number, reason: string): void {
    this.websocket.resume()
    this.websocket.close(code, shortened(reason))
  }

  heard(): void {
    this.silentChecks = 0
  }

  /** Called at intervals. A peer that has been silent for one is pinged, and one that stays silent is dropped. */
  checkAlive(): void {
    if (this.websocket.isPaused) return
    this.silentChecks++
    if (this.silentChecks > 2) this.websocket.terminate()
    else if (this.silentChecks > 1 && this.isOpen) this.websocket.ping()
  }
}
