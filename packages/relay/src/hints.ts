// What nodes tell each other about a document. A hint may be lost; the log has whatever matters.
import type { RecordChanges } from '@stockpot/core'
import type { Commit } from '@stockpot/documents'
import type { Bus } from '@stockpot/store'
import type { Announced } from './presence.ts'
import { type AwarenessEntry, decodeAwareness, encodeAwareness } from './protocol.ts'

/** A commit up to this size travels in its hint, which saves every other node a query. */
const CARRIED_BYTES = 4096

/** Bytes are in base64. */
export type Hint =
  | { revision: number; updates?: string[]; records?: RecordChanges }
  /** `claims` has the principal and the time for each entry. */
  | { awareness: string; claims: Pick<Announced, 'principal' | 'since'>[] }
  /** States that the sender took for gone, and has now been told of again. */
  | { departed: string }
  /** Asks who is present. */
  | { joined: true }

/** Updates, and the revision that they follow. */
export type Revisions = Pick<Commit, 'updates' | 'records'> & { after: number }

export function channelOf(document: number): string {
  return `document_${document}`
}

export function base64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString('base64')
}

export function hint(bus: Bus, document: number, message: Hint): void {
  bus.publish(channelOf(document), JSON.stringify(message))
}

export function hintCommit(bus: Bus, document: number, { after, updates, records }: Revisions): void {
  const revision = after + updates.length
  let size = updates.reduce((sum, { bytes }) => sum + bytes.length, 0)
  if (records && size <= CARRIED_BYTES) size += JSON.stringify(records).length
  if (size > CARRIED_BYTES) hint(bus, document, { revision })
  else hint(bus, document, { revision, updates: updates.map(({ bytes }) => base64(bytes)), records })
}

export function hintAwareness(bus: Bus, document: number, entries: readonly Announced[]): void {
  const claims = entries.map(({ principal, since }) => ({ principal, since }))
  if (entries.length > 0) hint(bus, document, { awareness: base64(encodeAwareness(entries)), claims })
}

export function announcedIn({ awareness, claims }: Extract<Hint, { awareness: string }>): Announced[] {
  const entries = decodeAwareness(Buffer.from(awareness, 'base64'))
  return claims.map((claim, index) => ({ ...(entries[index] as AwarenessEntry), ...claim }))
}
