import { type EventType, eventTypes, type PrincipalInfo, type WebhookInfo } from '@stockpot/core'
import { Plus, Webhook } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button } from '../design/Button.tsx'
import { confirmThen, FormDialog, openDialog } from '../design/Dialog.tsx'
import { Field } from '../design/Field.tsx'
import { Empty, Failed, Loading } from '../design/states.tsx'
import { timeAgo } from '../design/wording.ts'
import { SectionHead } from './Principals.tsx'
import { describeEnd } from './roles.ts'
import { showWebhookSecret } from './secrets.tsx'

const EVENT_LABELS: Record<EventType, string> = {
  mention: 'Mentions',
  reply: 'Replies',
  decision: 'Decisions',
  suggestion: 'New suggestions',
}

interface NewWebhookProps {
  principals: PrincipalInfo[]
  onMade(): void
  onClose(): void
}

function NewWebhook({ principals, onMade, onClose }: NewWebhookProps): VNode {
  const [url, setUrl] = useState('')
  const [subject, setSubject] = useState('')
  const [events, setEvents] = useState<EventType[]>(['mention', 'reply'])
  const toggle = (type: EventType): void =>
    setEvents(events.includes(type) ? events.filter((other) => other !== type) : [...events, type])
  const submit = async (): Promise<void> => {
    if (events.length === 0) throw new Error('Tick at least one thing to send.')
    const body = { url: url.trim(), events, principal_id: subject || null }
    showWebhookSecret((await api.post<{ secret: string }>('/api/webhooks', body)).secret)
    onMade()
  }
  return (
    <FormDialog title="New webhook" action="Make the webhook" onSubmit={submit} onClose={onClose}>
      <Field
        label="Address"
        value={url}
        onValue={setUrl}
        placeholder="https://example.com/stockpot"
        required
        autofocus
      />
      <label class="field">
        <span class="field-label">Whose events</span>
        <select class="input" value={subject} onChange={(event) => setSubject(event.currentTarget.value)}>
          <option value="">Everyone's</option>
          {principals.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <fieldset class="options">
        <legend class="field-label">Sends</legend>
        {eventTypes.map((type) => (
          <label key={type}>
            <input type="checkbox" checked={events.includes(type)} onChange={() => toggle(type)} />
            {EVENT_LABELS[type]}
          </label>
        ))}
      </fieldset>
    </FormDialog>
  )
}

function details(webhook: WebhookInfo, principals: PrincipalInfo[]): string {
  const { events, principal_id, folders, created_at, granted_by, expires_at } = webhook
  const subject = principal_id ? (principals.find(({ id }) => id === principal_id)?.name ?? 'one agent') : 'everyone'
  return [
    `${events.map((type, index) => (index === 0 ? EVENT_LABELS[type] : EVENT_LABELS[type].toLowerCase())).join(', ')} for ${subject}`,
    folders && `only in ${folders.join(', ')}`,
    `added ${timeAgo(created_at)} by ${granted_by}`,
    expires_at && describeEnd(expires_at),
  ]
    .filter(Boolean)
    .join(' · ')
}

export function Webhooks(): VNode {
  const { value, error, reload } = useAnswer(async (signal) => {
    const lists = ['tokens', 'apps', 'people'].map((kind) => api.list<PrincipalInfo>(`/api/${kind}`, kind, {}, signal))
    const [webhooks, ...principals] = await Promise.all([
      api.list<WebhookInfo>('/api/webhooks', 'webhooks', {}, signal),
      ...lists,
    ])
    return { webhooks, principals: principals.flat() }
  }, [])
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />
  const { webhooks, principals } = value
  const create = (): void =>
    openDialog((close) => <NewWebhook principals={principals} onMade={reload} onClose={close} />)
  const remove = ({ id, name }: WebhookInfo): void =>
    confirmThen({
      title: `Remove the webhook to ${name}?`,
      text: 'Nothing more is sent to it, not even what waits for another try.',
      action: 'Remove',
      danger: true,
      onSubmit: () => api.delete(`/api/webhooks/${id}`).then(reload),
    })
  return (
    <>
      <SectionHead
        action={
          <Button look="primary" icon={Plus} onClick={create}>
            New webhook
          </Button>
        }
      >
        A webhook tells another program of mentions, replies, decisions and new suggestions.
      </SectionHead>
      {webhooks.length === 0 ? (
        <div class="card">
          <Empty icon={Webhook} title="No webhooks yet">
            Make one to wake an agent that runs on a server of its own.
          </Empty>
        </div>
      ) : (
        <ul class="listing card">
          {webhooks.map((webhook) => (
            <li key={webhook.id}>
              <span class="listing-text">
                <strong title={webhook.url}>{webhook.url}</strong>
                <span class="soft small">{details(webhook, principals)}</span>
                {webhook.failure && (
                  <span class="small">
                    Last failed {timeAgo(webhook.failure.at)}: {webhook.failure.message}
                  </span>
                )}
              </span>
              <Button compact aria-label={`Remove the webhook to ${webhook.url}`} onClick={() => remove(webhook)}>
                Remove
              </Button>
            </li>
          ))}
        </ul>
      )}
    </>
  )
}
