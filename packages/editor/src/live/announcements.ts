// How a tab says that it has stored edits which no server has confirmed.
const CHANNEL = 'stockpot-unsent'
const MOST_OFTEN_MS = 1000

let shared: BroadcastChannel | undefined
let toldAt = -Infinity

/** A channel does not hear itself, so a tab that speaks and listens on one is not woken by its own typing. */
function channel(): BroadcastChannel {
  shared ??= new BroadcastChannel(CHANNEL)
  return shared
}

/** For each edit, since this tab may be gone before it is sent. */
export function tellOtherTabs(): void {
  if (performance.now() - toldAt < MOST_OFTEN_MS) return
  toldAt = performance.now()
  channel().postMessage(null)
}

/** For edits that their document cannot send. Another in this tab may have a credential that can. */
export function tellAllTabs(): void {
  const once = new BroadcastChannel(CHANNEL)
  once.postMessage(null)
  once.close()
}

export function onAnnouncement(listener: () => void, signal: AbortSignal): void {
  channel().addEventListener('message', listener, { signal })
}
