import type { PrincipalInfo } from '@stockpot/core'
import { KeyRound, Plus } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { Button } from '../design/Button.tsx'
import { openDialog } from '../design/Dialog.tsx'
import { Empty } from '../design/states.tsx'
import { Principals, SectionHead, usePrincipals } from './Principals.tsx'
import { type Grant, RightsDialog } from './RightsDialog.tsx'
import { confirmRemoval } from './removal.tsx'
import { showToken } from './secrets.tsx'

const DAY_S = 24 * 60 * 60
const LIVES = [
  ['Until revoked', undefined],
  ['A day', DAY_S],
  ['30 days', 30 * DAY_S],
  ['A year', 365 * DAY_S],
] as const

function NewToken({ onMade, onClose }: { onMade(): void; onClose(): void }): VNode {
  const [life, setLife] = useState<number>()
  const submit = async ({ folders, ...grant }: Grant): Promise<void> => {
    const body = { ...grant, folders: folders ?? undefined, expires_in: life }
    showToken(grant.name, (await api.post<{ token: string }>('/api/tokens', body)).token)
    onMade()
  }
  return (
    <RightsDialog
      title="New token"
      action="Make the token"
      nameHint="Shown as the author of its suggestions."
      initial={{ name: '', scopes: ['recipes:suggest'], folders: null }}
      onSubmit={submit}
      onClose={onClose}
    >
      <fieldset class="options">
        <legend class="field-label">Lasts</legend>
        <div class="row token-lives">
          {LIVES.map(([label, seconds]) => (
            <button
              key={label}
              type="button"
              class="chip"
              aria-pressed={life === seconds}
              onClick={() => setLife(seconds)}
            >
              {label}
            </button>
          ))}
        </div>
      </fieldset>
    </RightsDialog>
  )
}

export function Tokens(): VNode {
  const tokens = usePrincipals('tokens')
  const create = (): void => openDialog((close) => <NewToken onMade={tokens.reload} onClose={close} />)
  const revoke = (token: PrincipalInfo): Promise<void> =>
    confirmRemoval(token, {
      title: `Revoke ${token.name}?`,
      text: 'Whatever uses this token is cut off at once. Its suggestions stay for you to decide.',
      action: 'Revoke',
      onSubmit: () => api.delete(`/api/tokens/${token.id}`).then(tokens.reload),
    })
  return (
    <>
      <SectionHead
        action={
          <Button look="primary" icon={Plus} onClick={create}>
            New token
          </Button>
        }
      >
        A token lets an AI agent, a script or a synced folder into the library.
      </SectionHead>
      <Principals
        answer={tokens}
        empty={
          <Empty icon={KeyRound} title="No tokens yet">
            Make one for your agent, and paste the line that comes with it. With the Suggest role, nothing changes until
            you accept.
          </Empty>
        }
        actions={(token) => (
          <Button compact aria-label={`Revoke ${token.name}`} onClick={() => revoke(token)}>
            Revoke
          </Button>
        )}
      />
    </>
  )
}
