// A row of `updates` may hold a run: what one principal typed in a row. Its `typed` says how many updates that is, and
// its revision is the last one's. In a run of several, each update follows its length (4 bytes, big-endian).

const HEAD = 4

export interface Run {
  revision: number
  typed: number
  bytes: Uint8Array
}

export function packRun(updates: readonly Uint8Array[]): Uint8Array {
  if (updates.length === 1) return updates[0] as Uint8Array
  const packed = Buffer.allocUnsafe(updates.reduce((sum, { length }) => sum + HEAD + length, 0))
  let at = 0
  for (const update of updates) {
    at = packed.writeUInt32BE(update.length, at)
    packed.set(update, at)
    at += update.length
  }
  return packed
}

/** What `make` gives for each update of these rows, in order. */
export function unpackRuns<Row extends Run, T>(
  rows: readonly Row[],
  make: (row: Row, revision: number, bytes: Uint8Array) => T,
): T[] {
  const all: T[] = []
  for (const row of rows) {
    const { revision, typed, bytes } = row
    if (typed <= 1) {
      all.push(make(row, revision, bytes))
      continue
    }
    const lengths = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    // In a damaged row the last updates come out short or empty, and are set aside like any that cannot be applied.
    for (let left = typed - 1, at = 0; left >= 0; left--) {
      const end = at + HEAD > bytes.length ? at : at + HEAD + lengths.getUint32(at)
      all.push(make(row, revision - left, bytes.subarray(at + HEAD, end)))
      at = end
    }
  }
  return all
}
