// The rights that someone asks to hand out, and whether they are theirs to give.
import {
  checkLimit,
  hasScope,
  type Limits,
  narrow,
  normalizeFolder,
  quote,
  type Rights,
  type Scope,
  StockpotError,
  scopes,
} from '@stockpot/core'

const LONGEST_NAME = 100
const MOST_FOLDERS = 100

export interface Grant {
  name: string
  scopes: readonly string[]
  /** Absent, null or empty: every folder that the granter may see. */
  folders?: readonly string[] | null
}

export function checkedGrant(limits: Limits, grant: Grant): Rights & { name: string } {
  const name = grant.name.trim()
  // U+202D and U+202E would show its letters in another order.
  if (name === '' || name.length > LONGEST_NAME || /[\p{Cc}\u202d\u202e]/u.test(name) || !name.isWellFormed()) {
    throw new StockpotError(
      'invalid',
      `${quote(grant.name)} cannot be a name. Give one line of 1 to ${LONGEST_NAME} characters.`,
    )
  }
  const unknown = grant.scopes.find((scope) => !scopes.includes(scope as Scope))
  if (unknown !== undefined || grant.scopes.length === 0) {
    const fault = unknown === undefined ? 'No scope was given' : `${quote(unknown)} is not a scope`
    throw new StockpotError('invalid', `${fault}. Choose from ${scopes.join(', ')}.`)
  }
  const folders = [...new Set((grant.folders ?? []).map(normalizeFolder))]
  if (folders.length > MOST_FOLDERS) throw new StockpotError('invalid', `Give at most ${MOST_FOLDERS} folders.`)
  for (const folder of folders) checkLimit(limits, 'pathBytes', Buffer.byteLength(folder), 'A folder, in bytes')
  const everywhere = folders.length === 0 || folders.includes('')
  return { name, scopes: [...new Set(grant.scopes as Scope[])], folders: everywhere ? null : folders }
}

export function covers(holder: Rights, rights: Rights): boolean {
  const left = narrow(rights, holder)
  const sameFolders =
    left.folders === null || (rights.folders?.every((folder) => left.folders?.includes(folder)) ?? false)
  return sameFolders && rights.scopes.every((scope) => hasScope(holder, scope))
}

export function refuseBeyond(by: Rights, rights: Rights): void {
  if (covers(by, rights)) return
  throw new StockpotError('forbidden', `You can only give access within your own folders (${by.folders?.join(', ')}).`)
}
