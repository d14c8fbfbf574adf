import type { VNode } from 'preact'
import { currentSession } from '../connection/session.ts'
import { Notice } from '../design/states.tsx'
import { Copyable, forOthers, isPlainHttp } from './secrets.tsx'

export function HttpsAdvice(): VNode | null {
  const { base_url } = currentSession()
  if (isSecureContext && !isPlainHttp(forOthers(base_url))) return null
  const port = new URL(base_url).port || '80'
  return (
    <Notice>
      <div class="stack">
        <p>
          Phones reach Stockpot without HTTPS. They cannot reload it in a shop with no signal, or keep the screen on
          while cooking. The shortest way to HTTPS is Tailscale, on the phones and on the computer that runs Stockpot.
          Run this there, and start Stockpot again with the address that it prints as its <code>--public-url</code>.
        </p>
        <Copyable label="Command" text={`tailscale serve --bg ${port}`} />
      </div>
    </Notice>
  )
}
