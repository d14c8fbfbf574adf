import type { CredentialInfo, PrincipalInfo } from '@stockpot/core'
import { api } from '../connection/api.ts'
import { FormDialog, openDialog } from '../design/Dialog.tsx'
import { toastFailure } from '../design/toasts.tsx'
import { loadSignIns } from './SignIns.tsx'

interface Question {
  title: string
  text: string
  action: string
  onSubmit(): unknown
}

/** In words, each credential that ends with a person or a token, other than their own sign-ins. */
async function endingWith(id: string): Promise<{ id: string; text: string }[]> {
  const [tokens, apps, { browsers, links }] = await Promise.all([
    api.list<PrincipalInfo>('/api/tokens', 'tokens'),
    api.list<PrincipalInfo>('/api/apps', 'apps'),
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
    ...named(links, ({ name }) => `The unused link for ${name}`),
    ...named(
      browsers,
      ({ name, browser }) => `The sign-in of ${name}${browser ? ` (${browser})` : ''}, who will need a new link`,
    ),
  ]
}

/** Asks before removing a person or a token, and first names all that would end with it. */
export function confirmRemoval(id: string, { text, ...question }: Question): Promise<void> {
  return endingWith(id).then((ending) => {
    openDialog((close) => (
      <FormDialog {...question} danger onClose={close}>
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
      </FormDialog>
    ))
  }, toastFailure)
}
