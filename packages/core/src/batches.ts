/** Runs of items, in order, that stay within both limits. One that is too large by itself goes alone. */
export function* inBatches<T>(
  items: Iterable<T>,
  most: { files: number; bytes: number },
  sizeOf: (item: T) => number,
): Generator<T[]> {
  let batch: T[] = []
  let bytes = 0
  for (const item of items) {
    const size = sizeOf(item)
    if (batch.length === most.files || (batch.length > 0 && bytes + size > most.bytes)) {
      yield batch
      batch = []
      bytes = 0
    }
    batch.push(item)
    bytes += size
  }
  if (batch.length > 0) yield batch
}
