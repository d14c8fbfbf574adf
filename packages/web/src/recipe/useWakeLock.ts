import { useEffect, useState } from 'preact/hooks'

/** Keeps the screen on while the component shows and wants it. Gives false if the browser will not. */
export function useWakeLock(wanted = true): boolean {
  const [granted, setGranted] = useState(true)
  useEffect(() => {
    if (!wanted) return undefined
    const stop = new AbortController()
    const hold = async (): Promise<void> => {
      if (document.hidden) return
      try {
        const lock = await navigator.wakeLock.request('screen')
        if (stop.signal.aborted) return await lock.release()
        stop.signal.addEventListener('abort', () => lock.release())
        setGranted(true)
      } catch {
        setGranted(false)
      }
    }
    void hold()
    // The browser lets go of the lock whenever the tab is hidden.
    document.addEventListener('visibilitychange', hold, { signal: stop.signal })
    return () => stop.abort()
  }, [wanted])
  return granted || !wanted
}
