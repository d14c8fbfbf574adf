import { signal } from '@preact/signals'
import { useEffect } from 'preact/hooks'
import { toastFailure } from '../design/toasts.tsx'
import { picturesIn } from './pictures.ts'

/** Whether the screen takes a dropped picture for itself. */
export const takesPicture = signal(false)

/** Takes one picture that is dropped or pasted anywhere on the screen. Several files are an import, as elsewhere. */
export function useDroppedPicture(take: ((picture: File) => Promise<unknown>) | undefined): void {
  useEffect(() => {
    if (!take) return undefined
    const stop = new AbortController()
    const options = { capture: true, signal: stop.signal }
    // Chromium offers a picture dragged within the page as a file too.
    let fromPage = false
    const receive = (event: Event, transfer: DataTransfer | null): void => {
      const [picture] = picturesIn(transfer)
      if (!picture || fromPage || transfer?.files.length !== 1 || document.querySelector('dialog[open]')) return
      event.preventDefault()
      take(picture).catch(toastFailure)
    }
    addEventListener('dragstart', () => (fromPage = true), options)
    addEventListener('dragend', () => (fromPage = false), options)
    addEventListener('drop', (event) => receive(event, event.dataTransfer), options)
    // A word processor copies a picture of the words along with them.
    addEventListener(
      'paste',
      (event) => event.clipboardData?.types.includes('text/plain') || receive(event, event.clipboardData),
      options,
    )
    takesPicture.value = true
    return () => {
      stop.abort()
      takesPicture.value = false
    }
  }, [take])
}
