import type { ChangeSetInfo, Suggested, SuggestionInfo } from '@stockpot/core'
import { isRefusal, messageOf, readChangeSet } from '@stockpot/core'
import type { VNode } from 'preact'
import { useEffect, useMemo } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { files, places } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { BulkButtons } from '../review/BulkButtons.tsx'
import { Few } from '../review/Few.tsx'
import { FoldCard } from '../review/FoldCard.tsx'
import { foldSuggestions } from '../review/folding.ts'

const CARDS_AT_FIRST = 6

type CardGroup = Pick<ChangeSetInfo, 'suggestions'> & Partial<ChangeSetInfo> & { isPartial?: boolean }

async function load(suggested: Suggested, signal: AbortSignal): Promise<CardGroup> {
  if ('change_set' in suggested)
    return readChangeSet((cursor) => api.get(`/api/change-sets/${suggested.change_set}`, { cursor }, signal))
  const { id, document_id } = suggested
  for (const status of ['pending', 'decided']) {
    const all = await api.list<SuggestionInfo>('/api/suggestions', 'suggestions', { document_id, status }, signal)
    const suggestions = all.filter((suggestion) => suggestion.id === id)
    if (suggestions.length > 0) return { suggestions }
  }
  return { suggestions: [] }
}

/** A set's note stands once, above its cards. What the assistant suggested is the asker's to withdraw. */
function shownIn({ suggestions, note }: CardGroup): SuggestionInfo[] {
  return suggestions.map((one) => ({ ...one, mine: true, note: note && one.note === note ? null : one.note }))
}

/** A change set still lists what waits in the trash. */
function withoutTrashed(group: CardGroup): CardGroup {
  const isTrashed = ({ state, document_id }: SuggestionInfo): boolean =>
    state === 'gone' && !files.peek().has(document_id)
  const suggestions = group.suggestions.filter((one) => !isTrashed(one))
  return { ...group, suggestions, isPartial: suggestions.length < group.suggestions.length }
}

function stampOf({ document_id }: SuggestionInfo): string {
  const file = files.value.get(document_id)
  return file ? `${file.revision} ${file.pending} ${file.path}` : 'gone'
}

/** What one tool call suggested, as it is now: it follows decisions that are made anywhere, and the trash. */
export function Cards({ suggested }: { suggested: Suggested }): VNode {
  const { value, error, reload } = useAnswer((signal) => load(suggested, signal).then(withoutTrashed), [])
  const pending = value?.suggestions.filter(({ status }) => status === 'pending') ?? []
  const folds = useMemo(() => (value ? foldSuggestions(shownIn(value)) : []), [value])
  const isGone = isRefusal(error, 'not_found') || value?.suggestions.length === 0
  // Once it is gone, nothing says which documents it was in. Any file that comes back may be one.
  const awaited = (isGone || value?.isPartial) && places.value
  const stamp = value?.suggestions.map(stampOf).join()
  useEffect(() => {
    if (stamp || awaited) reload()
  }, [stamp, awaited])

  if (isGone)
    return (
      <p class="chat-aside">
        This suggestion is no longer here. A later one replaced it, or its document is in the trash.
      </p>
    )
  if (!value) {
    if (error) return <p class="chat-aside">{messageOf(error)}</p>
    return <div class="skeleton chat-card-skeleton" role="status" aria-label="Loading the suggestion" />
  }
  return (
    <div class="chat-cards">
      {value.title && (
        <div class="chat-cards-head">
          <h2>{value.title}</h2>
          {may('recipes:write') && pending.length > 1 && folds.length > 1 && (
            <div class="row">
              <BulkButtons noun="the set" suggestions={pending} changeSet={value.id} />
            </div>
          )}
          {value.note && <p class="soft small">{value.note}</p>}
        </div>
      )}
      <Few items={folds} first={CARDS_AT_FIRST}>
        {(fold) => (
          <FoldCard
            key={fold.key}
            fold={fold}
            changeSet={folds.length === 1 ? (value.id ?? null) : null}
            showPath
            onDecided={reload}
          />
        )}
      </Few>
      {value.isPartial && <p class="chat-aside">The rest of the set is in the trash.</p>}
    </div>
  )
}
