import type { EventType, Limits, Principal, WebhookInfo } from '@stockpot/core'
import { checkLimit, eventTypes, quote, requireScope, StockpotError } from '@stockpot/core'
import { randomName, type Store } from '@stockpot/store'
import { describeCredential, makersFrom, WEBHOOKS } from '../access/makers.ts'
import { covers } from '../access/rights.ts'
import type { EventSignal } from '../events/signal.ts'
import type { Fetcher } from '../fetching/fetcher.ts'
import { KeyValueStore } from '../key-value-store.ts'
import { principalNow, signingKeyOf, standingOfWebhook, type Webhook } from './webhook.ts'

const LONGEST_URL = 2048

export interface NewWebhook {
  url: string
  /** All, if absent. */
  events?: readonly EventType[]
  /** The id of the one principal whose events it gets. */
  subject?: string
}

/** Making, listing and ending webhooks. Each is a credential: nobody sees one whose rights exceed their own. */
export class Webhooks {
  private readonly stored: KeyValueStore<Webhook>

  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
    private readonly fetcher: Fetcher,
    private readonly signal: EventSignal,
  ) {
    this.stored = new KeyValueStore(store, WEBHOOKS)
  }

  /** It gets the events from now on. The secret is given only here. */
  async create(
    by: Principal,
    { url, events = eventTypes, subject }: NewWebhook,
  ): Promise<{ id: string; secret: string }> {
    requireScope(by, 'admin')
    const { store } = this
    if (url.length > LONGEST_URL) throw new StockpotError('invalid', `Give a URL of at most ${LONGEST_URL} characters.`)
    if (events.length === 0)
      throw new StockpotError(
        'invalid',
        `No event was named. Choose from ${eventTypes.join(', ')}, or leave "events" out.`,
      )
    const { href } = await this.fetcher.checkForLater(url)
    if (subject !== undefined) await this.requireSubject(by, subject)
    const count = (await this.stored.of('')).length + 1
    checkLimit(this.limits, 'webhooks', count, 'Webhooks', 'Remove one first.')
    const webhook: Webhook = {
      id: `webhook_${randomName(6)}`,
      url: href,
      events: eventTypes.filter((type) => events.includes(type)),
      makers: makersFrom(by),
      subject: subject ?? null,
      createdAt: Date.now(),
      position: await store.events.lastPlace(await store.library.settledSequence()),
      deliveries: [],
      failure: null,
    }
    await this.stored.put(webhook.id, webhook)
    this.signal.announce()
    return { id: webhook.id, secret: `whsec_${(await signingKeyOf(store, webhook.id)).toString('base64')}` }
  }

  /** The oldest first. */
  async list(by: Principal): Promise<WebhookInfo[]> {
    requireScope(by, 'admin')
    const infos: WebhookInfo[] = []
    for (const { value: webhook } of (await this.stored.of('')).sort((a, b) => a.value.createdAt - b.value.createdAt)) {
      const standing = await standingOfWebhook(this.store, webhook)
      if (!standing || !covers(by, standing.maker.principal)) continue
      const { id, url, events, subject, failure, createdAt, makers } = webhook
      const credential = describeCredential(standing.maker, createdAt, makers[0])
      if (subject) credential.ends_with.push(subject)
      infos.push({ id, ...credential, name: new URL(url).host, url, events, principal_id: subject, failure })
    }
    return infos
  }

  async remove(by: Principal, id: string): Promise<void> {
    if ((await this.list(by)).some((webhook) => webhook.id === id)) return void (await this.stored.remove(id))
    throw new StockpotError('not_found', `There is no webhook with the id ${quote(id)}. List them to see the ids.`)
  }

  private async requireSubject(by: Principal, id: string): Promise<void> {
    const subject = await principalNow(this.store, id)
    if (subject && covers(by, subject)) return
    const message = `There is no person, token or app with the id ${quote(id)}. List them to see the ids.`
    throw new StockpotError('not_found', message)
  }
}
