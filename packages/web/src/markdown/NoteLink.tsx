import type { ComponentChildren, VNode } from 'preact'
import { noteMaker } from '../notes/missing-note.ts'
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
    const make = noteMaker(to, from)
    // A `button` would not wrap with the text around it.
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' && event.key !== ' ') return
      event.preventDefault()
      make?.()
    }
    return (
      <span
        class="unresolved"
        title="Nothing in the library has this name"
        {...(make && { role: 'button', tabIndex: 0, onClick: make, onKeyDown })}
      >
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
