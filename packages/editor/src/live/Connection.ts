import { signal } from '@preact/signals-core'
import { type RecordChanges, StockpotError } from '@stockpot/core'
import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import type { Awareness } from 'y-protocols/awareness'
import { messageYjsSyncStep2, readUpdate } from 'y-protocols/sync'
import { messageAuth, messageSync, WebsocketProvider } from 'y-websocket'
import * as Y from 'yjs'
import { type CopyName, copyName } from './copies.ts'
import type { Identity, Server } from './server.ts'

/** The server sends this message back once all that came before it on the socket is committed. */
const MESSAGE_COMMITTED = 102
/** Asks for records. The server sends them under the same number, with the updates that they describe. */
const MESSAGE_RECORDS = 103
const CREDENTIAL_ENDED = 4401
const LONGEST_PAUSE = 5000
/** A state past these is left to the usual step 2, which holds only what the server lacks. */
const WHOLE_STATE = { bytes: 1024 * 1024, clients: 1000 }

/** Why the server will not take this document from this browser. `gone`: deleted, or no longer shared. */
export interface FatalClose {
  gone: boolean
  reason: string
  /** The copy is out of the way, so the document can be opened afresh. Its edits, if it had any, are under this name. */
  setAside?: CopyName
}

export interface ConnectionListener {
  onRecords(changes: RecordChanges): void
  /** Runs before each attempt to connect, and may close the connection instead. */
  prepare(identity: Identity): Promise<void>
  /** The server has dropped an edit, since the role may not write. */
  onDenied(): void
  hasUnsentEdits(): boolean
}

function fatalCloseOf(event: CloseEvent | null): FatalClose | undefined {
  if (event?.code === 1009) return { gone: false, reason: 'An edit is larger than the server takes at once.' }
  // An ended credential is for the session to settle: signing in again makes the same edits welcome.
  if (!event || event.code <= CREDENTIAL_ENDED || event.code > 4499) return undefined
  if (event.code === 4404) return { gone: true, reason: 'The document was deleted, or is no longer shared with you.' }
  return { gone: false, reason: event.reason || `The server closed the connection (${event.code}).` }
}

function unreachable(): StockpotError {
  return new StockpotError('unavailable', 'This needs a connection to Stockpot. Try again once it says “Saved”.')
}

/** One document's websocket, which comes back by itself for as long as it may. */
export class Connection {
  readonly state = signal<'connecting' | 'open' | 'offline'>('connecting')
  readonly fatalClose = signal<FatalClose>()
  private readonly provider: WebsocketProvider
  private readonly stop = new AbortController()
  private readonly pendingCommits = new Map<number, { resolve(): void; reject(error: Error): void }>()
  private lastRequestId = 0
  private failures = 0
  private retry: ReturnType<typeof setTimeout> | undefined

  constructor(
    private readonly server: Server,
    private readonly name: CopyName,
    private readonly awareness: Awareness,
    private readonly listener: ConnectionListener,
  ) {
    const [store, epoch, , document] = name
    const url = `${server.url.replace(/^http/, 'ws')}/ws`
    const params = { store, epoch }
    // Tabs must not pass edits among themselves: one would show what the server may never have committed.
    const options = { awareness, connect: false, disableBc: true, params }
    this.provider = new WebsocketProvider(url, `~${document}`, awareness.doc, options)
    this.provider.messageHandlers[MESSAGE_COMMITTED] = (_reply, message) => {
      const requestId = decoding.readVarUint(message)
      this.pendingCommits.get(requestId)?.resolve()
      this.pendingCommits.delete(requestId)
    }
    this.provider.messageHandlers[MESSAGE_RECORDS] = (_reply, message) => {
      const changes = JSON.parse(decoding.readVarString(message))
      while (decoding.hasContent(message)) readUpdate(message, awareness.doc, this.provider)
      listener.onRecords(changes)
    }
    // The provider sends its step 1 right after this event.
    this.provider.on('status', ({ status }) => {
      if (status !== 'connected') return
      this.provider.ws?.send(Uint8Array.of(MESSAGE_RECORDS))
      if (listener.hasUnsentEdits()) queueMicrotask(() => this.sendWholeState())
    })
    this.provider.messageHandlers[messageAuth] = () => listener.onDenied()
    this.provider.on('sync', (synced) => synced && this.opened())
    this.provider.on('connection-close', (event) => this.closed(event))
  }

