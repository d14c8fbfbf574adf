// A webhook as it is stored, and whom it speaks for now.
import { createHmac } from 'node:crypto'
import type { EventType, Principal, WebhookInfo } from '@stockpot/core'
import type { Place, Tables } from '@stockpot/store'
import { type Standing, standingOf, standingOfRow } from '../access/makers.ts'

/** An event that is on its way, or waits for another attempt. */
export interface Delivery {
  place: Place
  attempts: number
  dueAt: number
}

export interface Webhook {
  id: string
  url: string
  events: EventType[]
  /** Its maker first, and then those on whom the maker depends. */
  makers: string[]
  /** The one principal whose events it gets. */
  subject: string | null
  createdAt: number
  /** Every event up to here has been delivered, given up, or is among `deliveries`. */
  position: Place
  deliveries: Delivery[]
  failure: WebhookInfo['failure']
}

export interface WebhookStanding {
  maker: Standing
  subject?: Principal
}

/** Undefined once its maker or its subject has ended. */
export async function standingOfWebhook(tables: Tables, webhook: Webhook): Promise<WebhookStanding | undefined> {
  const [id = '', ...makers] = webhook.makers
  const maker = await standingOf(tables, { id, makers })
  if (!maker || webhook.subject === null) return maker && { maker }
  const subject = await principalNow(tables, webhook.subject)
  return subject && { maker, subject }
}

export async function principalNow(tables: Tables, id: string): Promise<Principal | undefined> {
  const row = await tables.principals.byId(id)
  return row && (await standingOfRow(tables, row))?.principal
}

export async function signingKeyOf({ library }: Tables, id: string): Promise<Buffer> {
  return createHmac('sha256', (await library.read()).secret)
    .update(`webhook ${id}`)
    .digest()
}
