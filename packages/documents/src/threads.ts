// Keeps a document's threads on their passages.
import { isDeepStrictEqual } from 'node:util'
import type { Characters, MarkedText, Splice } from '@stockpot/core'
import { anchorOf, passageAfter, placeThread, quoteAt } from '@stockpot/core'
import type { ThreadRow } from '@stockpot/store'

/** A document as it is whenever it is asked. */
interface Text {
  characters: Characters
  marked: MarkedText
}

/** The threads of a locked document. */
export class DraftThreads {
  readonly open = new Map<string, ThreadRow>()
  readonly changed = new Map<string, ThreadRow>()
  /** An agent often resolves its thread before its suggestion is accepted, so resolved ones are here too. */
  private readonly followed = new Map<string, ThreadRow>()

  constructor(rows: readonly ThreadRow[]) {
    for (const row of rows) this.hold(row)
  }

  /** Stores a thread, new or changed. */
  keep(row: ThreadRow): void {
    this.changed.set(row.id, row)
    this.hold(row)
  }

  /** Notes how each passage reads now, and takes the ids of one that was undone or moved. */
  refresh(text: Text, rows = this.open): void {
    for (const row of rows.values()) {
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
    if (this.followed.size === 0 || !splices.some(({ remove }) => remove)) return undefined
    this.refresh(text, this.followed)
    const expected = [...this.followed.values()].map((row) => {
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

  private hold(row: ThreadRow): void {
    this.followed.set(row.id, row)
    if (row.status === 'open') this.open.set(row.id, row)
    else this.open.delete(row.id)
  }
}
