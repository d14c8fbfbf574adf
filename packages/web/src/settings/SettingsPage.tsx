import './settings.css'
import type { VNode } from 'preact'
import { may } from '../connection/session.ts'
import { Page } from '../design/Page.tsx'
import { Account } from './Account.tsx'
import { Apps } from './Apps.tsx'
import { Categories } from './Categories.tsx'
import { HttpsAdvice } from './HttpsAdvice.tsx'
import { People } from './People.tsx'
import { Shares } from './Shares.tsx'
import { Tokens } from './Tokens.tsx'
import { Webhooks } from './Webhooks.tsx'

const TABS = [
  { name: '', label: 'You', Content: Account, scope: 'recipes:read' },
  { name: 'people', label: 'People', Content: People, scope: 'admin' },
  { name: 'tokens', label: 'Tokens', Content: Tokens, scope: 'admin' },
  { name: 'apps', label: 'Apps', Content: Apps, scope: 'recipes:read' },
  { name: 'shares', label: 'Shared', Content: Shares, scope: 'recipes:write' },
  { name: 'webhooks', label: 'Webhooks', Content: Webhooks, scope: 'admin' },
  { name: 'categories', label: 'Categories', Content: Categories, scope: 'admin' },
] as const

export function SettingsPage({ tab }: { tab: string }): VNode {
  const tabs = TABS.filter(({ scope }) => may(scope))
  const current = tabs.find(({ name }) => name === tab) ?? TABS[0]
  return (
    <Page narrow title="Settings">
      <nav class="tabs settings-tabs" aria-label="Settings">
        {tabs.map(({ name, label }) => (
          <a
            key={name}
            href={name ? `/settings/${name}` : '/settings'}
            aria-current={name === current.name ? 'page' : undefined}
          >
            {label}
          </a>
        ))}
      </nav>
      <div class="stack">
        <current.Content />
        {current.name === 'people' && <HttpsAdvice />}
      </div>
    </Page>
  )
}
