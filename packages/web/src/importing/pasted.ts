// What was pasted or shared, on its way to the import page.
import { signal } from '@preact/signals'
import { useEffect } from 'preact/hooks'
import { withQuery } from '../connection/api.ts'
import { may } from '../connection/session.ts'
import { navigate } from '../shell/router.ts'

/** It outlives the page, so that a look at another recipe loses no corrections. */
export const pasted = signal('')

export function importHref(folder: string): string {
  return withQuery('/import', { folder: folder || undefined })
}

/** While the page is shown, pasting outside any field starts an import. */
export function usePasteToImport(folder: () => string): void {
  useEffect(() => {
    const start = ({ target, clipboardData }: ClipboardEvent): void => {
      const text = clipboardData?.getData('text/plain').trim()
      const isTyping = target instanceof Element && target.closest('input, textarea, [contenteditable], dialog')
      if (!text || isTyping || !may('recipes:write')) return
      pasted.value = text
      navigate(importHref(folder()))
    }
    addEventListener('paste', start)
    return () => removeEventListener('paste', start)
  }, [])
}
