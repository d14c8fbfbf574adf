import { listUnsent } from '@stockpot/editor'
import { Link, LogOut, Pencil } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { checkSession, currentSession, may, signOut } from '../connection/session.ts'
import { appearance } from '../design/appearance.ts'
import { Button } from '../design/Button.tsx'
import { confirmThen, FormDialog, openDialog } from '../design/Dialog.tsx'
import { Field } from '../design/Field.tsx'
import { hasUnsentShopping } from '../shopping/queue.ts'
import { describeRights } from './roles.ts'
import { newSignInLink, SignIns, useSignIns } from './SignIns.tsx'

const THEMES = [
  ['system', 'Automatic'],
  ['light', 'Light'],
  ['dark', 'Dark'],
] as const

async function askToSignOut(): Promise<void> {
  // Without storage, nothing was left unsent.
  const paths = (await listUnsent().catch(() => [])).map(({ path }) => path)
  const unsent = [...paths, ...(hasUnsentShopping() ? ['the shopping list'] : [])].join(', ')
  const loss = unsent && `Edits to ${unsent} have not reached the server, and would be lost. `
  confirmThen({
    title: 'Sign out?',
    text: `${loss}This clears the library from this browser, with your timers${may('recipes:write') ? '' : ' and your own shopping list'}. You will need a new link to come back.`,
    action: unsent ? 'Discard edits and sign out' : 'Sign out',
    danger: unsent !== '',
    onSubmit: signOut,
  })
}

function RenameSelf({ onClose }: { onClose(): void }): VNode {
  const { principal } = currentSession()
  const [name, setName] = useState(principal.name)
  const submit = (): Promise<void> => api.patch(`/api/people/${principal.id}`, { name: name.trim() }).then(checkSession)
  return (
    <FormDialog title="Your name" action="Save" onSubmit={submit} onClose={onClose}>
      <Field
        label="Name"
        hint="Shown beside your cursor and your changes."
        value={name}
        onValue={setName}
        required
        autofocus
      />
    </FormDialog>
  )
}

export function Account(): VNode {
  const { principal } = currentSession()
  const isPerson = principal.kind !== 'token'
  const manager = may('admin') && isPerson
  const signIns = useSignIns(principal.id)
  return (
    <>
      <ul class="listing card settings-account">
        <li>
          <span class="listing-text">
            <strong>Signed in as {principal.name}</strong>
            <span class="soft small">
              {principal.kind === 'owner' ? 'You own this library' : describeRights(principal)}
            </span>
          </span>
          {manager && (
            <Button icon={Pencil} onClick={() => openDialog((close) => <RenameSelf onClose={close} />)}>
              Change name
            </Button>
          )}
          <Button icon={LogOut} onClick={askToSignOut}>
            Sign out
          </Button>
        </li>
        {isPerson && (
          <li>
            <span class="listing-text">
              <strong>Your other devices</strong>
              <span class="soft small">Each browser signs in with a link of its own</span>
            </span>
            <Button icon={Link} once onClick={() => newSignInLink(principal).then(signIns.reload)}>
              Make a link
            </Button>
          </li>
        )}
        <li>
          <span class="listing-text">
            <strong>Appearance</strong>
            <span class="soft small">In this browser</span>
          </span>
          <fieldset class="row" aria-label="Appearance">
            {THEMES.map(([theme, label]) => (
              <button
                key={theme}
                type="button"
                class="chip"
                aria-pressed={appearance.value === theme}
                onClick={() => (appearance.value = theme)}
              >
                {label}
              </button>
            ))}
          </fieldset>
        </li>
      </ul>
      <SignIns answer={signIns} own />
    </>
  )
}
