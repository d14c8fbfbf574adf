// Ends suggestions inside a transaction.

import type { Cooklang } from '@stockpot/cooklang'
import type { SuggestionStatus } from '@stockpot/core'
import { isFileKind, planDecision } from '@stockpot/core'
import type { Draft, Transaction } from '@stockpot/documents'
import { asAuthor, noteDecided } from '@stockpot/documents'
import type { SuggestionRow } from '@stockpot/store'
import { settlePicture } from '../importing/proposed-pictures.ts'
import { settleSuggestedPicture } from '../pictures/suggested.ts'
import { cooklang } from '../recipes/parser.ts'
import { effectsOfEach, rowOf } from './describe.ts'
import { applyFileSuggestions, asItStands } from './file-suggestions.ts'

export type Outcome = Exclude<SuggestionStatus, 'pending' | 'reverted'>

/** A pending suggestion that has passed its checks. */
export interface Planned {
  id: string
  draft: Draft
  /** A member of a set that has no marks left. It cannot be accepted with the rest, so it ends as rejected. */
  isTypedOver?: boolean
}

const TYPED_OVER = 'Someone had typed over it by the time that the rest of its change set was accepted.'

/** Ends suggestions of several documents. Files move last, so that links are rewritten in the texts as decided. */
export async function settleAll(
  transaction: Transaction,
  plan: readonly Planned[],
  status: Outcome,
  reason?: string,
): Promise<SuggestionRow[]> {
  const byDraft = new Map<Draft, { marked: string[]; typedOver: string[] }>()
  for (const { id, draft, isTypedOver } of plan) {
    if (!byDraft.has(draft)) byDraft.set(draft, { marked: [], typedOver: [] })
    byDraft.get(draft)?.[isTypedOver && status === 'accepted' ? 'typedOver' : 'marked'].push(id)
  }
  const rows: SuggestionRow[] = []
  for (const [draft, { marked, typedOver }] of byDraft) {
    if (marked.length > 0) rows.push(...(await settle(cooklang, transaction, draft, marked, status, reason || null)))
    if (typedOver.length > 0) await settle(cooklang, transaction, draft, typedOver, 'rejected', TYPED_OVER)
  }
  if (status === 'accepted') await applyFileSuggestions(transaction, rows)
  return rows
}

/**
 * Gives pending suggestions of one document their outcome, and removes their marks and losing sides. The caller has
 * checked that it may, and that the reviewer saw what goes. Resolves to their records.
 */
export async function settle(
  cooklang: Cooklang,
  transaction: Transaction,
  draft: Draft,
  ids: readonly string[],
  status: Outcome,
  reason: string | null = null,
): Promise<SuggestionRow[]> {
  const wanted = new Set(ids)
  const before = draft.marked
  const marks = new Map(draft.marked.marks.filter(({ id }) => wanted.has(id)).map((mark) => [mark.id, mark]))
  const effectsOf = effectsOfEach(cooklang, draft)
  const rows: SuggestionRow[] = []
  for (const id of wanted) {
    const mark = marks.get(id)
    const row = mark ? rowOf(draft, mark) : (draft.records.get(id) as SuggestionRow)
    const outcome = { by: transaction.principal.name, at: Date.now(), reason, effects: mark ? effectsOf(mark) : [] }
    rows.push({ ...(isFileKind(row.kind) ? asItStands(draft, row) : row), anchors: [], status, outcome })
  }
  const principals = await transaction.tables.principals.byIds([
    ...new Set(rows.flatMap(({ principal }) => principal ?? [])),
  ])
  const named = new Set(rows.flatMap(({ principal, author }) => (principal === null && author) || []))
  const authors = [...principals.map((row) => asAuthor(row)), ...[...named].map((name) => ({ name, agent: false }))]
  const accepted = status === 'accepted'
  if (status !== 'withdrawn') noteDecided(draft, marks.values())
  draft.splice(planDecision([...marks.values()], accepted ? 'accept' : 'reject'), {
    cause: accepted ? 'accepted' : 'rejected',
    authors,
  })
  for (const row of rows) draft.keep(row)

  if (draft.file.proposed) await settlePicture(transaction, draft.file, accepted)
  else await settleSuggestedPicture(transaction, draft, before)
  // A suggested new file becomes real when accepted. Otherwise it goes, unless someone has typed in it.
  if (draft.file.proposed && accepted) Object.assign(draft.file, { proposed: false, hash: '' })
  else if (draft.file.proposed && draft.marked.text === '') await transaction.trash(draft.file)
  return rows
}
