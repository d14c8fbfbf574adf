import { join } from 'node:path'
import type { Scope } from '@stockpot/core'
import { isRefusal } from '@stockpot/core'
import { fingerprint, type Location, notesFolder } from '../local/locations.ts'
import { readPrivate, writePrivate } from '../local/private-files.ts'
import type { Target } from '../target.ts'

const LONGEST_NAME = 60

/**
 * A local store as an MCP client sees it. Each client gets a token in its own name and keeps it, so that its
 * suggestions are not the owner's, and are still its own when it is launched again.
 */
export async function agentOn(owner: Target, location: Location, client: string, scope: Scope): Promise<Target> {
  const name =
    client
      .slice(0, LONGEST_NAME)
      .toWellFormed()
      .replace(/\p{Cc}/gu, ' ')
      .trim() || 'Agent'
  const file = join(notesFolder(location), 'agents', fingerprint(`${scope} ${name}`))
  const kept = readPrivate(file)
  if (kept && (await isAdmitted(owner.as(kept)))) return owner.as(kept)
  const { token } = await owner.call<{ token: string }>('POST', '/api/tokens', { name, scopes: [scope] })
  writePrivate(file, token)
  return owner.as(token)
}

async function isAdmitted(agent: Target): Promise<boolean> {
  try {
    await agent.call('GET', '/api/session')
    return true
  } catch (error) {
    if (isRefusal(error, 'unauthorized')) return false
    throw error
  }
}
