import { type ChangeSetInfo, folderOf, type SuggestionInfo } from '@stockpot/core'
import type { VNode } from 'preact'
import { api } from '../connection/api.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { count } from '../design/wording.ts'
import { displayName } from '../library/tree.ts'
import { BulkButtons } from './BulkButtons.tsx'
import { Few } from './Few.tsx'
import { FoldCard } from './FoldCard.tsx'
import type { Fold, Suggestions } from './folding.ts'
import { countDocuments, type Group } from './groups.ts'
import { Reconsider } from './Reconsider.tsx'
import { isRemark } from './remarks.ts'

const CARDS_AT_FIRST = 6

function useChangeSetNote(id: string | null): string | null | undefined {
  const load = async (signal: AbortSignal): Promise<string | null> =>
    id && (await api.get<ChangeSetInfo>(`/api/change-sets/${encodeURIComponent(id)}`, {}, signal)).note
  return useAnswer(load, [id]).value
}

/** The set's note stands once, above its cards. */
function withoutNote(fold: Fold, note: string | null | undefined): Fold {
  const strip = (one: SuggestionInfo): SuggestionInfo =>
    one.note === note && !isRemark(one) ? { ...one, note: null } : one
  return note ? { ...fold, suggestions: fold.suggestions.map(strip) as Suggestions } : fold
}

function Heading({ group: { changeSet, suggestions } }: { group: Group }): VNode {
  const [{ document_id, path, change_set_title }] = suggestions
  const documents = countDocuments(suggestions)
  const spread = changeSet !== null || documents > 1
  return (
    <div>
      <h2>
        {spread ? (change_set_title ?? 'In several documents') : <a href={`/d/${document_id}`}>{displayName(path)}</a>}
      </h2>
      <p class="soft small">
        {spread
          ? `${count(suggestions.length, 'change')} in ${count(documents, 'document')}`
          : [folderOf(path), count(suggestions.length, 'suggestion')].filter(Boolean).join(' · ')}
      </p>
    </div>
  )
}

export function GroupView({ group, onReconsidered }: { group: Group; onReconsidered?(): void }): VNode {
  const { changeSet, folds, suggestions } = group
  const note = useChangeSetNote(changeSet)
  const accepted = suggestions.filter(({ status }) => status === 'accepted')
  const bulk = may('recipes:write') && folds.length > 1 && suggestions[0].status === 'pending'
  return (
    <section class="inbox-group card">
      <header>
        <Heading group={group} />
        {bulk && (
          <div class="row">
            <BulkButtons noun={changeSet ? 'the set' : 'these'} suggestions={suggestions} changeSet={changeSet} />
          </div>
        )}
        {onReconsidered && changeSet && folds.length > 1 && accepted.length > 1 && (
          <Reconsider suggestions={accepted} object="the set" onChanged={onReconsidered} />
        )}
        {note && <p class="inbox-note">{note}</p>}
      </header>
      <Few items={folds} first={CARDS_AT_FIRST}>
        {(fold) => (
          <FoldCard
            key={fold.key}
            fold={withoutNote(fold, note)}
            changeSet={folds.length === 1 ? changeSet : null}
            showPath={changeSet !== null}
            onReconsidered={onReconsidered}
          />
        )}
      </Few>
    </section>
  )
}
