import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { StockpotError } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { networkUrl, type OpenStockpot, openStockpot } from '@stockpot/server'
import { startFolderSync } from '@stockpot/sync'
import { askForStore, claimStore } from '../local/claim.ts'
import { LocalEndpoint, localToken } from '../local/local-endpoint.ts'
import { givenLocation, ownStore, rememberServed } from '../local/locations.ts'
import type { StoreOptions } from '../options.ts'
import { untilStopped } from '../stop.ts'
import type { FolderOptions } from '../sync/folder-options.ts'
import { closeServer, listen, loopbackUrl, urlOf } from './listen.ts'
import { addSamples } from './samples.ts'
import { type FirstCredentials, welcome } from './welcome.ts'

export interface ServeOptions extends StoreOptions, FolderOptions {
  host: string
  port: number
  publicUrl?: string
  allowOrigin?: string[]
}

/** Runs until the process is told to stop. */
export async function serve(folderGiven: string | undefined, options: ServeOptions): Promise<void> {
  const { host, port, publicUrl, allowOrigin: allowOrigins } = options
  const folder = folderGiven === undefined ? undefined : existingFolder(folderGiven)
  const given = givenLocation(options)
  const location = given ?? { data: ownStore(folder) }
  const data = 'data' in location ? location.data : undefined
  const stopped = untilStopped()

  await askForStore(location)
  // The port comes first: a start that fails there must not use up the first start's samples and sign-in link.
  const { server, handTo } = await listen(host, port)
  let stockpot: OpenStockpot | undefined
  let endpoint: LocalEndpoint | undefined
  let sync: { close(): Promise<void> } | undefined
  try {
    stockpot = await claimStore(location, () => openStockpot({ ...location, host, publicUrl, allowOrigins }))
    const { library } = stockpot
    const samples = library.isNew && !given && !folder
    if (samples) await addSamples(library)
    const token = data && (await localToken(library, data))
    handTo(stockpot)
    // A database is shared, so commands open it for themselves.
    if (token) endpoint = new LocalEndpoint(server, location, token)
    if (folder) {
      const { marks, poll } = options
      sync = await startFolderSync({ folder, library, logger: library.logger, data, marks, poll })
    }
    if (data && !given) rememberServed(data)
    const urls = {
      listening: urlOf(host, server),
      base: publicUrl ?? loopbackUrl(server),
      network: publicUrl ? undefined : networkUrl(server),
    }
    console.log(welcome({ urls, location, given: !!given, folder, samples, keys: await firstCredentials(library) }))
    await stopped
  } finally {
    try {
      await Promise.all([endpoint?.close(), sync?.close()])
    } finally {
      await closeServer(server, stockpot)
    }
  }
}

function existingFolder(given: string): string {
  const folder = resolve(given)
  const stats = statSync(folder, { throwIfNoEntry: false })
  if (stats?.isDirectory()) return folder
  const fault = stats ? `${folder} is a file, not a folder` : `There is no folder ${folder}`
  throw new StockpotError('not_found', `${fault}. Check the name, or make or mount the folder first.`)
}

async function firstCredentials({ credentials, principals }: Library): Promise<FirstCredentials | undefined> {
  const token = await credentials.makeOwnerToken()
  if (!token) return undefined
  const owner = await credentials.owner()
  // The link that `restore` printed must still work.
  return { token, link: (await principals.signInLink(owner, owner.id, { keepEarlier: true })).secret }
}
