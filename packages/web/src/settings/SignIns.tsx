import type { PrincipalInfo, SignInInfo } from '@stockpot/core'
import type { VNode } from 'preact'
import { api } from '../connection/api.ts'
import { checkSession, currentSession } from '../connection/session.ts'
import { type Answer, useAnswer } from '../connection/useAnswer.ts'
import { Button } from '../design/Button.tsx'
import { confirmThen } from '../design/Dialog.tsx'
import { Failed, Loading } from '../design/states.tsx'
import { toastFailure } from '../design/toasts.tsx'
import { timeAgo } from '../design/wording.ts'
import { describeEnd, describeRights } from './roles.ts'
import { type SignInLink, showLink } from './secrets.tsx'

export interface SignInLists {
  browsers: SignInInfo[]
  links: SignInInfo[]
}

export async function loadSignIns(signal?: AbortSignal): Promise<SignInLists> {
  const [browsers, links] = await Promise.all([
    api.list<SignInInfo>('/api/sign-ins', 'sign_ins', {}, signal),
    api.list<SignInInfo>('/api/sign-in-links', 'links', {}, signal),
  ])
  return { browsers, links }
}

/** All that the server shows, or those of one principal. */
export function useSignIns(principal?: string): Answer<SignInLists> {
  const isWanted = ({ principal_id }: SignInInfo): boolean => principal === undefined || principal_id === principal
  return useAnswer(
    async (signal) => {
      const { browsers, links } = await loadSignIns(signal)
      return { browsers: browsers.filter(isWanted), links: links.filter(isWanted) }
    },
    [principal],
  )
}

export async function newSignInLink({ id, name }: Pick<PrincipalInfo, 'id' | 'name'>): Promise<void> {
  const asked = api.post<SignInLink>('/api/sign-in-links', { person_id: id })
  await asked.then((link) => showLink(name, link, id === currentSession().principal.id), toastFailure)
}

function mayEnd({ principal_id, current }: SignInInfo): boolean {
  // This browser has a button of its own, which first looks for unsent edits.
  return !current && (principal_id !== 'owner' || currentSession().principal.kind === 'owner')
}

interface Row {
  signIn: SignInInfo
  title: string
  details: string
  end(): void
}

function List({ heading, action, rows }: { heading: string; action: string; rows: Row[] }): VNode | null {
  if (rows.length === 0) return null
  return (
    <>
      <h2 class="settings-heading">{heading}</h2>
      <ul class="listing card" aria-label={heading}>
        {rows.map(({ signIn, title, details, end }) => (
          <li key={signIn.id}>
            <span class="listing-text">
              <strong>{title}</strong>
              <span class="soft small">
                {describeRights(signIn)} · {details}
              </span>
            </span>
            {signIn.current && <span class="soft small">This browser</span>}
            {mayEnd(signIn) && (
              <Button compact once aria-label={`${action}: ${title}`} onClick={end}>
                {action}
              </Button>
            )}
          </li>
        ))}
      </ul>
    </>
  )
}

export function SignIns({
  answer: { value, error, reload },
  own,
}: {
  answer: Answer<SignInLists>
  own?: boolean
}): VNode {
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />
  const browsers = value.browsers.map((signIn): Row => {
    const browser = signIn.browser ?? 'Unknown browser'
    const title = own ? browser : `${signIn.name} · ${browser}`
    const link = signIn.granted_by ? ` with a link from ${signIn.granted_by}` : ''
    const end = (): void =>
      confirmThen({
        title: 'End this sign-in?',
        text: `${signIn.name} is signed out of it (${browser}) at once, and needs a new link to come back there.`,
        action: 'End sign-in',
        danger: true,
        onSubmit: () => api.delete(`/api/sign-ins/${signIn.id}`).then(reload).then(checkSession),
      })
    return { signIn, title, details: `signed in ${timeAgo(signIn.created_at)}${link}`, end }
  })
  const links = value.links.map((signIn): Row => {
    const by = signIn.granted_by ? ` by ${signIn.granted_by}` : ''
    const details = `made ${timeAgo(signIn.created_at)}${by} · ${describeEnd(signIn.expires_at as string)}`
    const end = (): void => void api.delete(`/api/sign-in-links/${signIn.id}`).catch(toastFailure).then(reload)
    return { signIn, title: `Link for ${signIn.name}`, details, end }
  })
  return (
    <>
      <List heading="Signed-in browsers" action="End" rows={browsers} />
      <List heading="Unused links" action="Cancel" rows={links} />
    </>
  )
}
