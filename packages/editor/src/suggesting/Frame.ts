import type { ChangeDesc } from '@codemirror/state'
import { isOpenToTyping, type Mark, MOST_TYPING_EDITORS, offsetOf, type Range } from '@stockpot/core'
import { type Draft, positionsOf, type Reading } from './drafts.ts'
import type { Revision } from './edits.ts'
import type { Content } from './History.ts'
import { type Shown, withDrafts } from './shown.ts'

/** A document and its drafts at one moment, as the view shows them. */
export class Frame {
  readonly shown: Shown
  private readonly toStored: ChangeDesc

  constructor(
    private readonly reading: Reading,
    private readonly drafts: ReadonlyMap<string, Draft>,
    private readonly author: { id: string; name: string },
  ) {
    this.shown = withDrafts(reading, [...drafts.values()], author.name)
    this.toStored = this.shown.changes.invertedDesc
  }

  /** With those that have just been emptied. */
  get marks(): Mark[] {
    return this.shown.marks.concat(this.shown.emptied)
  }

  /** What a change to this suggestion follows, if it is the person's own and they may type in it. */
  latest(id: string): Pick<Draft, 'version' | 'based_on' | 'ends' | 'new'> | undefined {
    const { marked, marks, records } = this.reading
    const [draft, mark, record] = [this.drafts.get(id), marks.get(id), records.get(id)]
    if (draft) return draft
    if (!mark || record?.principal !== this.author.id || !isOpenToTyping(marked.marks, mark, record)) return undefined
    const { version = {} } = record
    return Object.keys(version).length < MOST_TYPING_EDITORS
      ? { version, based_on: record.new, new: record.new }
      : undefined
  }

  changesNothing(content: Content): boolean {
    const { characters, marked } = this.reading
    const [from = 0, to = 0] = [offsetOf(characters, content.from), offsetOf(characters, content.to)]
    return marked.text.slice(from, to) === content.new
  }

  isDraft({ id }: Mark): boolean {
    return this.drafts.has(id)
  }

  contentsOf({ mark, struck, new: added }: Revision): { before: Content; after: Content } {
    const { from } = mark ?? struck
    const was = mark?.old ? (mark.oldSide[0] as Range) : { from, to: from }
    return { before: this.content(was, mark?.new ?? ''), after: this.content(struck, added) }
  }

  private content(struck: Range, added: string): Content {
    const to = this.toStored.mapPos(struck.to, -1)
    const from = struck.from < struck.to ? this.toStored.mapPos(struck.from, 1) : to
    return { ...positionsOf(this.reading.characters, { from, to }), new: added }
  }
}
