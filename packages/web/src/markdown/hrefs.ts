import type { FileEntry } from '@stockpot/core'
import { withQuery } from '../connection/api.ts'
import { hrefOf } from '../shell/router.ts'
import { outsideUrl } from './addresses.ts'
import type { Destination } from './parts.ts'
import { linkedFile } from './targets.ts'

export function fileOf(to: Destination, from: string): FileEntry | undefined {
  return outsideUrl(to.target) ? undefined : linkedFile(to, from)
}

/** Undefined if nothing in the library has that name. */
export function hrefTo(to: Destination, from: string): string | undefined {
  const file = fileOf(to, from)
  if (!file) return outsideUrl(to.target)
  return (
    hrefOf(file) + (to.anchor && file.kind === 'document' ? `#${encodeURIComponent(to.anchor.toWellFormed())}` : '')
  )
}

export const staysInApp = (href: string): boolean => href.startsWith('/') && !href.startsWith('/api/')

export const tagHref = (name: string): string => withQuery('/', { q: `#${name}` })
