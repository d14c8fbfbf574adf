import type { RefObject } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Editor } from '../Editor.ts'

/** With less height than this for both, as above a suggestion's card, the fields would leave the text a few lines. */
const ROOM_PIXELS = 480

interface Folding {
  root: RefObject<HTMLDivElement | null>
  short: boolean
  open: boolean
  setOpen(open: boolean): void
}

/** Whether a recipe's fields show. The stylesheet folds them away only where room is scarce. */
export function useFolding({ view }: Editor): Folding {
  const root = useRef<HTMLDivElement>(null)
  const [short, setShort] = useState(false)
  const [chosen, setOpen] = useState(view.hasFocus ? false : undefined)
  useLayoutEffect(() => {
    const sheet = root.current?.parentElement
    if (!sheet) return undefined
    const measure = (): void => setShort(sheet.offsetHeight < ROOM_PIXELS)
    const observer = new ResizeObserver(measure)
    observer.observe(sheet)
    measure()
    // At a key, not at a tap: the text must not move between the two taps that select a word.
    const fold = (): void => setOpen(false)
    view.contentDOM.addEventListener('beforeinput', fold)
    return () => {
      observer.disconnect()
      view.contentDOM.removeEventListener('beforeinput', fold)
    }
  }, [])
  return { root, short, open: chosen ?? !short, setOpen }
}
