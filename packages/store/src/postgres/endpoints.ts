// The hosts and the TLS of a database URL, read as libpq reads them. `pg` takes one host, and has other sslmodes.
import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import type { ConnectionOptions } from 'node:tls'
import { messageOf, quote, StockpotError } from '@stockpot/core'
import type pg from 'pg'
import { type Address, hostsOf } from './address.ts'

/** One host, with or without TLS. */
export interface Endpoint {
  /** Its host, port and database. */
  name: string
  config: pg.ClientConfig
  /** Where there are several hosts: a statement whose one row says why this is not the one, if it is not. */
  check: string | undefined
}

/** Whether to use TLS, in the order in which each mode tries. */
const modes: Record<string, boolean[]> = {
  disable: [false],
  allow: [false, true],
  prefer: [true, false],
  require: [true],
  'verify-ca': [true],
  'verify-full': [true],
}
const READ_HERE = ['host', 'hostaddr', 'port', 'dbname', 'ssl', 'sslmode', 'sslrootcert', 'sslcert', 'sslkey']
const UNSUPPORTED = ['service', 'passfile', 'sslcrldir', 'requirepeer', 'require_auth']

const STANDBY = "SELECT 'is a standby' AS why WHERE pg_is_in_recovery()"
const READ_ONLY = `${STANDBY} UNION ALL SELECT 'is read-only' WHERE current_setting('transaction_read_only') = 'on'`

export function endpointsOf(address: Address, env = process.env): Endpoint[] {
  const url = new URL(address.url)
  const setting = (name: string): string | undefined =>
    url.searchParams.get(name) || env[`PG${name.replaceAll('_', '').toUpperCase()}`] || undefined
  for (const name of UNSUPPORTED)
    if (url.searchParams.has(name)) refuse(`has ${name}, which Stockpot does not support`, 'Take it out.')
  if (setting('gssencmode') === 'require') refuse('requires GSSAPI, which Stockpot does not support', 'Use sslmode.')
  const target = setting('target_session_attrs') ?? 'any'
  if (!['any', 'read-write', 'primary', 'prefer-standby'].includes(target))
    refuse(`has target_session_attrs=${quote(target)}, but Stockpot must write`, 'Give read-write or primary.')

  const ssl = url.searchParams.get('ssl')
  const mode = url.searchParams.get('sslmode') ?? (ssl === null ? env.PGSSLMODE : modeOfFlag(ssl)) ?? 'prefer'
  const known = mode === 'no-verify' ? 'require' : mode
  if (!Object.hasOwn(modes, known))
    refuse(`has sslmode=${quote(mode)}`, `Give one of ${Object.keys(modes).join(', ')}.`)
  const tls = known === 'disable' ? false : tlsOf(known, setting)
  const enableChannelBinding = setting('channel_binding') === 'require'
  const mustEncrypt = enableChannelBinding || setting('sslnegotiation') === 'direct'
  const ways = (modes[known] ?? []).filter((encrypted) => encrypted || !mustEncrypt)
  if (ways.length === 0) refuse('needs TLS, and has sslmode=disable', 'Give sslmode=require or verify-full.')

  const hosts = hostsOf(url)
  const check = hosts.length === 1 ? undefined : target === 'read-write' ? READ_ONLY : STANDBY
  return hosts.flatMap(({ host, port, name }) => {
    const one = new URL(url)
    const database = url.searchParams.get('dbname')
    for (const read of READ_HERE) one.searchParams.delete(read)
    if (database) one.pathname = `/${encodeURI(database)}`
    if (host) one.searchParams.set('host', host)
    if (port) one.searchParams.set('port', port)
    const isSocket = (host || env.PGHOST)?.startsWith('/')
    return (isSocket ? [false] : ways).map((encrypted) => {
      const config = { connectionString: one.href, ssl: encrypted && tls && { ...tls }, enableChannelBinding }
      return { name: `${name}${one.pathname}`, config, check }
    })
  })
}

function modeOfFlag(ssl: string): string {
  return { true: 'require', 1: 'require', false: 'disable', 0: 'disable' }[ssl] ?? ssl
}

function tlsOf(mode: string, setting: (name: string) => string | undefined): ConnectionOptions {
  const read = (name: string, usual: string): Buffer | undefined => {
    const fallback = join(homedir(), '.postgresql', usual)
    const file = setting(name) ?? (existsSync(fallback) ? fallback : undefined)
    try {
      return file === undefined ? undefined : readFileSync(file)
    } catch (cause) {
      return refuse(`has a ${name} that cannot be read (${messageOf(cause)})`, 'Correct the path.')
    }
  }
  const system = setting('sslrootcert') === 'system'
  const ca = system ? undefined : read('sslrootcert', 'root.crt')
  // Anyone can get a certificate from a public authority, so without the name it proves nothing.
  if (mode === 'verify-ca' && !ca)
    refuse('has sslmode=verify-ca and no sslrootcert file', 'Add one, or use verify-full.')
  const checksName = mode === 'verify-full' || system
  return {
    ca,
    cert: read('sslcert', 'postgresql.crt'),
    key: read('sslkey', 'postgresql.key'),
    crl: read('sslcrl', 'root.crl'),
    passphrase: setting('sslpassword'),
    rejectUnauthorized: checksName || ca !== undefined,
    ...(!checksName && { checkServerIdentity: (): undefined => undefined }),
  }
}

function refuse(fault: string, wayOut: string): never {
  throw new StockpotError('invalid', `The database URL ${fault}. ${wayOut}`)
}
