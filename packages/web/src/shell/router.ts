import { signal } from '@preact/signals'
import type { FileEntry } from '@stockpot/core'
import { fileRoute, isMenuPath } from '@stockpot/core'
import { withQuery } from '../connection/api.ts'
import { isRecipeAt } from '../connection/files.ts'

export const address = signal(new URL(location.href))

/** Whether the address was reached with Back or Forward. */
export const returned = signal(false)

export function navigate(to: string, options: { replace?: boolean } = {}): void {
  const same = new URL(to, location.href).href === location.href
  history[options.replace || same ? 'replaceState' : 'pushState'](null, '', to)
  returned.value = false
  address.value = new URL(location.href)
}

/** Where a file opens: a recipe or a plan on its page, another document in the editor, an attachment as itself. */
export function hrefOf({ id, path, kind }: Pick<FileEntry, 'id' | 'path'> & Partial<Pick<FileEntry, 'kind'>>): string {
  if (kind === 'attachment') return fileRoute(path)
  if (isMenuPath(path)) return `/plan/${id}`
  return isRecipeAt(path) ? `/r/${id}` : `/d/${id}`
}

export function folderHref(folder: string): string {
  return withQuery('/files', { folder })
}

/** Makes plain links move within the app, but for those to what the server itself answers. */
export function followLinks(): void {
  addEventListener('popstate', () => {
    returned.value = true
    address.value = new URL(location.href)
  })
  addEventListener('click', (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href]')
    const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey
    if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || modified) return
    if (link.target || link.hasAttribute('download') || link.origin !== location.origin) return
    if (link.pathname.startsWith('/api/')) return
    event.preventDefault()
    navigate(link.href)
  })
}
