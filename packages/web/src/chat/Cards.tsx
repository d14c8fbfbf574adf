import type { ChangeSetInfo, Suggested, SuggestionInfo } from '@stockpot/core'
import { isRefusal, messageOf, readChangeSet } from '@stockpot/core'
import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { files } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { BulkButtons } from '../review/BulkButtons.tsx'
import { SuggestionCard } from '../review/SuggestionCard.tsx'

type CardGroup = Pick<ChangeSetInfo, 'suggestions'> & Partial<ChangeSetInfo>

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

/** What one tool call suggested, as it is now: it follows decisions that are made anywhere. */
export function Cards({ suggested }: { suggested: Suggested }): VNode {
  const { value, error, reload } = useAnswer((signal) => load(suggested, signal), [])
  const pending = value?.suggestions.filter(({ status }) => status === 'pending') ?? []
  const revisions = pending.map(({ document_id }) => files.value.get(document_id)?.revision ?? 'gone').join()
  useEffect(() => {
    if (revisions) reload()
  }, [revisions])

  if (isRefusal(error, 'not_found') || value?.suggestions.length === 0) {
    return <p class="chat-aside">This suggestion is no longer here.</p>
  }
  if (!value) {
    if (error) return <p class="chat-aside">{messageOf(error)}</p>
    return <div class="skeleton chat-card-skeleton" role="status" aria-label="Loading the suggestion" />
  }
  return (
    <div class="chat-cards">
      {value.title && (
        <div class="chat-cards-head">
          <h2>{value.title}</h2>
          {may('recipes:write') && pending.length > 1 && (
            <div class="row">
              <BulkButtons noun="the set" suggestions={pending} changeSet={value.id} />
            </div>
          )}
          {value.note && <p class="soft small">{value.note}</p>}
        </div>
      )}
      {value.suggestions.map((suggestion) => (
        <SuggestionCard
          key={suggestion.id}
          suggestion={value.note && suggestion.note === value.note ? { ...suggestion, note: null } : suggestion}
          showPath
        />
      ))}
    </div>
  )
}
