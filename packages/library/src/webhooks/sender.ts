import { createHmac } from 'node:crypto'
import type { Logger, Principal } from '@stockpot/core'
import { hasScope, isAgent, messageOf, narrow } from '@stockpot/core'
import type { EventRow, Place, Store } from '@stockpot/store'
import { WEBHOOKS } from '../access/makers.ts'
import type { EventSignal } from '../events/signal.ts'
import { isAfter, type VisibleEvent, visibleEvents } from '../events/visible.ts'
import type { Fetcher } from '../fetching/fetcher.ts'
import { KeyValueStore } from '../key-value-store.ts'
import { ASSISTANT } from '../threads/readers.ts'
import { type Delivery, principalNow, signingKeyOf, standingOfWebhook, type Webhook } from './webhook.ts'

/** The wait after each failed attempt. An event is given up when they run out, after about a day. */
const RETRY_SECONDS = [1, 5, 30, 300, 1800, 7200, 18_000, 36_000, 36_000]
const TIMEOUT_MS = 15_000
/** If the node that makes an attempt dies, another repeats it after this long. */
const LEASE_MS = TIMEOUT_MS + 5000
/** While this many wait for another attempt, later events wait their turn. */
const MOST_DELIVERIES = 100
const IDLE_MS = 60_000

/** Sends every webhook its events. Each node does so, and claims an attempt in the store before it makes it. */
export class WebhookSender {
  private readonly stored: KeyValueStore<Webhook>
  private readonly tasks = new Map<string, Promise<void>>()

  constructor(
    private readonly store: Store,
    private readonly fetcher: Fetcher,
    private readonly signal: EventSignal,
    private readonly logger: Logger,
  ) {
    this.stored = new KeyValueStore(store, WEBHOOKS)
  }

  /** Never rejects. Each webhook has a task of its own, so that a slow one holds up no other. */
  async run(stop: AbortSignal): Promise<void> {
    const onError = (error: unknown): void => this.logger.warn({ err: error }, 'Could not send webhooks; trying again')
    await this.signal.repeat(stop, onError, async () => {
      for (const { name: id } of await this.stored.of('')) {
        if (this.tasks.has(id)) continue
        const task = this.signal.repeat(stop, onError, () => this.step(id, stop))
        this.tasks.set(id, task)
        void task.then(() => this.tasks.delete(id))
      }
      return IDLE_MS
    })
    await Promise.all(this.tasks.values())
  }

  /** Makes one attempt, if one is due. Resolves to the time until the next, or to undefined if the webhook has ended. */
  private async step(id: string, stop: AbortSignal): Promise<number | undefined> {
    const webhook = (await this.stored.get(id))?.value
    const standing = webhook && (await standingOfWebhook(this.store, webhook))
    if (!webhook || !standing) return void (await this.stored.remove(id))
    const first = (after: Place, upTo: number): Promise<VisibleEvent | undefined> =>
      this.firstEvent(webhook, standing.maker.principal, standing.subject, after, upTo)

    const due = webhook.deliveries.find(({ dueAt }) => dueAt <= Date.now())
    if (due) {
      const { place } = due
      const event = await first({ ...place, id: place.id - 1 }, place.sequence)
      if (event && !isAfter(event.place, place)) await this.attempt(webhook, event, due.attempts, stop)
      else await this.replace(id, place, undefined)
      return 0
    }
    if (webhook.deliveries.length < MOST_DELIVERIES) {
      const last = await this.store.events.lastPlace(await this.store.library.settledSequence())
      if (isAfter(last, webhook.position)) {
        const event = await first(webhook.position, last.sequence)
        if (event) await this.attempt(webhook, event, 0, stop)
        else await this.stored.update(id, (now) => now && { ...now, position: later(now.position, last) })
        return 0
      }
    }
    return Math.min(IDLE_MS, ...webhook.deliveries.map(({ dueAt }) => dueAt - Date.now()))
  }

