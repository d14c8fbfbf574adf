// Ties a folder's state to one store, and to one view of its documents.
import type { StoreIdentity } from '@stockpot/core'
import type { LibraryClient } from './library-client.ts'
import type { Listing } from './listing.ts'
import type { Binding, SyncState, TrackedFile } from './state.ts'

/** Where the state's ids and revisions mean nothing to this store, forgets them all. Resolves to a notice of that. */
export async function bindStore(
  state: SyncState,
  listing: Listing,
  client: LibraryClient,
  store: StoreIdentity,
): Promise<string | undefined> {
  const { binding } = state
  // A store whose files were put back from a copy has its old epoch, but lacks what has happened since.
  const isAhead = ({ id, revision }: TrackedFile): boolean =>
    !listing.removed.has(id) && (listing.entries.get(id)?.revision ?? -1) < revision
  const sameStore = binding?.store.id === store.id
  const continues =
    sameStore &&
    binding.store.epoch === store.epoch &&
    ![...state.tracked.values()].some(isAhead) &&
    !(binding.cursor && binding.cursor !== listing.cursor && (await client.changes(binding.cursor)).reset)
  if (continues) return undefined
  const former = new Map(sameStore ? binding.former : [])
  for (const { id, name, updated_at } of sameStore ? state.tracked.values() : []) former.set(name, { id, updated_at })
  await state.forgetAll()
  state.bind({ store, cursor: listing.cursor, former: [...former] })
  if (!binding) return undefined
  const cause = sameStore ? 'The library has been restored from an earlier copy' : 'This is another library than before'
  return `${cause}. Sync is comparing both input afresh, and deletes nothing.`
}

/** Where the files were written under another setting, those with suggestions are fetched again. */
export function bindView(state: SyncState, listing: Listing, view: Binding['view']): void {
  const binding = state.binding as Binding
  if (binding.view === view) return
  for (const tracked of state.tracked.values()) {
    if (listing.entries.get(tracked.id)?.pending) state.track(tracked, { revision: 0 })
  }
  if (binding.view) state.bind({ ...binding, view })
}
