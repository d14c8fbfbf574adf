import { messageOf, StockpotError } from '@stockpot/core'
import pg from 'pg'
import type { Address } from './address.ts'
import { type Endpoint, endpointsOf } from './endpoints.ts'
import { explain, isTlsFailure } from './errors.ts'

/** Finds the endpoint of an address that works, starting with the one that did last. */
export class Connector {
  readonly endpoints: readonly Endpoint[]
  private last: Endpoint | undefined

  constructor(address: Address) {
    this.endpoints = endpointsOf(address)
  }

  /** Rejects with the cause for each host, if `attempt` fails at all of them. */
  async connect<T>(attempt: (endpoint: Endpoint) => Promise<T>): Promise<T> {
    const { last, endpoints } = this
    const failures = new Map<string, unknown>()
    for (const endpoint of last ? [last, ...endpoints.filter((other) => other !== last)] : endpoints) {
      const earlier = failures.get(endpoint.name)
      if (earlier && !dependsOnTls(earlier)) continue
      try {
        const connected = await attempt(endpoint)
        this.last = endpoint
        return connected
      } catch (error) {
        // What the server said tells more than that it has no TLS.
        if (!earlier || !isTlsFailure(error)) failures.set(endpoint.name, error)
      }
    }
    const causes = [...failures].map(([name, error]) => explain(error, { name }))
    throw causes.length === 1 ? causes[0] : new StockpotError('unavailable', causes.map(messageOf).join(' '))
  }
}

/** Rejects unless a new connection has reached the host that takes writes. */
export async function checkHost(client: pg.ClientBase, { name, check }: Endpoint): Promise<void> {
  const unfit = check && (await client.query<{ why: string }>(check)).rows[0]
  if (unfit) throw new StockpotError('unavailable', `PostgreSQL at ${name} ${unfit.why}.`)
}

/** 28000 is a refusal by pg_hba.conf, which has other rules with TLS than without. */
function dependsOnTls(error: unknown): boolean {
  return isTlsFailure(error) || (error instanceof pg.DatabaseError && error.code === '28000')
}
