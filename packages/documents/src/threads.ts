// Keeps a document's open threads on their passages.
import { isDeepStrictEqual } from 'node:util'
import type { Characters, MarkedText, Splice } from '@stockpot/core'
import { anchorOf, passageAfter, placeThread, quoteAt } from '@stockpot/core'
import type { ThreadRow } from '@stockpot/store'

/** A document as it is whenever it is asked. */
interface Text {
  characters: Characters
  marked: MarkedText
}

/** The open threads of a locked document. */
export class DraftThreads {
  readonly open: Map<string, ThreadRow>
  readonly changed = new Map<string, ThreadRow>()

  constructor(rows: readonly ThreadRow[]) {
    this.open = new Map(rows.map((row) => [row.id, row]))
  }

  /** Stores a thread, new or changed. */
  keep(row: ThreadRow): void {
    this.changed.set(row.id, row)
    if (row.status === 'open') this.open.set(row.id, row)
    else this.open.delete(row.id)
  }

  /** Notes how each passage reads now, and takes the ids of one that was undone or moved. */
  refresh(text: Text): void {
    for (const row of this.open.values()) {
      const passage = row.anchor && placeThread(text.characters, row)
      if (!passage) continue
      const quote = quoteAt(text.marked, passage)
      // A passage that is deleted a key at a time should not be remembered as its last letter.
      if (quote !== row.quote && row.quote?.includes(quote)) continue
      const current = { ...row, quote, anchor: anchorOf(text.characters, passage) }
      if (!isDeepStrictEqual(current, row)) this.keep(current)
    }
  }

  /** Call it before making these splices, and its result after. A passage that loses an end moves to what replaces it. */
  follow(text: Text, splices: readonly Splice[], isRevert: boolean): (() => void) | undefined {
    if (this.open.size === 0 || !splices.some(({ remove }) => remove)) return undefined
    this.refresh(text)
    const expected = [...this.open.values()].map((row) => {
      const passage = placeThread(text.characters, row)
      return { row, next: passage && passageAfter(text.marked, passage, splices, isRevert) }
    })
    return () => {
      const { characters } = text
      for (const { row, next } of expected) {
        const found = next && placeThread(characters, row)
        if (!next || (found && characters.text.slice(found.from, found.to) === row.quote)) continue
        const anchor = anchorOf(characters, next)
        if (!isDeepStrictEqual(anchor, row.anchor)) this.keep({ ...row, anchor })
      }
    }
  }
}
