import type { SuggestionInfo } from '@stockpot/core'
import { Inbox, Plug } from 'lucide-preact'
import type { VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { may } from '../connection/session.ts'
import { useListByDocument } from '../connection/useListByDocument.ts'
import { LinkButton } from '../design/Button.tsx'
import { More } from '../design/More.tsx'
import { Empty, Failed, Loading } from '../design/states.tsx'
import { address } from '../shell/router.ts'
import { BulkButtons } from './BulkButtons.tsx'
import { GroupView } from './GroupView.tsx'
import { groupPending } from './groups.ts'
import { useArmed } from './useArmed.ts'

const GROUPS_AT_ONCE = 15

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

function Authors({
  names,
  chosen,
  onChoose,
}: {
  names: string[]
  chosen: string
  onChoose(name: string): void
}): VNode {
  return (
    <div class="chips">
      {['', ...names].map((name) => (
        <button key={name} type="button" class="chip" aria-pressed={name === chosen} onClick={() => onChoose(name)}>
          <span class="clipped">{name || 'Everyone'}</span>
        </button>
      ))}
    </div>
  )
}

/** Changes when what a decision on it would do changes. */
const versionOf = (suggestion: SuggestionInfo): string => `${suggestion.id} ${suggestion.new}`

export function PendingList(): VNode {
  const { value: all, error, reload } = useListByDocument<SuggestionInfo>('suggestions', ({ pending }) => pending > 0)
  const [chosen, setChosen] = useState('')
  const [most, setMost] = useState(GROUPS_AT_ONCE)
  const authors = [...new Set(all?.flatMap(({ author }) => author || []))].sort()
  const author = authors.includes(chosen) ? chosen : ''
  const shown = useMemo(() => all?.filter((one) => !author || one.author === author) ?? [], [all, author])
  // The oldest come first, so the set that a link names would be last, or past the end of the page.
  const linked = address.value.searchParams.get('set')
  const groups = useMemo(
    () => groupPending(shown).sort((a, b) => Number(b.key === linked) - Number(a.key === linked)),
    [shown, linked],
  )
  const armed = useArmed(
    groups.slice(0, most).flatMap(({ folds }) => folds.map(({ suggestions }) => suggestions.map(versionOf).join())),
  )
  if (!all) return error ? <Failed error={error} retry={reload} /> : <Loading />
  if (all.length === 0) return <NothingWaiting />
  const filters = authors.length > 1 || author !== ''
  const bulk = may('recipes:write') && groups.length > 1
  return (
    <>
      <div class={armed ? 'stack inbox' : 'stack inbox arming'}>
        {(filters || bulk) && (
          <div class="inbox-bar">
            {filters && <Authors names={authors} chosen={author} onChoose={setChosen} />}
            {bulk && (
              <div class="row">
                <BulkButtons noun="all" suggestions={shown} />
              </div>
            )}
          </div>
        )}
        {groups.slice(0, most).map((group) => (
          <GroupView key={group.key} group={group} />
        ))}
      </div>
      {groups.length > most && <More shown={most} onMore={() => setMost(most + GROUPS_AT_ONCE)} />}
    </>
  )
}
