import type { Rights, Scope } from '@stockpot/core'
import { html, raw } from 'hono/html'
import { type Markup, plainPage, policyFor } from '../plain-page.ts'
import type { Authorization } from './authorization.ts'
import { isDocumentId } from './client-documents.ts'
import { consentStyle } from './consent-style.ts'
import { returnsToLoopback } from './redirects.ts'

export interface Choice {
  scope: Scope
  /** None means all. */
  folders: string[]
}

interface ConsentView {
  request: Authorization
  /** This page's own path and query. */
  action: string
  /** Those that the app asked for and the person can give, the weakest first. */
  scopes: Scope[]
  choice: Choice
  /** Those of the person's connections of this app, if there are any. */
  inForce: Rights | undefined
  failure: string | undefined
  signedIn: { name: string; proof: string; folders: string[] } | undefined
}

// No form-action: browsers apply it to every redirect that follows the form, and an app's callback may send the person on.
export const pageHeaders = {
  'Content-Security-Policy': policyFor(consentStyle),
}

const roles: Partial<Record<Scope, [name: string, allows: string]>> = {
  'recipes:read': ['Read', 'Reads and searches. Changes nothing.'],
  'recipes:suggest': ['Suggest', 'Also proposes changes, which wait for a person to accept them.'],
  'recipes:write': ['Write', 'Also edits, moves and deletes without asking, and accepts suggestions.'],
}

const icon = raw(
  '<svg viewBox="0 0 64 64" aria-hidden="true"><rect width="64" height="64" rx="15" fill="#ad4420"/>' +
    '<path d="M16 31h32v13a7 7 0 0 1-7 7H23a7 7 0 0 1-7-7z" fill="#fff6ea"/>' +
    '<path d="M10 35h6m32 0h6M26 24c-4-4 4-7 0-11m12 11c-4-4 4-7 0-11" fill="none" stroke="#fff6ea" ' +
    'stroke-width="3.5" stroke-linecap="round"/></svg>',
)

function page(title: string, content: Markup): string {
  return plainPage(`${title} · Stockpot`, consentStyle, html`${icon}${content}`)
}

/** The one thing on the page that the app cannot make up. */
function destinationOf(uri: string): Markup {
  const { protocol, host } = new URL(uri)
  if (returnsToLoopback(uri)) return html`<strong>a program on this device</strong> (${host})`
  if (protocol === 'https:') return html`<strong>${host}</strong>`
  return html`<strong>the app on this device that opens ${protocol}</strong> links`
}

/** A site vouches for its app's name and addresses, but not for what listens on the person's own device. */
function sourceOf({ client, redirectUri }: Authorization): Markup {
  if (!isDocumentId(client.id)) return html`The app chose that name itself.`
  const isLocal = returnsToLoopback(redirectUri) || new URL(redirectUri).protocol !== 'https:'
  return html`That name comes from <strong>${new URL(client.id).host}</strong>.${isLocal && ' Any program on this device could claim it.'}`
}

function rightsInForce({ inForce, failure }: ConsentView): Markup {
  if (!inForce) return html`<input type="hidden" name="shown" value="">`
  const { scopes, folders } = inForce
  const role = scopes.map((scope) => roles[scope]?.[0]).join(', ')
  const where = folders ? folders.join(', ') || 'no folder' : 'the whole library'
  // "No folder" cannot be preselected, since none chosen means all. So the first such answer is questioned.
  const shown = folders?.length === 0 && !failure ? '' : JSON.stringify(inForce)
  return html`<p>You have connected it before, with <strong>${role}</strong> in <strong><bdi>${where}</bdi></strong>. Your answer holds for those connections too.</p>
<input type="hidden" name="shown" value="${shown}">`
}

function scopeFields({ scopes, choice }: ConsentView): Markup {
  const chosen = scopes.includes(choice.scope) ? choice.scope : scopes.at(-1)
  const options = scopes.map(
    (scope) => html`<label class="option">
<input type="radio" name="scope" value="${scope}"${scope === chosen ? ' checked' : ''}>
<span><strong>${roles[scope]?.[0]}</strong> <code>${scope}</code><small>${roles[scope]?.[1]}</small></span></label>`,
  )
  return html`<fieldset><legend>What it may do</legend>${options}</fieldset>`
}

function folderFields({ choice, signedIn }: ConsentView): Markup {
  const known = signedIn?.folders ?? []
  const boxes = known.map(
    (folder) => html`<label class="chip">
<input type="checkbox" name="folders" value="${folder}"${choice.folders.includes(folder) ? ' checked' : ''}>${folder}</label>`,
  )
  const others = choice.folders.filter((folder) => !known.includes(folder))
  return html`<details${choice.folders.length > 0 ? ' open' : ''}>
<summary>Limit it to some folders</summary>
<small>With none chosen, it sees all that you see.</small>
${boxes.length > 0 && html`<div class="chips">${boxes}</div>`}
<label class="field">${boxes.length > 0 ? 'Other folders' : 'Folders'}, one a line
<textarea name="folders" rows="2" autocapitalize="none" spellcheck="false">${others.join('\n')}</textarea></label>
</details>`
}

function identityFields({ signedIn, action }: ConsentView): Markup {
  if (signedIn) return html`<input type="hidden" name="proof" value="${signedIn.proof}">`
  return html`<label class="field">Your token or sign-in link
<input type="password" name="token" required autocomplete="off"></label>
<small>It signs this browser in, and the app never sees it. Or <a href="/sign-in?next=${encodeURIComponent(action)}">sign in first</a>.</small>`
}

export function consentPage(view: ConsentView): string {
  const { client, redirectUri } = view.request
  return page(
    `Connect ${client.name}`,
    html`<h1>Connect <bdi>${client.name}</bdi> to Stockpot?</h1>
<p>${sourceOf(view.request)} Allow it only if you started this, and expect to return to ${destinationOf(redirectUri)}.</p>
${view.failure && html`<p class="failure" role="alert">${view.failure}</p>`}
<form method="post" action="${view.action}">
${rightsInForce(view)}${scopeFields(view)}${folderFields(view)}${identityFields(view)}
<div class="buttons">
<button type="submit" name="decision" value="allow" class="primary">Allow</button>
<button type="submit" name="decision" value="deny" formnovalidate>Deny</button>
</div>
</form>
<footer>${view.signedIn ? html`Signed in as <bdi>${view.signedIn.name}</bdi>.` : 'If you have connected this app before, your answer holds for those connections too.'} You can disconnect it later in Settings.</footer>`,
  )
}

/** `back` tells the app what went wrong. */
export function failurePage(message: string, back?: string): string {
  return page(
    'Cannot connect',
    html`<h1>The app cannot be connected</h1>
<p class="failure" role="alert">${message}</p>
<p>It has been given no access. ${back && html`<a href="${back}" rel="noreferrer">Return to ${destinationOf(back)}</a>.`}</p>`,
  )
}
