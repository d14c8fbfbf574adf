import { StockpotError } from '@stockpot/core'

export interface Address {
  url: string
  /** Its host, port and database, for messages: the URL may hold a password. */
  name: string
}

/**
 * Where to send statements, and where to listen. They differ behind a transaction pooler, which cannot pass on
 * notifications: the parameter `direct` then gives PostgreSQL's own HOST:PORT, or a whole URL.
 */
export function addressesOf(databaseUrl: string): { pooled: Address; direct: Address } {
  const pooled = parse(databaseUrl, 'The database URL')
  const given = pooled.searchParams.get('direct')
  if (given === null) return { pooled: addressOf(pooled), direct: addressOf(pooled) }
  pooled.searchParams.delete('direct')
  const rest = new URL(pooled)
  for (const name of ['host', 'hostaddr', 'port']) rest.searchParams.delete(name)
  const { username, password, pathname, search } = rest
  const direct = given.includes('://') ? given : `postgres://${username}:${password}@${given}${pathname}${search}`
  return { pooled: addressOf(pooled), direct: addressOf(parse(direct, "The database URL's `direct` parameter")) }
}

/** The hosts to try, in order. An empty host or port is left to the environment. */
export function hostsOf({
  searchParams,
  hostname,
  port: onlyPort,
}: URL): { host: string; port: string; name: string }[] {
  const given = searchParams.get('host') ?? searchParams.get('hostaddr') ?? decodeURIComponent(hostname)
  const [hosts, ports] = [given.split(','), (searchParams.get('port') ?? onlyPort).split(',')]
  if (ports.length > 1 && ports.length !== hosts.length) {
    const fault = `The database URL has ${hosts.length} hosts and ${ports.length} ports`
    throw new StockpotError('invalid', `${fault}. Give one port, or one for each host.`)
  }
  return hosts.map((host, index) => {
    const port = ports[ports.length > 1 ? index : 0] ?? ''
    return { host: host.replace(/^\[(.*)\]$/, '$1'), port, name: port ? `${host}:${port}` : host }
  })
}

/** URL knows no list of hosts, so one is moved to the parameters `host` and `port`, which libpq takes too. */
function withoutHostList(text: string): string {
  const [, start, list, path, query] =
    /^([a-z]+:\/\/(?:[^/?#]*@)?)([^/?#@]*,[^/?#@]*)(\/[^?]*)?(?:\?(.*))?$/s.exec(text) ?? []
  const hosts = list?.split(',').map((entry) => /^(\[.*\]|[^:]*)(?::(\d*))?$/.exec(entry))
  if (!hosts?.every((host) => host !== null) || path?.includes('@') || /^[^=]*@/.test(query ?? '')) return text
  const lists = `host=${hosts.map(([, host]) => host).join()}&port=${hosts.map(([, , port = '']) => port).join()}`
  return `${start}localhost${path ?? ''}?${lists}${query ? `&${query}` : ''}`
}

function parse(given: string, what: string): URL {
  const text = withoutHostList(given)
  // libpq allows a user with no host, as in postgres://cook@/stockpot?host=/run/postgresql. URL does not.
  const spelled = [text, text.replace('@/', '@localhost/')].find((spelling) => URL.canParse(spelling))
  const url = spelled === undefined ? undefined : new URL(spelled)
  // A password with a bare "/", "?" or "#" ends the authority early, and would be shown as the host or the database.
  const misread = url?.hash || url?.pathname.includes('@') || /^[^=]*@/.test(url?.search ?? '')
  if (url && !misread && /^postgres(ql)?:\/\//.test(url.href)) return url
  const form = 'postgres://USER:PASSWORD@HOST:PORT/DATABASE'
  throw new StockpotError('invalid', `${what} is not of the form ${form}. Percent-encode any / ? # @ in the password.`)
}

function addressOf(url: URL): Address {
  return {
    url: url.href,
    name: `${hostsOf(url)
      .map(({ name }) => name)
      .join()}${url.pathname}`,
  }
}
