// The text as it will be once the server has made the drafts.
import { ChangeSet, Text } from '@codemirror/state'
import { DELIMITER_LENGTH, type Mark, type PlacedSuggestion, Projection, startsAt } from '@stockpot/core'
import { moveMarks } from '../marks/field.ts'
import { type Draft, planDrafts, type Reading } from './drafts.ts'

export interface Shown {
  /** From the stored text to this one. */
  changes: ChangeSet
  marks: Mark[]
  /** For each draft that changes nothing, a mark with no width. */
  emptied: Mark[]
}

function markOf({ typed, at, old }: PlacedSuggestion, author: string | null): Mark {
  const mark = { id: typed.id, kind: 'replacement', state: 'intact', recorded: true, author, note: null } as const
  if (old === typed.new) return { ...mark, from: at, to: at, old: '', new: '', markup: [], oldSide: [], newSide: [] }
  const starts = startsAt(at, { old, new: typed.new })
  const [open, oldEnd, newStart, close] = starts
  return {
    ...mark,
    from: open,
    to: close + DELIMITER_LENGTH,
    old,
    new: typed.new,
    markup: starts.map((from) => ({ from, to: from + DELIMITER_LENGTH })),
    oldSide: [{ from: open + DELIMITER_LENGTH, to: oldEnd }],
    newSide: [{ from: newStart + DELIMITER_LENGTH, to: close }],
  }
}

export function withDrafts(reading: Reading, drafts: readonly Draft[], author: string | null = null): Shown {
  const { text, marks } = reading.marked
  const { splices, placed, replaced } = planDrafts(reading, drafts)
  const specs = splices.map(({ at, remove = 0, insert }) => ({ from: at, to: at + remove, insert }))
  const changes = ChangeSet.of(specs, text.length, '\n')
  const others = moveMarks(
    marks.filter(({ id }) => !replaced.has(id)),
    changes,
  )
  const typed = placed.map((one) => markOf(one, author))
  return {
    changes,
    marks: others.concat(typed.filter(({ from, to }) => from < to)).sort((a, b) => a.from - b.from),
    emptied: typed.filter(({ from, to }) => from === to),
  }
}

/** The document as its person meant it: with the drafts, and without Stockpot's other suggestions. */
export function textWithDrafts(reading: Reading, drafts: readonly Draft[]): string {
  const { changes, marks } = withDrafts(reading, drafts)
  const text = changes.apply(Text.of(reading.marked.text.split('\n'))).toString()
  const hidden = marks
    .filter(({ recorded }) => recorded)
    .flatMap(({ id, markup, oldSide, newSide }) =>
      markup.concat(drafts.some((draft) => draft.id === id) ? oldSide : newSide),
    )
  return new Projection(text, hidden).text
}
