import type { VNode } from 'preact'
import { may } from '../connection/session.ts'
import { Notice } from '../design/states.tsx'

/** Browsers keep an app for offline use only if it came over HTTPS, or from the same computer. */
export function PlainHttpNotice(): VNode | null {
  if (isSecureContext) return null
  return (
    <div class="screen-only">
      <Notice>
        Keep this tab open when you leave home. This address has no HTTPS, so the page cannot be reloaded without a
        connection. {may('admin') ? <a href="/settings/people">Set up HTTPS</a> : 'The owner can set up HTTPS.'}
      </Notice>
    </div>
  )
}
