import { portionsOf, recipeEntry, recipesIn, type ShoppingEntry } from '@stockpot/cooklang'
import { type FileEntry, isMenuPath, stemOf } from '@stockpot/core'
import type { LiveDocument } from '@stockpot/editor'
import {
  CalendarDays,
  Check,
  CircleAlert,
  CloudOff,
  FileText,
  History,
  Plus,
  Printer,
  ShoppingBasket,
} from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { filesLoaded, useFile } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button, LinkButton } from '../design/Button.tsx'
import { Menu } from '../design/Menu.tsx'
import { Page } from '../design/Page.tsx'
import { Empty, Loading } from '../design/states.tsx'
import { Missing } from '../editor/Missing.tsx'
import { SaveIndicator } from '../editor/Status.tsx'
import { fileActions } from '../library/actions.tsx'
import { BulkButtons } from '../review/BulkButtons.tsx'
import { Few } from '../review/Few.tsx'
import { SuggestionCard } from '../review/SuggestionCard.tsx'
import { navigate } from '../shell/router.ts'
import { entryOf } from '../shopping/list.ts'
import { putOnList } from '../shopping/ShopButton.tsx'
import { dishes, sources, want } from '../shopping/sources.ts'
import { newPlan } from './NewPlan.tsx'
import { allPlans, useToday } from './plans.ts'
import { type Plan, planOf, useLive } from './usePlan.ts'
import { Week } from './Week.tsx'

const OTHER_PLANS = 6
const summaryOf = (entries: ShoppingEntry[] = []): string =>
  entries
    .map(({ id, servings }) => `${id} ${servings}`)
    .sort()
    .join()

function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2) return
  event.preventDefault()
  event.stopPropagation()
}

function ShopForPlan({ live, plan }: { live: LiveDocument; plan: Plan }): VNode {
  const { id, path } = live
  const listed = entryOf(id)
  useEffect(() => want([id]), [id])
  const planned = useAnswer(
    async () => (await portionsOf({ id, path, title: '', menu: plan.text }, dishes)).map((each) => recipeEntry(each)),
    [plan.text, sources.value],
  ).value
  const isEmpty = plan.days.every(({ entries }) =>
    entries.every((entry) => recipesIn([entry]).length + entry.ingredients.length === 0),
  )
  if (listed && (!planned || summaryOf(planned) === summaryOf(listed.recipes))) {
    return (
      // It appears between the two taps of a double tap, in the same place and size.
      <LinkButton class="plan-shop" icon={Check} href="/shopping" onClick={ignoreSecondClick}>
        On the list
      </LinkButton>
    )
  }
  return (
    <Button
      class="plan-shop"
      look="primary"
      icon={ShoppingBasket}
      once
      disabled={!listed && isEmpty}
      onClick={() => putOnList({ id, menu: plan.text })}
    >
      {listed ? 'Update the list' : 'Shop for this plan'}
    </Button>
  )
}

function Suggested({ live }: { live: LiveDocument }): VNode | null {
  const suggestions = live.details.list.value.filter(({ status }) => status === 'pending')
  if (suggestions.length === 0) return null
  return (
    <section class="stack screen-only" aria-label="Suggestions">
      {suggestions.length > 1 && may('recipes:write') && (
        <div class="row">
          <BulkButtons noun="all" suggestions={suggestions} />
        </div>
      )}
      <Few items={suggestions} first={7}>
        {(suggestion) => <SuggestionCard key={suggestion.id} suggestion={suggestion} disabled={live.unsent.value} />}
      </Few>
    </section>
  )
}

/** The plan is a prop, since a component that reads signals is not rendered again for the same props. */
function Body({ live, file, plan }: { live: LiveDocument; file: FileEntry; plan?: Plan }): VNode {
  const reason = live.connection.fatalClose.value?.reason ?? (live.hasEmbeds.value && 'It holds more than text.')
  if (reason) {
    return (
      <Empty
        icon={CircleAlert}
        title="This plan cannot be shown"
        actions={<LinkButton href={`/d/${file.id}`}>Open its text</LinkButton>}
      >
        {reason}
      </Empty>
    )
  }
  if (live.ready.value) {
    return (
      <div class="stack">
        <Suggested live={live} />
        {plan && <Week plan={plan} editable={may('recipes:write')} />}
      </div>
    )
  }
  if (live.connection.state.value !== 'offline') return <Loading />
  return (
    <Empty icon={CloudOff} title="No connection">
      This device has no copy of this plan yet. It opens by itself once Stockpot can be reached.
    </Empty>
  )
}

function OpenPlan({ file }: { file: FileEntry }): VNode | null {
  const live = useLive(file)
  if (!live) return null
  const { id, path } = file
  const plan = live.ready.value && live.records.all.value && !file.proposed ? planOf(live) : undefined
  const others = allPlans().filter((other) => other.id !== id)
  const actions = (
    <>
      {plan && <ShopForPlan live={live} plan={plan} />}
      <Menu
        label="Plans"
        button={{ icon: CalendarDays }}
        items={[
          may('recipes:write') && {
            label: 'Plan another week…',
            icon: Plus,
            run: () => newPlan(plan?.days.findLast(({ date }) => date)?.date),
          },
          ...others.slice(0, OTHER_PLANS).map((other) => ({
            label: stemOf(other.path),
            icon: CalendarDays,
            run: () => navigate(`/plan/${other.id}`),
          })),
        ]}
      />
      <Menu
        label="More"
        items={[
          { label: 'Open as text', icon: FileText, run: () => navigate(`/d/${id}`) },
          { label: 'History', icon: History, run: () => navigate(`/d/${id}/history`) },
          { label: 'Print', icon: Printer, run: () => print() },
          ...fileActions(file),
        ]}
      />
    </>
  )
  return (
    <Page narrow title={stemOf(path)} actions={actions}>
      <Body live={live} file={file} plan={plan} />
      <div class="plan-status soft small screen-only">
        <SaveIndicator live={live} />
      </div>
    </Page>
  )
}

/** Opens the plan that holds today, or else the one that was changed last. */
function CurrentPlan(): VNode {
  const { value, error } = useToday()
  const id = value || error ? (value?.[0]?.file.id ?? allPlans()[0]?.id) : undefined
  useEffect(() => void (id && navigate(`/plan/${id}`, { replace: true })), [id])
  const start = may('recipes:write') && (
    <Button look="primary" icon={Plus} onClick={() => newPlan()}>
      Plan a week
    </Button>
  )
  return (
    <Page narrow title="Plan">
      {allPlans().length > 0 ? (
        <Loading />
      ) : (
        <Empty icon={CalendarDays} title="Nothing is planned yet" actions={start}>
          Put recipes on the days of a week, and then shop for all of it with one tap.
        </Empty>
      )}
    </Page>
  )
}

export function PlanPage({ id }: { id?: number }): VNode {
  const file = useFile(id)
  if (!filesLoaded.value) return <Loading />
  if (id === undefined) return <CurrentPlan />
  return file?.kind === 'document' && isMenuPath(file.path) ? <OpenPlan file={file} /> : <Missing />
}
