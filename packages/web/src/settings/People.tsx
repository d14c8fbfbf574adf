import type { PrincipalInfo } from '@stockpot/core'
import { Link, Pencil, UserMinus, UserPlus, Users } from 'lucide-preact'
import type { VNode } from 'preact'
import { api } from '../connection/api.ts'
import { checkSession, currentSession } from '../connection/session.ts'
import { Button } from '../design/Button.tsx'
import { openDialog } from '../design/Dialog.tsx'
import { Menu } from '../design/Menu.tsx'
import { Empty } from '../design/states.tsx'
import { Principals, SectionHead, usePrincipals } from './Principals.tsx'
import { type Grant, RightsDialog } from './RightsDialog.tsx'
import { confirmRemoval } from './removal.tsx'
import { describeRights, roleOf } from './roles.ts'
import { newSignInLink, type SignInLists, SignIns, useSignIns } from './SignIns.tsx'
import { showLink } from './secrets.tsx'

const NAME_HINT = 'Shown beside their cursor and their changes.'

/** A sign-in never exceeds the maker of its link, so a person may have less than their role gives. */
function describeInForce(person: PrincipalInfo, signIns: SignInLists | undefined): string {
  const given = describeRights(person)
  if (!signIns) return given
  const inForce = [signIns.browsers, signIns.links]
    .map((all) => all.filter(({ principal_id }) => principal_id === person.id).map(describeRights))
    .find((own) => own.length > 0)
  if (inForce?.includes(given)) return given
  return `${inForce?.at(-1) ?? 'Signed out'} · needs a new link to ${given.replace('Can ', '')}`
}

export function People(): VNode {
  const people = usePrincipals('people')
  const signIns = useSignIns()
  const reload = (): void => {
    people.reload()
    signIns.reload()
  }
  const isOwner = currentSession().principal.kind === 'owner'
  const invite = (): void => {
    const submit = async ({ folders, ...grant }: Grant): Promise<void> => {
      showLink(grant.name, await api.post('/api/people', { ...grant, folders: folders ?? undefined }))
      reload()
    }
    const initial: Grant = { name: '', scopes: ['recipes:write'], folders: null }
    openDialog((close) => (
      <RightsDialog
        title="Invite someone"
        action="Make a link"
        nameHint={NAME_HINT}
        initial={initial}
        onSubmit={submit}
        onClose={close}
      />
    ))
  }
  const change = (person: PrincipalInfo): void => {
    const submit = async (grant: Grant): Promise<void> => {
      // Only what was changed here: the rest may have been changed elsewhere since the list was loaded.
      await api.patch(`/api/people/${person.id}`, {
        name: grant.name === person.name ? undefined : grant.name,
        scopes: roleOf(grant) === roleOf(person) ? undefined : grant.scopes,
        folders: grant.folders === person.folders ? undefined : grant.folders,
      })
      reload()
      await checkSession()
    }
    openDialog((close) => (
      <RightsDialog
        title={person.name}
        action="Save"
        nameHint={NAME_HINT}
        initial={person}
        onSubmit={submit}
        onClose={close}
      />
    ))
  }
  const remove = (person: PrincipalInfo): Promise<void> =>
    confirmRemoval(person, {
      title: `Remove ${person.name}?`,
      text: 'They are signed out everywhere at once. What they wrote stays.',
      action: 'Remove',
      onSubmit: () => api.delete(`/api/people/${person.id}`).then(reload),
    })
  return (
    <>
      <SectionHead
        action={
          <Button look="primary" icon={UserPlus} onClick={invite}>
            Invite
          </Button>
        }
      >
        Everyone signs in with a link, so there are no passwords to forget.
      </SectionHead>
      <Principals
        answer={people}
        describe={(person) => describeInForce(person, signIns.value)}
        empty={
          <Empty icon={Users} title="Just you so far">
            Invite the people you cook with. You choose what each may do, and in which folders.
          </Empty>
        }
        actions={(person) =>
          (isOwner || person.kind !== 'owner') && (
            <Menu
              label={`Actions for ${person.name}`}
              items={[
                { label: 'New sign-in link', icon: Link, run: () => newSignInLink(person).then(reload) },
                person.kind !== 'owner' && { label: 'Change name or role…', icon: Pencil, run: () => change(person) },
                person.kind !== 'owner' && {
                  label: 'Remove…',
                  icon: UserMinus,
                  danger: true,
                  run: () => remove(person),
                },
              ]}
            />
          )
        }
      />
      <SignIns answer={signIns} />
    </>
  )
}
