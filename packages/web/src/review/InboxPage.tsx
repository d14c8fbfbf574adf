import './inbox.css'
import type { ThreadInfo } from '@stockpot/core'
import type { ComponentChildren, VNode } from 'preact'
import { withQuery } from '../connection/api.ts'
import { pendingCount } from '../connection/files.ts'
import { useListByDocument } from '../connection/useListByDocument.ts'
import { Page } from '../design/Page.tsx'
import { address } from '../shell/router.ts'
import { AllThreads } from '../threads/AllThreads.tsx'
import { OpenThreads } from '../threads/Discussion.tsx'
import { ForYou } from '../threads/ForYou.tsx'
import { unreadCount } from '../threads/unread.ts'
import { DecidedList } from './DecidedList.tsx'
import { PendingList } from './PendingList.tsx'
import { useUndoKey } from './undo.ts'

/** One request gets the threads of every card. */
function WithThreads({ children }: { children: ComponentChildren }): VNode {
  const { value = [] } = useListByDocument<ThreadInfo>('threads', () => true)
  return <OpenThreads.Provider value={value}>{children}</OpenThreads.Provider>
}

const TABS = [
  {
    name: '',
    label: 'To review',
    Content: () => (
      <WithThreads>
        <PendingList />
      </WithThreads>
    ),
    badge: pendingCount,
  },
  { name: 'you', label: 'For you', Content: ForYou, badge: unreadCount },
  { name: 'comments', label: 'Comments', Content: AllThreads, badge: undefined },
  {
    name: 'decided',
    label: 'Decided',
    Content: () => (
      <WithThreads>
        <DecidedList />
      </WithThreads>
    ),
    badge: undefined,
  },
] as const

export function InboxPage(): VNode {
  useUndoKey()
  const current = TABS.find(({ name }) => name === address.value.searchParams.get('show')) ?? TABS[0]
  return (
    <Page narrow title="Inbox">
      <nav class="tabs" aria-label="Inbox">
        {TABS.map(({ name, label, badge }) => (
          <a
            key={name}
            href={withQuery('/inbox', { show: name })}
            aria-current={name === current.name ? 'page' : undefined}
          >
            {label}
            {!!badge?.value && <span class="badge">{badge.value.toLocaleString('en')}</span>}
          </a>
        ))}
      </nav>
      <current.Content />
    </Page>
  )
}
