import type { Limits } from '@stockpot/core'
import { mostGrowth, type Size } from '@stockpot/documents'

/** The most that an open document can hold by now. While that is within the limits, an update needs no Y.Doc. */
export class SizeEstimate {
  /** All that has ever been added. */
  private readonly added: Size = { bytes: 0, pieces: 0 }
  /** What turns that into the estimate. Nothing fits until the first measure. */
  private offset: Size = { bytes: Infinity, pieces: Infinity }

  add(update: Size): void {
    const { bytes, pieces } = mostGrowth(update)
    this.added.bytes += bytes
    this.added.pieces += pieces
  }

  isWithin({ documentBytes, documentPieces }: Limits): boolean {
    const { added, offset } = this
    return added.bytes + offset.bytes <= documentBytes && added.pieces + offset.pieces <= documentPieces
  }

  /** Starts again from a measure. What is added while that is being taken may not be in it, and so counts on top. */
  async measure(take: () => Promise<Size>): Promise<void> {
    const { bytes, pieces } = this.added
    const size = await take()
    this.offset = { bytes: size.bytes - bytes, pieces: size.pieces - pieces }
  }
}
