import { signal } from '@preact/signals'
import type { StoreIdentity } from '@stockpot/core'
import { hasScope, isRefusal, type Principal, type Scope } from '@stockpot/core'
import { forgetEverything } from '../offline/forget.ts'
import { storedSignal } from '../offline/stored-signal.ts'
import { api } from './api.ts'

export interface Session {
  principal: Principal
  store: StoreIdentity
  base_url: string
  /** Where other devices reach the server, if this browser is on its machine and it lets them in. */
  network_url?: string
  /** Whether the server has a key for a model. */
  chat: boolean
}

/** Who is signed in, as last known: it is there at once after a reload, and while offline. */
export const session = storedSignal<Session | null>('session', null)

/** How the latest attempt to ask the server ended. Undefined until one has. */
export const sessionCheck = signal<{ error?: unknown }>()

/** The session, for the pages inside the shell, which show only while there is one. */
export function currentSession(): Session {
  if (!session.value) throw new Error('There is no session outside the shell.')
  return session.value
}

export function may(scope: Scope): boolean {
  return session.value !== null && hasScope(session.value.principal, scope)
}

export async function checkSession(): Promise<void> {
  try {
    const answer = await api.get<Session>('/api/session')
    if (JSON.stringify(answer) !== JSON.stringify(session.value)) session.value = answer
    sessionCheck.value = {}
  } catch (error) {
    // The documents stay in this browser: they may hold edits that reach the server after signing in again.
    const signedOut = isRefusal(error, 'unauthorized')
    if (signedOut) session.value = null
    sessionCheck.value = signedOut ? {} : { error }
  }
}

export async function signIn(secret: string): Promise<void> {
  session.value = await api.post<Session>('/api/session', { secret })
  sessionCheck.value = {}
}

export async function signOut(): Promise<void> {
  await api.delete('/api/session')
  session.value = null
  await forgetEverything()
  location.assign('/sign-in')
}
