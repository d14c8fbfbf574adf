import type { PrincipalInfo } from '@stockpot/core'
import { Undo2 } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import { api } from '../connection/api.ts'
import { type Answer, useAnswer } from '../connection/useAnswer.ts'
import { LinkButton } from '../design/Button.tsx'
import { Failed, Loading } from '../design/states.tsx'
import { timeAgo } from '../design/wording.ts'
import { describeEnd, describeRights } from './roles.ts'

export function usePrincipals(kind: 'people' | 'tokens' | 'apps'): Answer<PrincipalInfo[]> {
  return useAnswer((signal) => api.list<PrincipalInfo>(`/api/${kind}`, kind, {}, signal), [kind])
}

interface PrincipalsProps {
  answer: Answer<PrincipalInfo[]>
  empty: VNode
  /** Says what each may do, where that is not what its own rights say. */
  describe?(principal: PrincipalInfo): string
  actions(principal: PrincipalInfo): ComponentChildren
}

function details(principal: PrincipalInfo, rights: string): string {
  if (principal.kind === 'owner') return 'Owns this library'
  const unknown = principal.kind === 'token' ? ' · maker not recorded' : ''
  const by = principal.granted_by ? ` by ${principal.granted_by}` : unknown
  const end = principal.kind === 'token' && principal.expires_at ? ` · ${describeEnd(principal.expires_at)}` : ''
  return `${rights} · added ${timeAgo(principal.created_at)}${by}${end}`
}

export function Principals({
  answer: { value, error, reload },
  empty,
  describe = describeRights,
  actions,
}: PrincipalsProps): VNode {
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />
  if (value.length === 0) return <div class="card">{empty}</div>
  return (
    <ul class="listing card">
      {value.map((principal) => (
        <li key={principal.id}>
          <span class={`initial ${principal.kind}`} aria-hidden="true">
            {[...principal.name][0]?.toUpperCase()}
          </span>
          <span class="listing-text">
            <strong>{principal.name}</strong>
            <span class="soft small">{details(principal, describe(principal))}</span>
          </span>
          {(principal.kind === 'token' || principal.kind === 'app') && (
            <LinkButton
              href={`/take-back?principal=${principal.id}`}
              look="quiet"
              icon={Undo2}
              class="icon-only"
              aria-label={`Undo all that ${principal.name} did since…`}
              title={`Undo all that ${principal.name} did since…`}
            />
          )}
          {actions(principal)}
        </li>
      ))}
    </ul>
  )
}

export function SectionHead({ children, action }: { children: ComponentChildren; action?: VNode }): VNode {
  return (
    <div class="settings-lead">
      <p class="soft">{children}</p>
      {action}
    </div>
  )
}