  private async firstEvent(
    webhook: Webhook,
    maker: Principal,
    subject: Principal | undefined,
    after: Place,
    upTo: number,
  ): Promise<VisibleEvent | undefined> {
    const { store } = this
    if (!hasScope(maker, 'admin')) return undefined
    const reader = subject ? { ...subject, ...narrow(subject, maker) } : maker
    const reviewing = { folders: reader.folders, since: 0, except: subject?.id ?? '' }
    const filter = { recipient: subject?.id ?? null, ...(hasScope(reader, 'recipes:write') && { reviewing }) }
    // A program reads every webhook. It acts as the agent that is addressed, or else with the webhook's own rights.
    const woken = async ({ recipient }: EventRow): Promise<Principal> => {
      const addressee = await principalNow(store, recipient)
      return addressee && isAgent(addressee) ? addressee : reader
    }
    for await (const event of visibleEvents(store, reader, store.events.after(filter, after, upTo), woken))
      if (event.recipient !== ASSISTANT && webhook.events.includes(event.info.type)) return event
    return undefined
  }

  /** `attempts` is how many had been made when `webhook` was read. If another node has made one since, nothing is sent. */
  private async attempt(webhook: Webhook, event: VisibleEvent, attempts: number, stop: AbortSignal): Promise<void> {
    const { place } = event
    const delivery = { place, attempts: attempts + 1, dueAt: Date.now() + LEASE_MS }
    const claimed = await this.stored.update(webhook.id, (now) => {
      const known = now?.deliveries.find((one) => isSame(one.place, place))
      if (!now || (attempts === 0 ? !isAfter(place, now.position) : known?.attempts !== attempts)) return undefined
      return { ...withDelivery(now, place, delivery), position: later(now.position, place) }
    })
    if (!claimed) return
    const message = await this.send(webhook, event, stop)
    if (message && stop.aborted) return this.replace(webhook.id, place, { ...delivery, dueAt: 0 })
    const wait = message ? RETRY_SECONDS[attempts] : undefined
    if (message && !wait) this.logger.warn({ webhook: webhook.id, event: event.info.id, message }, 'Gave up an event')
    const next = wait ? { ...delivery, dueAt: Date.now() + wait * 1000 } : undefined
    await this.replace(webhook.id, place, next, { failure: message ? { at: new Date().toISOString(), message } : null })
  }

  /** Resolves to why it failed, if it did. */
  private async send(
    { id, url }: Webhook,
    { info, recipient }: VisibleEvent,
    stop: AbortSignal,
  ): Promise<string | undefined> {
    const addressee = await this.store.principals.byId(recipient)
    const body = JSON.stringify({ ...info, to: addressee ? { id: addressee.id, name: addressee.name } : null })
    const timestamp = `${Math.floor(Date.now() / 1000)}`
    const signature = createHmac('sha256', await signingKeyOf(this.store, id)).update(`${info.id}.${timestamp}.${body}`)
    const headers = {
      'content-type': 'application/json',
      'webhook-id': info.id,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,${signature.digest('base64')}`,
    }
    const timeout = AbortSignal.timeout(TIMEOUT_MS)
    try {
      const signal = AbortSignal.any([stop, timeout])
      const { status } = await this.fetcher.fetch(url, { method: 'POST', headers, body, signal })
      return status >= 200 && status < 300 ? undefined : `It answered with the status ${status}.`
    } catch (error) {
      return timeout.aborted ? `It did not answer within ${TIMEOUT_MS / 1000} seconds.` : messageOf(error)
    }
  }

  private async replace(
    id: string,
    place: Place,
    next: Delivery | undefined,
    changes: Partial<Webhook> = {},
  ): Promise<void> {
    await this.stored.update(id, (now) => now && { ...withDelivery(now, place, next), ...changes })
  }
}

function withDelivery(webhook: Webhook, place: Place, next: Delivery | undefined): Webhook {
  return { ...webhook, deliveries: webhook.deliveries.filter((one) => !isSame(one.place, place)).concat(next ?? []) }
}

function isSame(a: Place, b: Place): boolean {
  return a.sequence === b.sequence && a.id === b.id
}

function later(a: Place, b: Place): Place {
  return isAfter(a, b) ? a : b
}
