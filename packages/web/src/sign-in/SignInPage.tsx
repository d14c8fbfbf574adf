import './sign-in.css'
import { isRefusal, messageOf } from '@stockpot/core'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { session, signIn } from '../connection/session.ts'
import { Button } from '../design/Button.tsx'
import { Field } from '../design/Field.tsx'
import icon from '../design/icon.svg'
import { useTitle } from '../design/Page.tsx'
import { Loading, Notice } from '../design/states.tsx'
import { address, navigate } from '../shell/router.ts'
import { destination, secretOf } from './sign-in.ts'

const SPENT =
  'This link has been used already, has expired, or was replaced by a newer one. Each link signs in one browser, once. Ask for a new one.'
const WRONG =
  'That is not a link or token that this server accepts. Check that you copied all of it, or ask for a new one.'

export function SignInPage(): VNode {
  useTitle('Sign in')
  const { pathname, search, searchParams, hash } = address.value
  const linked = pathname === '/sign-in' ? hash.slice(1) : ''
  const signedIn = session.value?.principal
  const [pasted, setPasted] = useState('')
  const [busy, setBusy] = useState(false)
  const [failure, setFailure] = useState<string>()

  const dropSecret = (): void => navigate(pathname + search, { replace: true })
  const attempt = async (secret: string, refusal: string): Promise<void> => {
    setBusy(true)
    setFailure(undefined)
    try {
      await signIn(secret)
    } catch (error) {
      setFailure(isRefusal(error, 'unauthorized') ? refusal : messageOf(error))
    }
    dropSecret()
    setBusy(false)
  }
  useEffect(() => {
    if (linked && !signedIn) void attempt(linked, SPENT)
  }, [linked])

  const done = signedIn !== undefined && !linked && !busy && !failure
  useEffect(() => {
    if (!done) return
    const to = destination(searchParams.get('next'), location.origin)
    // The destination may be one of the server's own pages, such as the one where an app asks for access.
    if (to === '/') navigate(to, { replace: true })
    else location.replace(to)
  }, [done])

  const form = (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault()
        void attempt(secretOf(pasted), WRONG)
      }}
    >
      <p class="soft">Open your sign-in link, or paste it here.</p>
      <Field label="Sign-in link or token" type="password" value={pasted} onValue={setPasted} required />
      <Button type="submit" look="primary" disabled={busy}>
        Sign in
      </Button>
    </form>
  )
  const choice = (
    <>
      <p>
        You are signed in as <strong>{signedIn?.name}</strong>.{' '}
        {linked && 'This link works once. If it is meant for someone else, send it to them instead.'}
      </p>
      <Button look="primary" onClick={() => (failure ? setFailure(undefined) : dropSecret())}>
        Stay signed in
      </Button>
      {linked && <Button onClick={() => attempt(linked, SPENT)}>Use this link</Button>}
    </>
  )
  const waiting = done || (linked !== '' && (busy || !signedIn))
  return (
    <main class="sign-in">
      <div class="card stack">
        <img src={icon} alt="" width={56} height={56} />
        <h1>Welcome to Stockpot</h1>
        {failure && <Notice failure>{failure}</Notice>}
        {waiting ? <Loading label="Signing you in…" /> : signedIn ? choice : form}
      </div>
      <p class="soft small">
        Need a link? Whoever runs this Stockpot can make you one under Settings. If that is you, run{' '}
        <code>stockpot sign-in</code> on the server.
      </p>
    </main>
  )
}
