import { messageOf, StockpotError } from '@stockpot/core'
import pg from 'pg'
import type { Address } from './address.ts'

const RETRY = 'Check that it is running and can be reached, and try again.'

/** By SQLSTATE (appendix A of the PostgreSQL manual). Any other is a fault of ours, and is passed on as it is. */
const waysOut: [RegExp, string][] = [
  [/^28000/, 'Check the user and sslmode in the database URL against pg_hba.conf.'],
  [/^28/, 'Check the user and the password in the database URL.'],
  [/^3D000/, 'Create the database first, or correct its name in the database URL.'],
  [/^(42501|3F000)/, 'Give Stockpot a database that its user owns.'],
  [/^42P07/, 'Give Stockpot a database of its own.'],
  [/^25006/, 'Point the database URL at the primary, and check that default_transaction_read_only is off.'],
  [/^53100/, 'Free some space on its disk, and try again.'],
  [/^53300/, 'Raise its max_connections, or put a connection pooler in front of it.'],
  [/^(57014|55P03|25P03)/, 'Something held it up for too long. Try again.'],
  [/^XX00[12]/, 'The database is damaged. Run `stockpot doctor`, or restore a backup.'],
  [/^(08|53|55000|57|58)/, RETRY],
]

/** Whether the transaction was rolled back only because of another one, and may be run again. */
export function isCollision(error: unknown): boolean {
  return error instanceof pg.DatabaseError && (error.code === '40P01' || error.code === '40001')
}

/** Whether the server was reached, and TLS could not be agreed. Neither pg nor Node has a class for that. */
export function isTlsFailure(error: unknown): boolean {
  if (!(error instanceof Error) || error instanceof pg.DatabaseError || error instanceof StockpotError) return false
  return (
    /(^|_)(SSL|OSSL|TLS|CERT|CRL|ISSUER|SIGNATURE)(_|$)/.test(Object(error).code ?? '') || /\bSSL\b/.test(error.message)
  )
}

/** What `pg` threw, as something to act on. It keeps no cause, since some of pg's errors carry the connection. */
export function explain(error: unknown, { name }: Pick<Address, 'name'>): unknown {
  if (error instanceof StockpotError) return error
  if (isTlsFailure(error)) {
    const wayOut =
      "Check sslmode and sslrootcert in the database URL against the server's TLS settings and certificate."
    return new StockpotError(
      'unavailable',
      `TLS with PostgreSQL at ${name} failed: ${messageOf(error).trim()}. ${wayOut}`,
    )
  }
  if (/^SASL: .*password must be/.test(messageOf(error))) {
    const message = `PostgreSQL at ${name} asks for a password. Give it in the database URL, or in PGPASSWORD.`
    return new StockpotError('unavailable', message)
  }
  if (!(error instanceof pg.DatabaseError)) {
    // A host with several addresses fails with an AggregateError that has no message.
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error)
    return new StockpotError('unavailable', `PostgreSQL at ${name} does not answer: ${cause}. ${RETRY}`)
  }
  if (error.code === '54000') {
    return new StockpotError('too_large', `PostgreSQL cannot hold this: ${error.message}. Make it shorter.`)
  }
  const wayOut = waysOut.find(([codes]) => codes.test(error.code ?? ''))?.[1]
  if (!wayOut) return error
  const details = error.code === '55P03' ? { locked: true } : undefined
  return new StockpotError('unavailable', `PostgreSQL at ${name} says: ${error.message}. ${wayOut}`, details)
}
