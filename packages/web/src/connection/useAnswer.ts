import { isRefusal } from '@stockpot/core'
import { useEffect, useRef, useState } from 'preact/hooks'
import { online } from './api.ts'

export interface Answer<T> {
  /** The latest answer. It stays while a newer one loads, and while the server cannot be reached. */
  value?: T
  error?: unknown
  reload(): void
}

/**
 * Loads on mount, whenever `inputs` change, and when the connection comes back. The newest request always wins.
 * A change in `refreshOn` loads again too, but lets a running request finish, so that steady typing cannot starve it.
 */
export function useAnswer<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
  refreshOn: unknown[] = [],
): Answer<T> {
  const [state, setState] = useState<Omit<Answer<T>, 'reload'>>({})
  const latest = useRef(load)
  latest.current = load
  const refresh = useRef<(() => void) | undefined>(undefined)

  useEffect(() => refresh.current?.(), refreshOn)
  useEffect(() => {
    const stop = new AbortController()
    let running = false
    let again = false
    let unreachable = false
    const run = async (): Promise<void> => {
      again = running
      if (running) return
      running = true
      try {
        const value = await latest.current(stop.signal)
        unreachable = false
        if (!stop.signal.aborted) setState({ value })
      } catch (error) {
        unreachable = isRefusal(error, 'unavailable')
        if (!stop.signal.aborted) setState(({ value }) => ({ value: unreachable ? value : undefined, error }))
      }
      running = false
      if (again && !stop.signal.aborted) await run()
    }
    refresh.current = () => void run()
    void run()
    const unsubscribe = online.subscribe((reachable) => reachable && unreachable && !running && run())
    return () => {
      refresh.current = undefined
      stop.abort()
      unsubscribe()
    }
  }, inputs)

  return { ...state, reload: () => refresh.current?.() }
}
