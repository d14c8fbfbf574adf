// One process has a data folder open, and writes its address there. The address may be stale, and its port reused,
// so a command sends a challenge first, and sends the folder's token only to a server that proves it knows the token.
import { createHmac, randomUUID } from 'node:crypto'
import { existsSync, realpathSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Location } from './locations.ts'
import { readPrivate, writePrivate } from './private-files.ts'

export const CHALLENGE = 'stockpot-knock'
export const PROOF = 'stockpot-proof'
/** Sent with a challenge by a process that needs to open the store itself. */
export const RELEASE = 'stockpot-make-way'

const ADDRESS_FILE = 'address.json'
const CHALLENGE_MS = 5000

export interface ServerAddress {
  url: string
  token: string
  pid: number
  /** False for a command that holds the store only while it is busy. */
  serving: boolean
}

export function tokenFile(folder: string): string {
  return join(folder, 'local-token')
}

export function writeAddress(data: string, { url, pid, serving }: ServerAddress): void {
  writePrivate(join(data, ADDRESS_FILE), JSON.stringify({ url, pid, serving }))
}

export function removeAddress(data: string): void {
  rmSync(join(data, ADDRESS_FILE), { force: true })
}

export function hasAddress(location: Location): boolean {
  return 'data' in location && existsSync(join(location.data, ADDRESS_FILE))
}

/** Whether the server that a command has just used is `serve`. */
export function isServed(location: Location): boolean {
  const address = 'data' in location && readPrivate(join(location.data, ADDRESS_FILE))
  return address ? JSON.parse(address).serving : false
}

/** It covers the address, so that it cannot be relayed, and the folder, so that a copy does not lead to the original. */
export function proofOf(data: string, { url, token }: ServerAddress, challenge: string): string {
  return createHmac('sha256', token)
    .update(JSON.stringify([realpathSync.native(data), url, challenge]))
    .digest('base64url')
}

/** The process that holds a folder, if it answers. It then expects one request, unless it was asked to release the store. */
export async function findServer(data: string, { release = false } = {}): Promise<ServerAddress | undefined> {
  const written = readPrivate(join(data, ADDRESS_FILE))
  const token = readPrivate(tokenFile(data))
  if (!written || !token) return undefined
  const challenge = randomUUID()
  try {
    const address: ServerAddress = { ...JSON.parse(written), token }
    const response = await fetch(`${address.url}/healthz`, {
      headers: { [CHALLENGE]: challenge, ...(release && { [RELEASE]: 'yes' }) },
      redirect: 'manual',
      signal: AbortSignal.timeout(CHALLENGE_MS),
    })
    await response.body?.cancel()
    return response.headers.get(PROOF) === proofOf(data, address, challenge) ? address : undefined
  } catch {
    return undefined
  }
}
