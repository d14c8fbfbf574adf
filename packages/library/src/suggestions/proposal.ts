// What a proposal asks for, and which documents that means.
import { checkLimit, isRefusal, type Limits, type Principal, requireScope, StockpotError } from '@stockpot/core'
import { findFile, writablePath } from '@stockpot/documents'
import type { FileRow, Tables } from '@stockpot/store'
import { existingPathMeant, pathMeant } from '../files/near-paths.ts'
import { placeName, type Reader, type Reads } from './reads.ts'

export type Verb =
  | { old: string; new: string; all?: boolean }
  /** `ancestor` is the base view that it was made from, for a writer whose reads are not followed. */
  | { content: string; ancestor?: string }
  | { append: string }
  | { moveTo: string }
  | { delete: true }

export type ProposedChange = Verb & { path: string; note?: string; receipt?: string }

export interface Proposal {
  title: string
  note?: string
  changes: readonly ProposedChange[]
  /** Applies the set at once. */
  accept?: boolean
}

/** A change with its number, counted from 1, and its document. A new file has none. */
export type Target = ProposedChange & { number: number; file: FileRow | undefined }

/** Who proposes. An agent may only change what it has read, and a person is looking at it. */
export interface Proposer {
  principal: Principal
  reader?: Reader
}

export function checkProposal(limits: Limits, principal: Principal, { title, note, changes, accept }: Proposal): void {
  requireScope(principal, accept ? 'recipes:write' : 'recipes:suggest')
  if (title.trim() === '' || changes.length === 0)
    throw new StockpotError('invalid', 'A change set needs a title and at least one change.')
  checkLimit(limits, 'changesPerSet', changes.length, 'Changes in the set')
  const longest = Math.max(title.length, note?.length ?? 0, ...changes.map((change) => change.note?.length ?? 0))
  checkLimit(limits, 'noteChars', longest, 'Characters in the title or the note')
}

/** Runs a step for one change, and says in a refusal which change it was. */
export async function forChange<T>(
  { number, path }: { number: number; path: string },
  step: () => Promise<T>,
): Promise<T> {
  try {
    return await step()
  } catch (error) {
    if (!isRefusal(error)) throw error
    const which = `Change ${number} (${path.slice(0, 1024).toWellFormed()})`
    throw new StockpotError(error.code, `${which} failed, so nothing was suggested. ${error.message}`, error.details)
  }
}

export async function findTargets(
  tables: Tables,
  reads: Reads,
  proposer: Proposer,
  changes: readonly ProposedChange[],
): Promise<Target[]> {
  const targets: Target[] = []
  for (const [index, change] of changes.entries()) {
    const target: Target = { ...change, number: index + 1, file: undefined }
    await forChange(target, async () => {
      const { principal } = proposer
      if ('content' in target) {
        target.path = await pathMeant(tables, principal, change.path)
        target.file = await rewritten(tables, reads, proposer, target)
        return
      }
      try {
        target.path = await existingPathMeant(tables, principal, change.path)
        target.file = await findFile(tables, principal, target.path, 'document')
      } catch (error) {
        if (!isRefusal(error, 'not_found') || !('append' in change)) throw error
        throw new StockpotError('not_found', `${error.message} To make a new file, give content in place of append.`)
      }
    })
    targets.push(target)
  }
  if (proposer.reader) await requireReads(tables, reads, proposer.reader, targets)
  return targets
}

/** The document that a whole text replaces. There is none at a free path, or where a new file is only suggested. */
async function rewritten(
  tables: Tables,
  reads: Reads,
  { principal, reader }: Proposer,
  change: Target,
): Promise<FileRow | undefined> {
  const path = writablePath(principal, change.path)
  const occupant = await tables.files.byPath(path)
  if (occupant) return occupant.proposed || occupant.kind !== 'document' ? undefined : occupant
  const moved = await findFile(tables, principal, path, 'document').catch((error) => {
    if (!isRefusal(error)) throw error
    return undefined
  })
  const known = moved && reader && (await reads.known(tables, reader, moved, change.receipt))
  const isMeant = known
    ? (known.place ?? placeName(path)) === placeName(path)
    : 'ancestor' in change && change.ancestor !== undefined
  if (!moved || !isMeant) return undefined
  const advice = `To change it, give that path. To make a new file at ${path}, read ${moved.path} first.`
  throw new StockpotError('conflict', `${path} has moved to ${moved.path} since you read it. ${advice}`)
}

async function requireReads(tables: Tables, reads: Reads, reader: Reader, targets: readonly Target[]): Promise<void> {
  try {
    await reads.require(
      tables,
      reader,
      targets.flatMap(({ file, receipt }) => (file ? { file, receipt } : [])),
    )
  } catch (error) {
    if (!isRefusal(error, 'invalid')) throw error
    const taken = new Set<string>()
    for (const target of targets) {
      const { file, receipt } = target
      if (file && 'content' in target && !(await reads.known(tables, reader, file, receipt))) taken.add(file.path)
    }
    const [first] = taken
    // The agent may have meant a new file.
    const exists = first === undefined ? '' : ` ${first} already exists; for a new file, choose another path.`
    throw new StockpotError(
      first === undefined ? 'invalid' : 'conflict',
      `Nothing was suggested.${exists} ${error.message}`,
    )
  }
}