  /** Whether an update with this origin came from the server. */
  isServerOrigin(origin: unknown): boolean {
    return origin === this.provider
  }

  connect(): void {
    const { signal } = this.stop
    if (signal.aborted) return
    // A socket can look open long after the network has gone.
    addEventListener('offline', () => this.provider.disconnect(), { signal })
    addEventListener('online', () => this.join(), { signal })
    const unsubscribe = this.server.reachable?.subscribe((reachable) => reachable && this.failures > 0 && this.join())
    if (unsubscribe) signal.addEventListener('abort', unsubscribe)
    void this.join()
  }

  /** Resolves once the server has committed all that was sent so far. */
  committed(): Promise<void> {
    const { ws } = this.provider
    if (this.state.peek() !== 'open' || !ws) return Promise.reject(unreachable())
    const requestId = ++this.lastRequestId
    ws.send(
      encoding.encode((message) => {
        encoding.writeVarUint(message, MESSAGE_COMMITTED)
        encoding.writeVarUint(message, requestId)
      }),
    )
    return new Promise((resolve, reject) => this.pendingCommits.set(requestId, { resolve, reject }))
  }

  close(): void {
    if (this.stop.signal.aborted) return
    this.stop.abort()
    clearTimeout(this.retry)
    this.provider.destroy()
  }

  /** Asks who and what is there first: since the last time, the store may have been restored from a backup. */
  private async join(): Promise<void> {
    clearTimeout(this.retry)
    if (this.stop.signal.aborted || this.provider.ws) return
    const now = await this.server.identify().catch(() => undefined)
    const same = now && copyName(now, this.name[3]).join() === this.name.join()
    if (same && !this.stop.signal.aborted) await this.listener.prepare(now)
    if (this.stop.signal.aborted || this.provider.ws) return
    if (this.server.token) this.provider.params.token = this.server.token
    if (now === undefined) this.scheduleReconnect()
    else if (same) this.provider.connect()
    else if (now === null) this.end({ gone: false, reason: 'The sign-in or token has ended.' })
    else this.end({ gone: false, reason: 'The library or the person signed in is no longer the same.' })
  }

  /** Where these edits meet another's, the server offers both versions, and ours may hold letters that it has deleted. */
  private sendWholeState(): void {
    const { doc } = this.awareness
    const state = Y.encodeStateAsUpdate(doc)
    if (state.length > WHOLE_STATE.bytes || doc.store.clients.size > WHOLE_STATE.clients) return
    this.provider.ws?.send(
      encoding.encode((message) => {
        encoding.writeVarUint(message, messageSync)
        encoding.writeVarUint(message, messageYjsSyncStep2)
        encoding.writeVarUint8Array(message, state)
      }),
    )
  }

  private opened(): void {
    this.failures = 0
    // Awareness ignores a state whose clock it has seen, and the server forgot ours when the last socket closed.
    this.awareness.setLocalState(this.awareness.getLocalState())
    this.state.value = 'open'
  }

  private closed(event: CloseEvent | null): void {
    this.provider.shouldConnect = false
    for (const { reject } of this.pendingCommits.values()) reject(unreachable())
    this.pendingCommits.clear()
    // The provider is still in the middle of closing.
    queueMicrotask(() => {
      for (const client of this.awareness.meta.keys()) {
        if (client !== this.awareness.clientID) this.awareness.meta.delete(client)
      }
      const fatalClose = fatalCloseOf(event)
      if (fatalClose) this.end(fatalClose)
    })
    // A token that is renewed at once is no loss of the connection.
    this.scheduleReconnect(event?.code === CREDENTIAL_ENDED && this.failures === 0 ? 'connecting' : 'offline')
  }

  private scheduleReconnect(state: 'connecting' | 'offline' = 'offline'): void {
    this.state.value = state
    clearTimeout(this.retry)
    if (this.stop.signal.aborted) return
    const pause = Math.min(LONGEST_PAUSE, 200 * 2 ** this.failures++)
    this.retry = setTimeout(() => this.join(), pause * (0.5 + Math.random() / 2))
  }

  end(fatalClose: FatalClose): void {
    this.close()
    this.fatalClose.value = fatalClose
  }
}
