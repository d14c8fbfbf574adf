import type { ShareInfo } from '@stockpot/core'
import { Share2 } from 'lucide-preact'
import type { VNode } from 'preact'
import { api } from '../connection/api.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button } from '../design/Button.tsx'
import { CopyButton } from '../design/CopyButton.tsx'
import { confirmThen } from '../design/Dialog.tsx'
import { Empty, Failed, Loading } from '../design/states.tsx'
import { timeAgo } from '../design/wording.ts'
import { describeEnd } from './roles.ts'
import { forOthers } from './secrets.tsx'

export function Shares(): VNode {
  const { value, error, reload } = useAnswer((signal) => api.list<ShareInfo>('/api/shares', 'shares', {}, signal), [])
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />
  const revoke = ({ id, name }: ShareInfo): void =>
    confirmThen({
      title: `Revoke this link to “${name}”?`,
      text: 'It stops working at once, for everyone who has it.',
      action: 'Revoke',
      danger: true,
      onSubmit: () => api.delete(`/api/shares/${id}`).finally(reload),
    })
  if (value.length === 0) {
    return (
      <div class="card">
        <Empty icon={Share2} title="Nothing is shared">
          To show one recipe to someone with no account, open it and choose More, then Share.
        </Empty>
      </div>
    )
  }
  return (
    <ul class="listing card">
      {value.map((share) => (
        <li key={share.id}>
          <a class="listing-text" href={`/r/${share.recipe_id}`}>
            <strong>{share.name}</strong>
            <span class="soft small">
              Shared {timeAgo(share.created_at)} by {share.granted_by}
              {share.expires_at && ` · ${describeEnd(share.expires_at)}`}
            </span>
          </a>
          {share.url && <CopyButton text={forOthers(share.url)} look="quiet" compact />}
          <Button compact aria-label={`Revoke the link to ${share.name}`} onClick={() => revoke(share)}>
            Revoke
          </Button>
        </li>
      ))}
    </ul>
  )
}
