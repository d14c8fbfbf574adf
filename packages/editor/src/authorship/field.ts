// Who wrote each stretch of the view. Between two answers of the server, the stretches move with each change.
import { type ChangeDesc, type EditorState, type Range, StateEffect, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view'
import type { AuthorSpan } from '@stockpot/core'

export type Credit = Pick<AuthorSpan, 'author' | 'agent' | 'accepted_by'>

export interface Authorship {
  tints: DecorationSet
  /** Everyone who wrote some of the text, by name, with the class of their tint. Undefined until the first answer. */
  legend?: { name: string; tint: string }[]
  /** Why there is no answer. */
  failure?: string
}

export const setAuthorship = StateEffect.define<Partial<Authorship>>()

export function nameOf({ author, agent }: Credit): string {
  return author === null ? 'Unknown' : agent ? `${author} (agent)` : author
}

export function describeCredit(credit: Credit): string {
  const written = credit.author === null ? 'Written before authors were recorded' : `Written by ${nameOf(credit)}`
  return credit.accepted_by === null ? written : `${written}, accepted by ${credit.accepted_by}`
}

export function tintOf(credit: Credit, tint: string): Decoration {
  return Decoration.mark({ class: tint, attributes: { title: describeCredit(credit) }, credit })
}

/** What is typed inside a stretch is not its author's, so it cuts the stretch in two. */
function moved(tints: DecorationSet, changes: ChangeDesc): DecorationSet {
  let result = tints.map(changes)
  changes.iterChangedRanges((_from, _to, start, end) => {
    if (start === end) return
    const halves: Range<Decoration>[] = []
    const isClear = (from: number, to: number, tint: Decoration): boolean => {
      if (to <= start || from >= end) return true
      if (from < start) halves.push(tint.range(from, start))
      if (to > end) halves.push(tint.range(end, to))
      return false
    }
    result = result.update({ filter: isClear, filterFrom: start, filterTo: end }).update({ add: halves, sort: true })
  })
  return result
}

export const authorshipField = StateField.define<Authorship>({
  create: () => ({ tints: Decoration.none }),
  update(value, { effects, changes, docChanged }) {
    const current = docChanged ? { ...value, tints: moved(value.tints, changes) } : value
    const answer = effects.findLast((effect) => effect.is(setAuthorship))
    return answer ? { ...current, ...answer.value } : current
  },
  provide: (field) => EditorView.decorations.from(field, ({ tints }) => tints),
})

/** Of the character after the caret, or else of the one before it. */
export function creditAtCaret(state: EditorState): Credit | undefined {
  const { head } = state.selection.main
  let credit: Credit | undefined
  state.field(authorshipField).tints.between(head, head, (_from, to, { spec }) => {
    if (to > head || !credit) credit = spec.credit
  })
  return credit
}
