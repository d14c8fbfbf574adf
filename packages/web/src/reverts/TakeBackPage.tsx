import './take-back.css'
import type { Contributor, RevertOutcome } from '@stockpot/core'
import { Lock, Undo2 } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button } from '../design/Button.tsx'
import { Page } from '../design/Page.tsx'
import { Empty, Failed, Loading, Notice } from '../design/states.tsx'
import { toastFailure } from '../design/toasts.tsx'
import { count } from '../design/wording.ts'
import { ChangeList } from './ChangeList.tsx'

const MINUTE = 60_000
const periods = { 'Last hour': 60 * MINUTE, 'Last 24 hours': 24 * 60 * MINUTE, 'Last 7 days': 7 * 24 * 60 * MINUTE }

/** As a `datetime-local` input holds it: in this browser's time zone, to the minute. */
function localTime(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * MINUTE).toISOString().slice(0, 16)
}

function Plan({ who, since }: { who: Contributor; since: string }): VNode {
  const request = { principal_id: who.id, since }
  const { value, error, reload } = useAnswer(
    () => api.post<RevertOutcome>('/api/revert', { ...request, dry_run: true }),
    [],
  )
  const [busy, setBusy] = useState(false)
  const [done, setDone] = useState<RevertOutcome>()
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading label="Working out the plan…" />
  const { reverted, skipped } = done ?? value
  if (!done && reverted.length + skipped.length === 0)
    return <Notice>{who.name} has made no change since then that still stands.</Notice>
  const takeBack = async (): Promise<void> => {
    setBusy(true)
    await api.post<RevertOutcome>('/api/revert', { ...request, until: value.until }).then(setDone, toastFailure)
    setBusy(false)
  }
  const changes = count(reverted.length, 'change')
  return (
    <>
      <div class="take-back-summary card">
        <p role="status">
          <strong>{done ? `Took back ${changes}.` : `${changes} can be taken back.`}</strong>{' '}
          {skipped.length > 0 && `${count(skipped.length, 'change')} must be left. `}
          {done ? 'What others wrote is kept.' : 'Nothing has changed yet.'}
        </p>
        {!done && reverted.length > 0 && (
          <Button look="primary" icon={Undo2} once disabled={busy} onClick={takeBack}>
            Take back {changes}
          </Button>
        )}
      </div>
      <ChangeList title={done ? 'Left as it is' : 'Will be left as it is'} changes={skipped} />
      <ChangeList title={done ? 'Taken back' : 'Will be taken back'} changes={reverted} />
    </>
  )
}

function Chooser({ contributors, query }: { contributors: Contributor[]; query: URLSearchParams }): VNode {
  const [id, setId] = useState(() => {
    const asked = contributors.find(({ id, name }) => id === query.get('principal') || name === query.get('name'))
    return (asked ?? (query.size === 0 ? contributors.find(({ agent }) => agent) : undefined))?.id ?? ''
  })
  const [opened] = useState(Date.now)
  const [since, setSince] = useState(() =>
    localTime(Date.parse(query.get('since') ?? '') || opened - periods['Last 24 hours']),
  )
  const who = contributors.find((contributor) => contributor.id === id)
  const start = new Date(since).toJSON()
  return (
    <div class="stack take-back">
      <div class="take-back-fields">
        <label class="field">
          <span class="field-label">Changes by</span>
          <select class="input" value={id} onChange={(event) => setId(event.currentTarget.value)}>
            {!who && <option value="">Choose someone</option>}
            {contributors.map(({ id, name, agent }) => (
              <option key={id} value={id}>
                {agent ? `${name} (agent)` : name}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          <span class="field-label">Since</span>
          <input
            class="input"
            type="datetime-local"
            value={since}
            onChange={(event) => setSince(event.currentTarget.value)}
          />
        </label>
      </div>
      <div class="chips">
        {Object.entries(periods).map(([label, length]) => {
          const time = localTime(opened - length)
          return (
            <button key={label} type="button" class="chip" aria-pressed={time === since} onClick={() => setSince(time)}>
              {label}
            </button>
          )
        })}
      </div>
      {!who && query.size > 0 && <Notice>They have made no change that still stands.</Notice>}
      {who && start && <Plan key={`${id} ${start}`} who={who} since={start} />}
    </div>
  )
}

function Contributors({ query }: { query: URLSearchParams }): VNode {
  const { value, error, reload } = useAnswer(
    (signal) => api.list<Contributor>('/api/revert/principals', 'principals', {}, signal),
    [],
  )
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />
  return <Chooser contributors={value} query={query} />
}

export function TakeBackPage({ query }: { query: URLSearchParams }): VNode {
  return (
    <Page
      title="Undo someone's changes"
      lead="Takes back all that an agent or a person changed, or had accepted, since a time. You see the plan first."
      narrow
    >
      {may('recipes:write') ? (
        <Contributors query={query} />
      ) : (
        <Empty icon={Lock} title="Your role cannot take changes back">
          Ask someone who can write.
        </Empty>
      )}
    </Page>
  )
}
