import { useEffect, useState } from 'preact/hooks'
import { files } from './files.ts'

/** Typing anywhere changes the feed all the time. */
const PAUSE_MS = 1500

/** A value that changes after any file has, but not often: a dependency for an answer that spans the library. */
export function useFeedPulse(): unknown {
  const [pulse, setPulse] = useState(files.peek())
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined
    const unsubscribe = files.subscribe(() => {
      timer ??= setTimeout(() => {
        timer = undefined
        setPulse(files.peek())
      }, PAUSE_MS)
    })
    return () => {
      unsubscribe()
      clearTimeout(timer)
    }
  }, [])
  return pulse
}
