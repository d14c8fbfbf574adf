import type { ChangeSetInfo, DocumentInfo, SuggestionInfo, VersionInfo } from '@stockpot/core'
import { quote, StockpotError } from '@stockpot/core'
import { forEachId } from '../each-id.ts'
import { ReviewClient } from '../review/client.ts'
import type { Target } from '../target.ts'
import { oneLine, table } from '../terminal/text.ts'

/** Undoes the decision on each suggestion or change set that it can, and resolves to whether that was all of them. */
export function undoDecisions(target: Target, ids: string[], undo: 'revert' | 'reopen'): Promise<boolean> {
  return forEachId(ids, async (id) => {
    const kind = (await new ReviewClient(target).changeSet(id)) ? 'change-sets' : 'suggestions'
    const undone = await target.call<SuggestionInfo | ChangeSetInfo>(
      'POST',
      `/api/${kind}/${encodeURIComponent(id)}/${undo}`,
    )
    const what = `${id} (${'title' in undone ? undone.title : undone.path})`
    console.log(oneLine(undo === 'revert' ? `Took back ${what}.` : `${what} is pending again.`))
  })
}

/** With no revision, it lists those that there are. */
export async function revertVersion(target: Target, path: string, revision: number | undefined): Promise<void> {
  const [document] = await target.list<DocumentInfo>('/api/documents', 'documents', { path })
  if (!document) {
    const advice = 'Give its whole path in the library, with its extension.'
    throw new StockpotError('not_found', `There is no document ${quote(path, 200)} in ${target.name}. ${advice}`)
  }
  const versions = `/api/documents/${document.id}/versions`
  if (revision === undefined) {
    const rows = (await target.list<VersionInfo>(versions, 'versions')).map((version) => {
      return [`${version.revision}`, version.at, version.cause, version.authors.map(({ name }) => name).join(', ')]
    })
    return console.log(table([['REVISION', 'TIME', 'CHANGE', 'BY'], ...rows]))
  }
  const { trashed } = await target.call<{ trashed?: true }>('POST', `${versions}/${revision}/revert`)
  console.log(
    oneLine(`Took back revision ${revision} of ${document.path}${trashed ? ', which is now in the trash' : ''}.`),
  )
}
