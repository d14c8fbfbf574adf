import type { ChangePage, Principal } from '@stockpot/core'
import { canSee } from '@stockpot/core'
import type { FileRow, LibraryFacts, Place, Tables } from '@stockpot/store'
import { fileEntry } from './entries.ts'
import { cursorFor, placeOf } from './feed-cursors.ts'

export interface PageRequest extends Pick<Principal, 'folders'> {
  cursor: string
  limit: number
}

/** A change past `settled` is listed, and again next time: the cursor must not pass one that has yet to commit. */
export async function readPage(
  tables: Tables,
  library: LibraryFacts,
  settled: number,
  request: PageRequest,
): Promise<ChangePage> {
  const given = placeOf(library, request.cursor, request.folders !== null)
  // A cursor from the future means that the store's files were put back from a copy.
  const reset = !given || given.sequence > settled
  const from = reset ? { sequence: 0, id: 0 } : given
  const found = await changedAfter(tables, request, from)
  const shown = found.slice(0, request.limit)
  return {
    store: { id: library.id, epoch: library.epoch },
    reset,
    changes: shown.map(({ id, file }) =>
      file?.deletedAt === null && canSee(request, file.path) ? fileEntry(file) : { id, removed: true },
    ),
    cursor: cursorFor(library, shown.findLast(({ sequence }) => sequence <= settled) ?? from),
    more: found.length > shown.length,
  }
}

async function changedAfter(
  { files, visibleChanges }: Tables,
  { folders, limit }: PageRequest,
  from: Place,
): Promise<(Place & { file: FileRow | undefined })[]> {
  if (folders === null) return (await files.changedAfter(from, limit + 1)).map((file) => ({ ...file, file }))
  const places = await visibleChanges.after(folders, from, limit + 1)
  const rows = new Map((await files.byIds(places.map(({ id }) => id))).map((file) => [file.id, file]))
  return places.map((place) => ({ ...place, file: rows.get(place.id) }))
}
