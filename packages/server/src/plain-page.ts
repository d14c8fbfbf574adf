// Pages that the server writes itself. They run no script, and carry their one style sheet.
import { createHash } from 'node:crypto'
import { html, raw } from 'hono/html'

export type Markup = ReturnType<typeof html>

/** A Content-Security-Policy that allows this style sheet, these directives, and nothing else. */
export function policyFor(style: string, ...allowed: string[]): string {
  const hash = createHash('sha256').update(style).digest('base64')
  return [
    "default-src 'none'",
    ...allowed,
    `style-src 'sha256-${hash}'`,
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ')
}

export function plainPage(title: string, style: string, content: Markup, head?: Markup): string {
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(style)}</style>
${head}
</head>
<body><main>${content}</main></body>
</html>`)
}
