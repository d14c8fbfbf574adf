import { countWhile } from '../splices.ts'

/** Characters that one Yjs client wrote one after another. */
export type IdRange = [client: number, clock: number, length: number]

export type IdEntry<T> = [client: number, clock: number, length: number, value: T]

export function lengthOf(ids: readonly IdRange[]): number {
  return ids.reduce((sum, [, , length]) => sum + length, 0)
}

/** A value for each of some Yjs ids. An id keeps the first value that it is given. */
export class IdMap<T> {
  /** Sorted by clock, and disjoint. */
  private readonly byClient = new Map<number, IdEntry<T>[]>()

  constructor(entries: Iterable<IdEntry<T>> = []) {
    for (const [client, clock, length, value] of entries) this.add([client, clock, length], value)
  }

  static of(ids: readonly IdRange[]): IdMap<true> {
    // In order, each is added at the end of its client's list.
    return new IdMap(ids.toSorted((a, b) => a[1] - b[1]).map((range) => [...range, true]))
  }

  add(range: IdRange, value: T): void {
    const [client] = range
    const entries = this.byClient.get(client) ?? []
    this.byClient.set(client, entries)
    for (const [, clock, length, known] of this.split(range)) {
      if (known !== undefined) continue
      const index = countWhile(entries, (entry) => entry[1] < clock)
      const previous = entries[index - 1]
      if (previous?.[3] === value && previous[1] + previous[2] === clock) previous[2] += length
      else entries.splice(index, 0, [client, clock, length, value])
    }
  }

  /** The range, cut wherever its value changes. */
  split([client, start, length]: IdRange): IdEntry<T | undefined>[] {
    const entries = this.byClient.get(client) ?? []
    const parts: IdEntry<T | undefined>[] = []
    const end = start + length
    let index = countWhile(entries, (entry) => entry[1] + entry[2] <= start)
    for (let clock = start; clock < end; ) {
      const entry = entries[index]
      const inside = entry !== undefined && entry[1] <= clock
      const to = Math.min(end, inside ? entry[1] + entry[2] : (entry?.[1] ?? end))
      parts.push([client, clock, to - clock, inside ? entry[3] : undefined])
      if (inside) index++
      clock = to
    }
    return parts
  }

  entries(): IdEntry<T>[] {
    return [...this.byClient.values()].flat()
  }
}
