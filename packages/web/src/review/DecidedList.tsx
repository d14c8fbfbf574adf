import type { Page, SuggestionInfo } from '@stockpot/core'
import { ListChecks } from 'lucide-preact'
import type { VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { may } from '../connection/session.ts'
import { useFeedPulse } from '../connection/useFeedPulse.ts'
import { usePages } from '../connection/usePages.ts'
import { More } from '../design/More.tsx'
import { Empty, Failed, Loading } from '../design/states.tsx'
import { GroupView } from './GroupView.tsx'
import { groupDecided } from './groups.ts'

const GROUPS_AT_ONCE = 15

export function DecidedList(): VNode {
  const query = { status: 'decided', limit: 500 }
  const { value, error, reload, more } = usePages<Page & { suggestions: SuggestionInfo[] }>('/api/suggestions', query, [
    useFeedPulse(),
  ])
  const groups = useMemo(() => groupDecided(value?.flatMap(({ suggestions }) => suggestions) ?? []), [value])
  const [most, setMost] = useState(GROUPS_AT_ONCE)
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />
  if (groups.length === 0) {
    return (
      <Empty icon={ListChecks} title="Nothing decided yet">
        Suggestions that were accepted, rejected or withdrawn are listed here, with who decided and why.
      </Empty>
    )
  }
  const showMore = groups.length > most ? () => setMost(most + GROUPS_AT_ONCE) : more
  return (
    <>
      <div class="stack inbox">
        {may('recipes:write') && (
          <a class="small inbox-undo-all" href="/take-back">
            Undo all that an agent or a person did…
          </a>
        )}
        {groups.slice(0, most).map((group) => (
          <GroupView key={group.key} group={group} onReconsidered={reload} />
        ))}
      </div>
      {showMore && <More shown={most + value.length} onMore={showMore} />}
    </>
  )
}
