import type { CredentialInfo, PrincipalInfo, ShareInfo, WebhookInfo } from '@stockpot/core'
import { hasScope, ignoring } from '@stockpot/core'
import { api } from '../connection/api.ts'
import { FormDialog, openDialog } from '../design/Dialog.tsx'
import { toastFailure } from '../design/toasts.tsx'
import { timeAgo } from '../design/wording.ts'
import { describeRights } from './roles.ts'
import { loadSignIns } from './SignIns.tsx'

interface Question {
  title: string
  text: string
  action: string
  onSubmit(): unknown
}

/** In words, each credential that ends with a person or a token, other than their own sign-ins. */
async function endingWith(id: string, tokens: PrincipalInfo[]): Promise<{ id: string; text: string }[]> {
  const [apps, webhooks, shares, { browsers, links }] = await Promise.all([
    api.list<PrincipalInfo>('/api/apps', 'apps'),
    api.list<WebhookInfo>('/api/webhooks', 'webhooks'),
    api.list<ShareInfo>('/api/shares', 'shares'),
    loadSignIns(),
  ])
  const named = <T extends CredentialInfo & { principal_id?: string }>(
    all: T[],
    name: (one: T) => string,
  ): { id: string; text: string }[] =>
    all
      .filter((one) => (one.principal_id ?? one.id) !== id && one.ends_with.includes(id))
      .map((one) => ({ id: one.id, text: name(one) }))
  return [
    ...named(tokens, ({ name }) => `The token ${name}`),
    ...named(apps, ({ name }) => `The app ${name}`),
    // A webhook's principal is whose events it gets, and not whom it signs in.
    ...named(
      webhooks.map(({ principal_id: _subject, ...webhook }) => webhook),
      ({ name }) => `The webhook to ${name}`,
    ),
    ...named(shares, ({ name }) => `The share link to ${name}`),
    ...named(links, ({ name }) => `The unused link for ${name}`),
    ...named(
      browsers,
      ({ name, browser }) => `The sign-in of ${name}${browser ? ` (${browser})` : ''}, who will need a new link`,
    ),
  ]
}

/** Asks before removing a person or a token, and first names all that would end with it. */
export function confirmRemoval(removed: PrincipalInfo, question: Question): Promise<void> {
  return ask(removed, question).catch(toastFailure)
}

async function ask(removed: PrincipalInfo, { text, onSubmit, ...question }: Question): Promise<void> {
  const tokens = await api.list<PrincipalInfo>('/api/tokens', 'tokens')
  const ending = await endingWith(removed.id, tokens)
  const unrecorded = tokens.filter(
    ({ id, granted_by }) => hasScope(removed, 'admin') && !granted_by && id !== removed.id,
  )
  const ticked = new Set<string>()
  const submit = async (): Promise<unknown> => {
    for (const id of ticked) {
      await api.delete(`/api/tokens/${id}`).catch(ignoring('not_found'))
    }
    return onSubmit()
  }
  openDialog((close) => (
    <FormDialog {...question} danger onSubmit={submit} onClose={close}>
      <p>{text}</p>
      {ending.length > 0 && (
        <>
          <p>These were made with that access, and end too:</p>
          <ul class="ending-too">
            {ending.map((one) => (
              <li key={one.id}>{one.text}</li>
            ))}
          </ul>
        </>
      )}
      {unrecorded.length > 0 && (
        <>
          <p>
            Nobody recorded who made these older tokens, so {removed.name} may hold them. Tick those to revoke too. The
            others go on working.
          </p>
          <fieldset class="options" aria-label="Tokens to revoke too">
            {unrecorded.map((token) => (
              <label key={token.id}>
                <input type="checkbox" onChange={() => ticked.delete(token.id) || ticked.add(token.id)} />
                <span class="listing-text">
                  <strong>{token.name}</strong>{' '}
                  <span class="field-hint">
                    {describeRights(token)} · added {timeAgo(token.created_at)}
                  </span>
                </span>
              </label>
            ))}
          </fieldset>
        </>
      )}
    </FormDialog>
  ))
}
