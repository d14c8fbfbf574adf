import { useComputed } from '@preact/signals'
import { useEffect } from 'preact/hooks'
import { places } from '../connection/files.ts'
import { oldBasket, ownQueue } from './queue.ts'

/** Once there is a list, it is kept current on every page, so that it is at hand in a shop with no signal. */
export function useShoppingInBackground(): void {
  const exists = useComputed(
    () =>
      oldBasket.value.length + ownQueue().length > 0 ||
      places.value.some(({ path }) => path.endsWith('.shopping-list')),
  ).value
  // If it cannot be fetched, the list's own page says so.
  useEffect(() => void (exists && import('./list.ts').catch(() => {})), [exists])
}
