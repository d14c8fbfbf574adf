import type { RecentEvents, ThreadInfo } from '@stockpot/core'
import { AtSign } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { useFile } from '../connection/files.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { usePages } from '../connection/usePages.ts'
import { More } from '../design/More.tsx'
import { Empty, Failed, Loading } from '../design/states.tsx'
import { count, timeAgo } from '../design/wording.ts'
import { displayName } from '../library/tree.ts'
import { Few } from '../review/Few.tsx'
import { Passage } from '../review/SuggestionBody.tsx'
import { ListedThread, threadHref } from './ThreadList.tsx'
import { markRead, unreadCount, whileVisible } from './unread.ts'

type Event = RecentEvents['events'][number]
/** The events of one thread, or of one decision on many suggestions. The latest comes first. */
type Events = [Event, ...Event[]]

const VERBS = { accepted: 'accepted', rejected: 'rejected', reverted: 'took back', pending: 'reopened' }
const AT_ONCE = 15

function topicOf({ thread_id, author, status, reason, change_set, at }: Event): string {
  // Loose suggestions that were decided within one minute count as one decision.
  return thread_id ?? JSON.stringify([author, status, reason, change_set ?? at.slice(0, 16)])
}

function sentenceOf(events: Events): string {
  const [{ type, status }] = events
  if (type === 'mention') return 'mentioned you'
  if (!status) return 'replied'
  return `${VERBS[status]} your ${events.length === 1 ? 'suggestion' : count(events.length, 'suggestion')}`
}

function EventThread({ event }: { event: Event }): VNode {
  const load = (signal: AbortSignal): Promise<ThreadInfo> =>
    api.get(`/api/threads/${encodeURIComponent(event.thread_id ?? '')}`, {}, signal)
  const { value } = useAnswer(load, [], [useFile(event.document_id)?.revision])
  return value ? <ListedThread thread={value} /> : <p class="event-text">{event.text}</p>
}

function EventCard({ events, fresh }: { events: Events; fresh: boolean }): VNode {
  const [event] = events
  const { author, at, path, document_id, thread_id, reason } = event
  const documents = new Set(events.map(({ document_id }) => document_id)).size
  const href = thread_id ? threadHref({ id: thread_id, document_id }) : `/d/${document_id}`
  return (
    <article class="thread card" aria-label={`${author} ${sentenceOf(events)}`}>
      <header class="event-head">
        <p>
          <strong>{author}</strong> {sentenceOf(events)} in{' '}
          {documents > 1 ? count(documents, 'document') : <a href={href}>{displayName(path)}</a>}
        </p>
        {fresh && <span class="badge">New</span>}
        <time dateTime={at}>{timeAgo(at)}</time>
      </header>
      {reason && <p class="event-text">“{reason}”</p>}
      {thread_id ? (
        <EventThread event={event} />
      ) : (
        <Few items={events} first={2}>
          {({ id, path, old = '', new: next = '' }) => <Passage key={id} change={{ path, old, new: next }} />}
        </Few>
      )}
    </article>
  )
}

/** The person's own mentions, replies and outcomes. Seeing them marks them read. */
export function ForYou(): VNode {
  const waiting = unreadCount.value
  const { value, error, reload, more } = usePages<RecentEvents>('/api/events/recent', { limit: 200 }, [waiting])
  const [most, setMost] = useState(AT_ONCE)
  const events = value?.flatMap(({ events }) => events) ?? []
  // What was new stays marked so for as long as this list is on show.
  const fresh = useRef(new Set<string>()).current
  for (const { id, unread } of events) if (unread) fresh.add(id)
  const [latest] = value ?? []
  useEffect(() => (latest?.unread ? whileVisible(() => markRead(latest.cursor)) : undefined), [latest])

  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />
  if (events.length === 0) {
    return (
      <Empty icon={AtSign} title="Nothing for you yet">
        When someone mentions you, replies to you or decides on a suggestion of yours, it shows here.
      </Empty>
    )
  }
  const topics = [...Map.groupBy(events, topicOf)]
  const showMore = topics.length > most ? () => setMost(most + AT_ONCE) : more
  return (
    <>
      <div class="stack">
        {topics.slice(0, most).map(([topic, own]) => (
          <EventCard key={topic} events={own as Events} fresh={own.some(({ id }) => fresh.has(id))} />
        ))}
      </div>
      {showMore && <More shown={most + value.length} onMore={showMore} />}
    </>
  )
}
