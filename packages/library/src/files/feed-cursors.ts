import { createCipheriv, createDecipheriv, createHmac } from 'node:crypto'
import type { LibraryFacts, Place } from '@stockpot/store'

// A place is one block, so this is the bare block cipher: equal places give equal cursors, and nothing else shows.
// Each number takes six of its eight bytes. The zeros that are left tell a cursor from a made-up one.
const CIPHER = 'aes-256-ecb'

function keyOf({ secret, epoch }: LibraryFacts): Buffer {
  return createHmac('sha256', secret).update(`feed cursor ${epoch}`).digest()
}

/** A place counts every change in the library, so it is encrypted: the gaps would show what happens in hidden folders. */
export function cursorFor(library: LibraryFacts, { sequence, id }: Place): string {
  const block = Buffer.alloc(16)
  block.writeUIntBE(sequence, 2, 6)
  block.writeUIntBE(id, 10, 6)
  return createCipheriv(CIPHER, keyOf(library), null).setAutoPadding(false).update(block).toString('base64url')
}

/** Undefined unless this store gave the cursor out since it was last restored. */
export function placeOf(library: LibraryFacts, cursor: string, isLimited: boolean): Place | undefined {
  if (!/^[\w-]{22}$/.test(cursor)) return formatOnePlace(library, cursor, isLimited)
  const decipher = createDecipheriv(CIPHER, keyOf(library), null).setAutoPadding(false)
  const block = decipher.update(Buffer.from(cursor, 'base64url'))
  if (block.readUInt16BE(0) !== 0 || block.readUInt16BE(8) !== 0) return undefined
  return { sequence: block.readUIntBE(2, 6), id: block.readUIntBE(10, 6) }
}

/** Synced folders and browsers have stored cursors of format 1, and would take a reset for a restored library. */
function formatOnePlace(library: LibraryFacts, cursor: string, isLimited: boolean): Place | undefined {
  const [, id, epoch, sequence, file] = /^([^.]+)\.([^.]+)\.(\d{1,14})\.(\d{1,14})$/.exec(cursor) ?? []
  if (id !== library.id || epoch !== library.epoch) return undefined
  // Anyone can make one up, and could find the hidden changes by trying. Listing everything again is just as right.
  return isLimited ? { sequence: 0, id: 0 } : { sequence: Number(sequence), id: Number(file) }
}
