// Where a person's browser may be sent with a code (RFC 8252, RFC 9700).
import { isLoopback } from '../access/host-policy.ts'

const LONGEST_URI = 2000
/** A browser acts on these itself. Any other scheme belongs to an installed app, as `cursor:` and `vscode:` do. */
const browserSchemes = /^(about|blob|data|file|filesystem|ftp|intent|javascript|vbscript|view-source|wss?):$/

export function returnsToLoopback(uri: string): boolean {
  const { protocol, hostname } = new URL(uri)
  return /^https?:$/.test(protocol) && isLoopback(hostname)
}

/** Why this cannot be a redirect URI, if it cannot. */
export function faultOfRedirect(uri: string): string | undefined {
  if (uri.length > LONGEST_URI) return `is longer than ${LONGEST_URI} characters`
  if (!URL.canParse(uri)) return 'is not an absolute URL'
  const { protocol, username, password } = new URL(uri)
  if (uri.includes('#')) return 'has a fragment'
  if (username || password) return 'holds a user name'
  if (browserSchemes.test(protocol)) return 'has a scheme that leads to no app'
  if (protocol === 'http:' && !returnsToLoopback(uri)) return 'needs https, since it is not on the loopback address'
  return undefined
}

/** Exactly, except that a program on the person's own machine listens on whatever port is free. */
export function redirectMatches(asked: string, registered: string): boolean {
  if (asked === registered) return true
  const portless = (uri: string): string => uri.replace(/^(https?:\/\/[^/?]*?)(:\d+)?(\/|(?=\?)|$)/, '$1/')
  return !faultOfRedirect(asked) && returnsToLoopback(registered) && portless(asked) === portless(registered)
}

/** Adds parameters, and leaves the URI's own query as it was written. */
export function withParameters(uri: string, parameters: Record<string, string | undefined>): string {
  const added = Object.entries(parameters).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${encodeURIComponent(value)}`,
  )
  const url = new URL(uri)
  url.search = [url.search.slice(1), ...added].filter(Boolean).join('&')
  return url.href
}
