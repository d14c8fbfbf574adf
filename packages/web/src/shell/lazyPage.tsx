import { StockpotError } from '@stockpot/core'
import type { FunctionComponent, VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { Failed, Loading } from '../design/states.tsx'

const MISSING = new StockpotError(
  'unavailable',
  'This part of the app could not be fetched. You may be offline, or Stockpot was updated since this tab opened.',
)

const PREFETCH_AFTER_MS = 3000

/** A page whose code is fetched when it is first opened. A part of a page shows `meanwhile` until then. */
export function lazyPage<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
  meanwhile?: VNode | null,
): FunctionComponent<Props> {
  let Page: FunctionComponent<Props> | undefined
  // Over plain HTTP there is no service worker to keep the code, and the page must still open once the network has gone.
  if (!navigator.serviceWorker) setTimeout(() => load().catch(() => {}), PREFETCH_AFTER_MS)
  return function LazyPage(props: Props): VNode | null {
    const [state, setState] = useState<'loading' | 'loaded' | 'failed'>('loading')
    useEffect(() => {
      if (Page) return
      load().then(
        (loaded) => {
          Page = loaded
          setState('loaded')
        },
        () => setState('failed'),
      )
    }, [])
    if (Page) return <Page {...props} />
    if (meanwhile !== undefined) return meanwhile
    return state === 'failed' ? <Failed error={MISSING} retry={() => location.reload()} /> : <Loading />
  }
}
