// Which addresses the server may connect to.
import { isIP } from 'node:net'
import { quote, StockpotError } from '@stockpot/core'
import ipaddr from 'ipaddr.js'

const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3')
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96')

/** Whether an IP address belongs to the public internet. */
export function isPublicAddress(address: string): boolean {
  if (!isIP(address) || !ipaddr.isValid(address)) return false
  const parsed = ipaddr.parse(address)
  if (parsed.kind() === 'ipv4') return parsed.range() === 'unicast'
  // On a network with IPv6 alone, every IPv4 site is reached under this prefix.
  if (parsed.match(NAT64)) return isPublicAddress(parsed.toByteArray().slice(12).join('.'))
  return parsed.range() === 'unicast' && parsed.match(GLOBAL_UNICAST)
}

/** The `HOST:PORT` pairs of `STOCKPOT_FETCH_ALLOW`, with each host spelled as a URL spells it. */
export function allowedPairs(setting = ''): Set<string> {
  const pairs = setting.split(/[\s,]+/).filter(Boolean)
  return new Set(
    pairs.map((pair) => {
      const url = /^[^/@?#*\\]+:\d+$/.test(pair) && URL.parse(`http://${pair}`)
      if (url) return pairOf(url)
      const advice = 'Give HOST:PORT pairs with commas between them, like "nas.local:8080,192.168.1.20:80".'
      throw new StockpotError('invalid', `STOCKPOT_FETCH_ALLOW has ${quote(pair)}. ${advice}`)
    }),
  )
}

function pairOf(url: URL): string {
  return `${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`
}

/** Parses a link, and refuses it for all that shows without looking its name up. */
export function checkedUrl(link: string, allowed: Set<string>, base?: URL): URL {
  const url = URL.parse(link, base?.href)
  if (!url || !/^https?:$/.test(url.protocol))
    throw new StockpotError(
      'invalid',
      `${quote(link)} is not a web address. Give one that starts with https:// or http://.`,
    )
  if (url.username || url.password)
    throw new StockpotError('invalid', `The address at ${url.host} holds a user name or password. Give it without.`)
  const address = url.hostname.replace(/^\[|\]$/g, '')
  if (isIP(address)) checkAddresses(url, [address], allowed)
  return url
}

/** Refuses a link unless every address that its name leads to is public or allowed. */
export function checkAddresses(url: URL, addresses: string[], allowed: Set<string>): void {
  if (allowed.has(pairOf(url))) return
  const isAllowed = (address: string): boolean => {
    const direct = new URL(url)
    direct.hostname = isIP(address) === 6 ? `[${address}]` : address
    return allowed.has(pairOf(direct))
  }
  if (addresses.every((address) => isPublicAddress(address) || isAllowed(address))) return
  const advice = `Whoever runs the server can let it through with STOCKPOT_FETCH_ALLOW=${pairOf(url)}.`
  throw new StockpotError(
    'invalid',
    `${url.host} is not a public address, so Stockpot does not connect to it. ${advice}`,
  )
}
