import { canSee, excerptOf, type Principal, type RevertedChange } from '@stockpot/core'
import type { ChangeRow, FileRow, SuggestionRow } from '@stockpot/store'

export function describeChange(
  principal: Principal,
  file: FileRow,
  { at, change }: ChangeRow,
  suggestion: SuggestionRow | undefined,
): RevertedChange {
  const described = (kind: RevertedChange['kind'], old = '', added = ''): RevertedChange => ({
    document_id: file.id,
    path: file.path,
    at: new Date(at).toISOString(),
    kind,
    suggestion_id: suggestion?.id ?? null,
    old,
    new: added,
  })
  const moved = (...paths: string[]): RevertedChange =>
    described('moved', ...paths.map((path) => (canSee(principal, path) ? path : '')))
  if ('replacements' in change)
    return described(
      change.kind,
      excerptOf(change.replacements.map(({ removedText }) => removedText)),
      change.addedText,
    )
  if (change.kind === 'moved') return moved(change.from, change.to)
  if (!('suggestion' in change)) return described(change.kind)
  if (suggestion?.kind === 'file_move') return moved(suggestion.old, suggestion.new)
  if (suggestion?.kind === 'file_deletion') return described('deleted')
  if (change.isNewFile) return described('created')
  return described('accepted', excerptOf([suggestion?.old ?? '']), excerptOf([suggestion?.new ?? '']))
}
