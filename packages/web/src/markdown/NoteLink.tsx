import type { ComponentChildren, VNode } from 'preact'
import { hrefTo, staysInApp } from './hrefs.ts'
import type { Destination } from './parts.ts'

export function NoteLink({
  to,
  from,
  children,
}: {
  to: Destination
  from: string
  children: ComponentChildren
}): VNode {
  const href = hrefTo(to, from)
  if (href === undefined) {
    return (
      <span class="unresolved" title="Nothing in the library has this name">
        {children}
      </span>
    )
  }
  return (
    <a href={href} {...(!staysInApp(href) && { target: '_blank', rel: 'noopener noreferrer' })}>
      {children}
    </a>
  )
}
