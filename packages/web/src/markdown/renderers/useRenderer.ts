import { useEffect, useState } from 'preact/hooks'

const loaded = new Map<unknown, unknown>()

/** A module that is fetched when a note first needs it, and is there at once from then on. */
export function useRenderer<Module>(load: (() => Promise<Module>) | undefined): { value?: Module; failed: boolean } {
  const [outcome, setOutcome] = useState<'loaded' | 'failed'>()
  const value = loaded.get(load) as Module | undefined
  useEffect(() => {
    if (!load || value) return
    load().then(
      (module) => {
        loaded.set(load, module)
        setOutcome('loaded')
      },
      () => setOutcome('failed'),
    )
  }, [load])
  return { value, failed: outcome === 'failed' }
}
