import { setTimeout as sleep } from 'node:timers/promises'
import type { Logger } from '@stockpot/core'
import { messageOf, StockpotError } from '@stockpot/core'
import type { Bus, Watcher } from '../driver.ts'
import { randomName } from '../random-name.ts'
import type { Address } from './address.ts'
import { Listener } from './listener.ts'
import { Outbox } from './outbox.ts'
import { Unpacker } from './packets.ts'

const HEARTBEATS = 'nodes'
const BEAT_MS = 1000
/** Silence is counted in this node's own beats, so that a pause of its own is not taken for everyone else's. */
const SILENT_BEATS = { other: 4, own: 8 }
const RECONNECT_MS = 500

interface Subscription {
  listener(message: string, node: string): void
  watcher: Watcher | undefined
}

interface Settings {
  pooled: Address
  direct: Address
  /** Sets this store's channels apart from another's in the same database. */
  schema: number
  /** A statement to run on each listening connection. */
  greeting: string
  logger: Logger | undefined
}

/**
 * Hints over LISTEN and NOTIFY. Every node sends a heartbeat. Hearing its own proves that both directions work, and
 * missing another's is how it learns of a death.
 */
export class PostgresBus implements Bus {
  private readonly node = randomName(6)
  private readonly outbox: Outbox
  private readonly channels = new Map<string, Set<Subscription>>()
  /** For each node that is being heard, this one too: how many beats ago. */
  private readonly silences = new Map<string, number>()
  private readonly closing = new AbortController()
  private prefix = ''
  private listener: Listener | undefined
  private started: Promise<void> | undefined
  private heardSelf = (): void => {}
  private trouble: unknown

  constructor(private readonly settings: Settings) {
    this.outbox = new Outbox(settings.pooled, settings.schema, this.node)
  }

  publish(channel: string, message: string): void {
    this.outbox.add(channel, message)
  }

  async subscribe(name: string, listener: Subscription['listener'], watcher?: Watcher): Promise<() => void> {
    this.started ??= this.start()
    await this.started
    const channel = this.prefix + name
    const subscription = { listener, watcher }
    const subscriptions = this.channels.get(channel) ?? new Set()
    this.channels.set(channel, subscriptions.add(subscription))
    await this.listener?.command('LISTEN', channel)
    return () => {
      if (!subscriptions.delete(subscription) || subscriptions.size > 0) return
      this.channels.delete(channel)
      void this.listener?.command('UNLISTEN', channel)
    }
  }

  checkHealth(): void {
    if (this.trouble) throw this.trouble
  }

  async close(): Promise<void> {
    this.closing.abort()
    this.listener?.close(new StockpotError('unavailable', 'Stockpot has been closed.'))
    await this.outbox.close()
  }

  /** Only the first connection may fail: a node that could never listen should not start. */
  private async start(): Promise<void> {
    const { signal } = this.closing
    signal.throwIfAborted()
    this.prefix = await this.outbox.prefix()
    signal.throwIfAborted()
    const timer = setInterval(() => this.sendHeartbeat(), BEAT_MS).unref()
    signal.addEventListener('abort', () => clearInterval(timer))
    await this.connect()
    this.checkHealth()
    void this.stayConnected()
  }

  private async connect(): Promise<void> {
    const { direct, greeting } = this.settings
    const unpacker = new Unpacker()
    const listener = new Listener(direct, greeting, (channel, payload) => this.hear(unpacker, channel, payload))
    this.listener = listener
    this.silences.set(this.node, 0)
    const heard = new Promise<void>((resolve) => {
      this.heardSelf = resolve
    })
    for (const channel of this.channels.keys()) void listener.command('LISTEN', channel)
    void listener.command('LISTEN', this.prefix + HEARTBEATS).then(() => this.publish(HEARTBEATS, ''))
    this.trouble = await Promise.race([heard, listener.ended])
  }

  private async stayConnected(): Promise<void> {
    const { signal } = this.closing
    const { logger } = this.settings
    for (;;) {
      this.trouble = await this.listener?.ended
      if (signal.aborted) return
      logger?.warn({ reason: messageOf(this.trouble) }, 'Lost the listening connection to PostgreSQL; reconnecting')
      while (this.trouble) {
        await sleep(RECONNECT_MS * (0.5 + Math.random()), undefined, { signal }).catch(() => {})
        if (signal.aborted) return
        await this.connect()
      }
      logger?.info({}, 'Listening to PostgreSQL again')
      this.tell((watcher) => watcher.resumed())
    }
  }

  private sendHeartbeat(): void {
    this.publish(HEARTBEATS, '')
    for (const [node, beats] of this.silences) {
      this.silences.set(node, beats + 1)
      if (beats < SILENT_BEATS[node === this.node ? 'own' : 'other']) continue
      this.silences.delete(node)
      if (node === this.node) this.listener?.close(deafness(this.settings.direct))
      else this.tell((watcher) => watcher.silent(node))
    }
  }

  private hear(unpacker: Unpacker, channel: string, payload: string): void {
    try {
      const packet = unpacker.take(payload)
      if (!packet) return
      const { node, messages } = packet
      const isNews = !this.silences.has(node)
      this.silences.set(node, 0)
      if (node === this.node) return void this.heardSelf()
      if (isNews) this.tell((watcher) => watcher.resumed())
      for (const { listener } of this.channels.get(channel) ?? []) for (const text of messages) listener(text, node)
    } catch (error) {
      this.settings.logger?.warn({ err: error, channel }, 'Ignored a notification')
    }
  }

  private tell(news: (watcher: Watcher) => void): void {
    for (const subscriptions of this.channels.values())
      for (const { watcher } of subscriptions) watcher && news(watcher)
  }
}

function deafness({ name }: Address): StockpotError {
  const wayOut = "If that is a connection pooler, add direct=HOST:PORT, PostgreSQL's own address, to the database URL."
  return new StockpotError('unavailable', `No notifications arrive from PostgreSQL at ${name}. ${wayOut}`)
}
