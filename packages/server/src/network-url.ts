import type { Server } from 'node:net'
import { networkInterfaces } from 'node:os'

/** Home routers hand out the first kind. Bridges for containers and VPNs tend to have the others. */
const USUAL = [/^192\.168\./, /^10\./, /^(?!169\.254\.)/]

/** Where other devices on this machine's network reach a server that listens on all its addresses. */
export function networkUrl(
  server: Pick<Server, 'address'> | undefined,
  interfaces = networkInterfaces,
): string | undefined {
  const bound = server?.address()
  if (!bound || typeof bound === 'string' || !['0.0.0.0', '::'].includes(bound.address)) return undefined
  const own = Object.values(interfaces()).flatMap((all = []) =>
    all.filter((one) => one.family === 'IPv4' && !one.internal),
  )
  const [best] = USUAL.flatMap((kind) => own.filter(({ address }) => kind.test(address)))
  return best && `http://${best.address}:${bound.port}`
}
