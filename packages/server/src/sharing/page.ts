// The page behind a share link. It runs no script, and asks for nothing but its own pictures.
import type { SharedRecipe } from '@stockpot/library'
import { html, raw } from 'hono/html'
import { type Markup, plainPage, policyFor } from '../plain-page.ts'
import { factsOf, ingredientLine, schemaOrgOf } from './schema-org.ts'

const style = `
:root { color-scheme: light dark; --paper: #faf6ef; --line: #e6dccb; --ink: #2c241e; --soft: #675a4e; --accent: #a63f1c; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #1c1815; --line: #39322b; --ink: #f1e9dd; --soft: #b8ab9b; --accent: #f2a07a; }
}
* { box-sizing: border-box; margin: 0; }
body { background: var(--paper); color: var(--ink); font: 1.0625rem/1.6 system-ui, sans-serif; overflow-wrap: anywhere; }
main { display: grid; gap: 1.25rem; max-width: 58rem; margin: auto; padding: clamp(1.25rem, 5vw, 3rem); }
h1, h2, h3 { font-family: Georgia, serif; line-height: 1.2; }
h1 { font-size: clamp(1.9rem, 6vw, 2.6rem); }
h2, h3 { margin-bottom: 0.75rem; }
h3 { margin-top: 1.5rem; }
img { width: 100%; max-height: 26rem; border-radius: 16px; object-fit: cover; }
a { color: var(--accent); }
dl { display: flex; flex-wrap: wrap; gap: 0.75rem 2rem; }
dt, .soft, .note { color: var(--soft); }
dt { font-size: 0.8rem; letter-spacing: 0.05em; text-transform: uppercase; }
ul { margin-bottom: 1rem; padding: 0; list-style: none; }
li { padding: 0.45rem 0; border-bottom: 1px solid var(--line); }
.body { display: grid; gap: 2rem 3rem; margin-top: 0.75rem; }
@media (width >= 720px) { .body { grid-template-columns: 17rem minmax(0, 1fr); } }
.step { display: grid; grid-template-columns: 2rem minmax(0, 1fr); gap: 0.5rem 0; margin-bottom: 1rem; }
.step > b { color: var(--accent); }
.step > img { grid-column: 2; }
@media print { img { max-height: 14rem; } .step, li { break-inside: avoid; } }
.note { margin-bottom: 1rem; padding-left: 0.9rem; border-left: 3px solid var(--line); }
`

export const pageHeaders = {
  'Content-Security-Policy': policyFor(style, "img-src 'self'"),
  'Referrer-Policy': 'no-referrer',
  'X-Robots-Tag': 'noindex',
}

function page(title: string, content: Markup, head?: Markup): string {
  return plainPage(title, style, content, head)
}

/** A web address shows as a link with its site's name. */
function linked(value: string): Markup | string {
  if (!/^https?:\/\/\S+$/i.test(value) || !URL.canParse(value)) return value
  return html`<a href="${value}" rel="noreferrer nofollow">${new URL(value).hostname.replace(/^www\./, '')}</a>`
}

export function endedPage(): string {
  const title = 'This link no longer works'
  return page(title, html`<h1>${title}</h1><p>Ask whoever sent it for a new one.</p>`)
}

export function recipePage(recipe: SharedRecipe, url: string): string {
  const { title, description, servings_text, ingredients, cookware, steps } = recipe
  if (!recipe.readable)
    return page(title, html`<h1>${title}</h1><p>This recipe is being edited, and cannot be shown just now.</p>`)
  const pictures = new Set(recipe.pictures)
  const picture = (number: number, alt: string): Markup | false =>
    pictures.has(number) && html`<img src="${new URL(url).pathname}/${number}.jpg" alt="${alt}">`
  const notes = new Map<number, Markup[]>()
  for (const { after_step, text } of recipe.notes) {
    if (!notes.has(after_step)) notes.set(after_step, [])
    notes.get(after_step)?.push(html`<p class="note">${text}</p>`)
  }
  const method = steps.map(({ section, parts }, index) => {
    const heading = section && section !== steps[index - 1]?.section && html`<h3>${section}</h3>`
    const words = parts.map(({ type, text }) => (type === 'ingredient' ? html`<strong>${text}</strong>` : text))
    const step = html`<div class="step"><b>${index + 1}</b><p>${words}</p>${picture(index + 1, `Step ${index + 1}`)}</div>`
    return html`${heading}${step}${notes.get(index + 1)}`
  })
  const facts = Object.entries({ ...(servings_text && { Serves: servings_text }), ...factsOf(recipe) })
  const content = html`${picture(0, '')}
<h1>${title}</h1>
${description && html`<p class="soft">${description}</p>`}
${facts.length > 0 && html`<dl>${facts.map(([name, value]) => html`<div><dt>${name}</dt><dd>${linked(value)}</dd></div>`)}</dl>`}
<div class="body">
<section><h2>Ingredients</h2><ul>${ingredients.map((one) => html`<li>${one.amount && html`<b>${one.amount}</b> `}${ingredientLine({ ...one, amount: '' })}</li>`)}</ul>
${cookware.length > 0 && html`<p class="soft">Cookware: ${cookware.join(', ')}</p>`}</section>
<section><h2>Method</h2>${notes.get(0)}${method}</section>
</div>`
  const head = html`<meta property="og:title" content="${title}">
${description && html`<meta property="og:description" content="${description}">`}
${pictures.has(0) && html`<meta property="og:image" content="${url}/0.jpg">`}
<script type="application/ld+json">${raw(schemaOrgOf(recipe, url))}</script>`
  return page(title, content, head)
}
