import type { DocumentInfo, VersionInfo } from '@stockpot/core'
import { lineAt, type Principal, planWrite, requireScope, StockpotError } from '@stockpot/core'
import type { Writer } from '@stockpot/documents'
import { checkpointTyping, findFile, lockFile } from '@stockpot/documents'
import type { Store, Tables, Version, VersionRow } from '@stockpot/store'
import { documentInfo } from '../files/entries.ts'

function versionInfo({ revision, at, cause, authors, decidedBy }: VersionRow): VersionInfo {
  return { revision, at: new Date(at).toISOString(), cause, authors, decided_by: decidedBy }
}

export async function readVersion(tables: Tables, id: number, revision: number): Promise<Version> {
  const version = Number.isSafeInteger(revision) ? await tables.versions.read(id, revision) : undefined
  if (version) return version
  throw new StockpotError('not_found', `Document ${id} has no version ${revision}. List its versions again.`)
}

/** Earlier base views of a document. */
export class History {
  constructor(
    private readonly store: Store,
    private readonly writer: Writer,
  ) {}

  /** The newest first. The first is the text as it is now. */
  async list(principal: Principal, id: number): Promise<VersionInfo[]> {
    requireScope(principal, 'recipes:read')
    return this.writer.run(principal, async (transaction) => {
      const draft = await transaction.open(await lockFile(transaction, id, 'document'))
      await checkpointTyping(transaction, draft)
      return (await transaction.tables.versions.of(id)).map(versionInfo)
    })
  }

  async read(principal: Principal, id: number, revision: number): Promise<VersionInfo & { text: string }> {
    requireScope(principal, 'recipes:read')
    const { store } = this
    const version = await readVersion(store, (await findFile(store, principal, id, 'document')).id, revision)
    return { ...versionInfo(version), text: version.text }
  }

  /** Writes an earlier text as a new change, so the one that it replaces stays in the history too. */
  async restore(principal: Principal, id: number, revision: number): Promise<DocumentInfo> {
    requireScope(principal, 'recipes:write')
    const { file } = await this.writer.run(principal, async (transaction) => {
      const draft = await transaction.open(await lockFile(transaction, id, 'document'))
      const { text } = await readVersion(transaction.tables, id, revision)
      const { base } = draft
      const { splices, blocked } = planWrite(draft.marked, base, text)
      if (blocked[0]) {
        const line = lineAt(base, blocked[0].from)
        throw new StockpotError(
          'conflict',
          `Restoring would change line ${line}, which has a pending suggestion. Decide it first.`,
        )
      }
      draft.splice(splices, { cause: 'restored' })
      return draft
    })
    return documentInfo(file)
  }
}
