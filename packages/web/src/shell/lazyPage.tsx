import { StockpotError } from '@stockpot/core'
import type { FunctionComponent, VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { Failed, Loading } from '../design/states.tsx'

const MISSING = new StockpotError(
  'unavailable',
  'This part of the app could not be fetched. You may be offline, or Stockpot was updated since this tab opened.',
)

/** A page whose code is fetched when it is first opened. */
export function lazyPage<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  let Page: FunctionComponent<Props> | undefined
  return function LazyPage(props: Props): VNode {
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
    return state === 'failed' ? <Failed error={MISSING} retry={() => location.reload()} /> : <Loading />
  }
}
