import { setImmediate } from 'node:timers/promises'

const TURN_MS = 4

/**
 * Starts a few calls to the file system, once other work has had its turn. Handing a call to a thread costs several
 * times what the call does when the system has the file in memory. So they are made `atOnce` for as long as a turn
 * lasts, and on a slow disk the rest go to threads.
 */
export async function inOneTurn<Item, Result>(
  items: readonly Item[],
  call: (item: Item, atOnce: boolean) => Promise<Result>,
): Promise<Result[]> {
  await setImmediate()
  const end = performance.now() + TURN_MS
  return Promise.all(items.map((item) => call(item, performance.now() < end)))
}
