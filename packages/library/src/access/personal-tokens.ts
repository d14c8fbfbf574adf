// A token that stands for a person, for an editor on another site. Its secret proves the person, with the token's row
// among the makers: so it has the rights of both, ends with either, and each renewal is still the same principal.
import { hasScope, type Principal, StockpotError } from '@stockpot/core'
import type { PrincipalRow, Tables } from '@stockpot/store'
import { issueSecret } from './credentials.ts'

const LONGEST_LIFE_S = 24 * 60 * 60

export async function issuePersonalToken(tables: Tables, token: PrincipalRow, person: PrincipalRow): Promise<string> {
  const refuse = (message: string): never => {
    throw new StockpotError('invalid', message)
  }
  const life = (token.expiresAt ?? Infinity) - token.createdAt
  if (person.kind === 'owner') refuse('A token cannot stand for the owner. Add a person, and give their id.')
  if (hasScope(token, 'admin')) refuse('A token for a person cannot have the admin scope. Give recipes:write at most.')
  if (life > LONGEST_LIFE_S * 1000)
    refuse(`A token for a person must expire. Give expires_in, ${LONGEST_LIFE_S} at most.`)
  const { principals } = tables
  // Pages renew these all day, and every comment reads all the tokens that are not revoked.
  for (const row of await principals.active('token'))
    if (row.person && (row.expiresAt ?? 0) <= Date.now()) await principals.put({ ...row, revokedAt: Date.now() })
  await principals.put({ ...token, person: person.id, makers: [...new Set([...(token.makers ?? []), person.id])] })
  // The maker holds it too, so it must not open what is private to the person's own browsers.
  return issueSecret(tables, person.id, 'token', life, { makers: [token.id], holder: `tokens of ${token.parent}` })
}

/** Its comments wake agents, so nothing may wake it: two programs could then answer each other for ever. */
export function refusePersonalToken({ byPersonalToken }: Principal): void {
  if (!byPersonalToken) return
  const cause = 'This token stands for a person in an editor, so it cannot use tools or follow events'
  throw new StockpotError('forbidden', `${cause}. Give an agent a token of its own.`)
}
