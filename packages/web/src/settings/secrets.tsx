// What the server shows only once: a sign-in link, a token, and a webhook's secret.
import type { ComponentChildren, VNode } from 'preact'
import { currentSession } from '../connection/session.ts'
import { Button } from '../design/Button.tsx'
import { CopyButton } from '../design/CopyButton.tsx'
import { Dialog, openDialog } from '../design/Dialog.tsx'
import { QrCode } from '../design/QrCode.tsx'
import { Notice } from '../design/states.tsx'
import { describeEnd } from './roles.ts'

export interface SignInLink {
  url: string
  expires_at: string
}

export function Copyable({ label, text }: { label: string; text: string }): VNode {
  return (
    <figure class="copyable" aria-label={label}>
      <figcaption class="field-label">{label}</figcaption>
      <CopyButton text={text} look="quiet" compact />
      <pre>{text}</pre>
    </figure>
  )
}

function show(title: string, content: ComponentChildren): void {
  openDialog((close) => (
    <Dialog title={title} persistent onClose={close}>
      <div class="stack">
        {content}
        <div class="row dialog-actions">
          <Button look="primary" onClick={close}>
            Done
          </Button>
        </div>
      </div>
    </Dialog>
  ))
}

const isLocal = (url: string): boolean => ['localhost', '127.0.0.1', '[::1]'].includes(new URL(url).hostname)

export const isPlainHttp = (url: string): boolean => url.startsWith('http:') && !isLocal(url)

/** A link that works on this computer alone, at the address that phones can open if there is one. */
export function forOthers(url: string): string {
  const { network_url } = currentSession()
  return network_url && isLocal(url) ? network_url + url.slice(new URL(url).origin.length) : url
}

export function LocalAddressNotice({ url }: { url: string }): VNode | null {
  if (!isLocal(url)) return null
  return (
    <Notice>
      This address works only on the computer that runs Stockpot. For other devices, start it with{' '}
      <code>--host 0.0.0.0</code>.
    </Notice>
  )
}

export function showLink(name: string, link: SignInLink, isOwn = false): void {
  const url = forOthers(link.url)
  show(
    `A link for ${name}`,
    <>
      <p>
        Whoever opens it is signed in as {name}, so send it privately. It works once, {describeEnd(link.expires_at)},
        and any earlier link for them no longer does.
      </p>
      {!isOwn && (
        <p class="soft small">
          It starts without their conversations with the assistant.
          {currentSession().principal.kind !== 'owner' &&
            ' It gives no more than you may do, and ends if you are removed.'}
        </p>
      )}
      <QrCode text={url} label="The sign-in link as a QR code, for a phone's camera" />
      <Copyable label="Sign-in link" text={url} />
      <LocalAddressNotice url={url} />
      {isPlainHttp(url) && (
        <Notice>This address has no HTTPS, so a phone cannot reload the app in a shop with no signal.</Notice>
      )}
    </>,
  )
}

export const mcpUrl = (): string => `${currentSession().base_url.replace(/\/$/, '')}/mcp`

export function showToken(name: string, token: string): void {
  const authorization = `Bearer ${token}`
  const config = {
    mcpServers: { stockpot: { type: 'http', url: mcpUrl(), headers: { Authorization: authorization } } },
  }
  show(
    `A token for ${name}`,
    <>
      <p>Copy it now. It is not shown again.</p>
      <Copyable label="Token" text={token} />
      <Copyable
        label="Connect Claude Code"
        text={`claude mcp add --transport http stockpot ${mcpUrl()} --header "Authorization: ${authorization}"`}
      />
      <details>
        <summary class="small">Another MCP client</summary>
        <Copyable label="For its settings file" text={JSON.stringify(config, null, 2)} />
      </details>
    </>,
  )
}

export function showWebhookSecret(secret: string): void {
  show(
    'The secret of this webhook',
    <>
      <p>The program that receives it checks each message with this secret. Copy it now. It is not shown again.</p>
      <Copyable label="Signing secret" text={secret} />
    </>,
  )
}
