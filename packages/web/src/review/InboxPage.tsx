import './inbox.css'
import type { VNode } from 'preact'
import { withQuery } from '../connection/api.ts'
import { pendingCount } from '../connection/files.ts'
import { Page } from '../design/Page.tsx'
import { address } from '../shell/router.ts'
import { DecidedList } from './DecidedList.tsx'
import { PendingList } from './PendingList.tsx'
import { useUndoKey } from './undo.ts'

const TABS = [
  { name: '', label: 'To review', Content: PendingList, badge: pendingCount },
  { name: 'decided', label: 'Decided', Content: DecidedList, badge: undefined },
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
