import './inbox.css'
import type { ChangeSetInfo, SuggestionInfo } from '@stockpot/core'
import { folderOf } from '@stockpot/core'
import { Inbox, Plug } from 'lucide-preact'
import type { VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { useChangesTo } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button, LinkButton } from '../design/Button.tsx'
import { More } from '../design/More.tsx'
import { Page } from '../design/Page.tsx'
import { Empty, Failed, Loading } from '../design/states.tsx'
import { toast } from '../design/toasts.tsx'
import { capitalized, count } from '../design/wording.ts'
import { displayName } from '../library/tree.ts'
import { navigate } from '../shell/router.ts'
import { BulkButtons } from './BulkButtons.tsx'
import { type Group, groupSuggestions } from './groups.ts'
import { SuggestionCard } from './SuggestionCard.tsx'

const GROUPS_AT_ONCE = 15
const CARDS_AT_ONCE = 20

function useChangeSetNote(id: string | null): string | null | undefined {
  const load = async (signal: AbortSignal): Promise<string | null> =>
    id && (await api.get<ChangeSetInfo>(`/api/change-sets/${encodeURIComponent(id)}`, {}, signal)).note
  return useAnswer(load, [id]).value
}

/** The card leaves the inbox at once, so this is what says how it went. */
function announce({ status, path, document_id }: SuggestionInfo): void {
  const history = { label: 'History', run: () => navigate(`/d/${document_id}/history`) }
  toast(`${capitalized(status)} in ${displayName(path)}.`, status === 'accepted' ? history : undefined)
}

function GroupView({ group: { changeSet, suggestions } }: { group: Group }): VNode {
  const [most, setMost] = useState(CARDS_AT_ONCE)
  const [first] = suggestions
  const note = useChangeSetNote(changeSet)
  const documents = new Set(suggestions.map(({ document_id }) => document_id)).size
  const summary = changeSet
    ? `${count(suggestions.length, 'change')} in ${count(documents, 'document')}`
    : [folderOf(first.path), count(suggestions.length, 'suggestion')].filter(Boolean).join(' · ')
  return (
    <section class="inbox-group card">
      <header>
        <div>
          <h2>
            {changeSet ? first.change_set_title : <a href={`/d/${first.document_id}`}>{displayName(first.path)}</a>}
          </h2>
          <p class="soft small">{summary}</p>
        </div>
        {may('recipes:write') && suggestions.length > 1 && (
          <div class="row">
            <BulkButtons noun={changeSet ? 'the set' : 'these'} suggestions={suggestions} changeSet={changeSet} />
          </div>
        )}
        {note && <p class="inbox-note">{note}</p>}
      </header>
      {suggestions.slice(0, most).map((suggestion) => (
        <SuggestionCard
          key={suggestion.id}
          suggestion={
            note && suggestion.note === note && suggestion.kind !== 'comment'
              ? { ...suggestion, note: null }
              : suggestion
          }
          showPath={changeSet !== null}
          onDecided={announce}
        />
      ))}
      {suggestions.length > most && (
        <Button look="quiet" onClick={() => setMost(most * 3)}>
          Show more of the other {suggestions.length - most}
        </Button>
      )}
    </section>
  )
}

function NothingWaiting(): VNode {
  const connect = (
    <LinkButton icon={Plug} href="/settings/tokens">
      Connect an agent
    </LinkButton>
  )
  return (
    <Empty icon={Inbox} title="Nothing to review" actions={may('admin') && connect}>
      When a person or an agent suggests a change, it waits here. Nothing in a recipe changes until someone accepts.
    </Empty>
  )
}

export function InboxPage(): VNode {
  const changes = useChangesTo(({ pending }) => pending > 0)
  const load = (signal: AbortSignal): Promise<SuggestionInfo[]> =>
    api.list('/api/suggestions', 'suggestions', {}, signal)
  const { value: all, error, reload } = useAnswer(load, [], [changes])
  const [chosen, setChosen] = useState('')
  const [most, setMost] = useState(GROUPS_AT_ONCE)
  const authors = [...new Set(all?.flatMap(({ author }) => author || []))].sort()
  const author = authors.includes(chosen) ? chosen : ''
  const shown = useMemo(() => all?.filter((one) => !author || one.author === author) ?? [], [all, author])
  const groups = useMemo(() => groupSuggestions(shown), [shown])
  const actions = may('recipes:write') && groups.length > 1 && <BulkButtons noun="all" suggestions={shown} />
  return (
    <Page narrow title="Inbox" actions={actions}>
      {!all && (error ? <Failed error={error} retry={reload} /> : <Loading />)}
      {all?.length === 0 && <NothingWaiting />}
      <div class="stack inbox">
        {(authors.length > 1 || author) && (
          <div class="chips">
            {['', ...authors].map((name) => (
              <button
                key={name}
                type="button"
                class="chip"
                aria-pressed={name === author}
                onClick={() => setChosen(name)}
              >
                <span class="clipped">{name || 'Everyone'}</span>
              </button>
            ))}
          </div>
        )}
        {groups.slice(0, most).map((group) => (
          <GroupView key={group.key} group={group} />
        ))}
      </div>
      {groups.length > most && <More shown={most} onMore={() => setMost(most + GROUPS_AT_ONCE)} />}
    </Page>
  )
}
