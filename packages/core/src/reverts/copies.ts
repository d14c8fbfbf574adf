import type { CharacterId } from '../marks/characters.ts'
import { IdMap, type IdRange } from '../marks/id-map.ts'

/** A range of deleted characters, and the first of those that were written to bring them back. */
export type Copy = [original: IdRange, copy: CharacterId]

type Shift = [client: number, distance: number]

/** Yjs cannot revive a character, so taking a deletion back writes a copy. This knows which stands for which. */
export class Copies {
  readonly all: Copy[] = []
  private readonly forward = new IdMap<Shift>()
  private readonly backward = new IdMap<Shift>()

  constructor(copies: readonly Copy[] = []) {
    for (const [original, copy] of copies) this.add([original], copy)
  }

  /** The characters from `first` on stand for these, which must be the latest of their line. */
  add(originals: readonly IdRange[], [client, first]: CharacterId): void {
    let clock = first
    for (const original of originals) {
      this.all.push([original, [client, clock]])
      this.forward.add(original, [client, clock - original[1]])
      this.backward.add([client, clock, original[2]], [original[0], original[1] - clock])
      clock += original[2]
    }
  }

  /** The characters that now stand for these. */
  latest(ids: readonly IdRange[]): IdRange[] {
    const latest: IdRange[] = []
    const waiting = ids.toReversed()
    for (let range = waiting.pop(); range; range = waiting.pop()) {
      const parts = this.forward.split(range)
      if (parts.every(([, , , shift]) => !shift)) latest.push(range)
      else
        for (const [client, clock, length, shift] of parts.reverse())
          waiting.push(shifted([client, clock, length], shift))
    }
    return latest
  }

  /** A range in parts, each with the characters that it is a copy of, if it is one. */
  originals(range: IdRange): { ids: IdRange; original: IdRange | undefined }[] {
    return this.backward.split(range).map(([client, clock, length, shift]) => {
      const ids: IdRange = [client, clock, length]
      return { ids, original: shift && shifted(ids, shift) }
    })
  }
}

function shifted(range: IdRange, shift: Shift | undefined): IdRange {
  return shift ? [shift[0], range[1] + shift[1], range[2]] : range
}
