// A name stands beside a cursor and in history, so none may pass for the owner's or another person's.
import { quote, StockpotError } from '@stockpot/core'
import type { PrincipalRow, Tables } from '@stockpot/store'
import { OWNER } from './credentials.ts'

/** Equal for names that differ only in case, spacing, invisible characters or Unicode form. */
function nameKey(name: string): string {
  const visible = name.normalize('NFKD').replace(/[\s\u2800\p{Default_Ignorable_Code_Point}]/gu, '')
  return visible.toLowerCase().toUpperCase().normalize('NFKD')
}

/** "Owner" stays the owner's after a rename. The lock makes those who give names take turns, so take it first. */
async function lockNames({ principals }: Tables, except?: string): Promise<Set<string>> {
  const people = [await principals.lock(OWNER), ...(await principals.active('person'))]
  const keys = people.flatMap((row) => (row && row.id !== except ? [nameKey(row.name)] : []))
  return new Set(except === OWNER ? keys : [...keys, nameKey('Owner')])
}

function distinct(taken: ReadonlySet<string>, name: string, kind: string): string {
  return taken.has(nameKey(name)) ? distinct(taken, `${name} (${kind})`, kind) : name
}

/** Programs choose these names and cannot be asked for another, so a person's becomes "Ada (token)". */
export async function credentialName(tables: Tables, name: string, kind: 'token' | 'app'): Promise<string> {
  return distinct(await lockNames(tables), name, kind)
}

/** Refuses a name that is another person's. Tokens and apps that have it give way. */
export async function claimName(tables: Tables, id: string, name: string): Promise<void> {
  const { principals } = tables
  const taken = await lockNames(tables, id)
  if (taken.has(nameKey(name)) && (await principals.byId(id))?.name !== name) {
    const way = 'Add a surname or an initial'
    throw new StockpotError('conflict', `The name ${quote(name)} would pass for someone else's here. ${way}.`)
  }
  taken.add(nameKey(name))
  for (const found of [...(await principals.active('token')), ...(await principals.active('app'))]) {
    if (!taken.has(nameKey(found.name))) continue
    const row = (await principals.lock(found.id)) as PrincipalRow
    await principals.put({ ...row, name: distinct(taken, row.name, row.kind) })
  }
}
