// How marks look: the delimiters are hidden everywhere, and the sides are drawn where the viewport is.
import { type Extension, type Range as Placed, Prec, StateEffect, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate, WidgetType } from '@codemirror/view'
import type { Mark } from '@stockpot/core'
import { diffWords, joinRanges, outside, type Range } from '@stockpot/core'
import { asShown, marksField, marksIn, setMarks } from './field.ts'

/** Longer sides are a rewrite, which picking out words would not make clearer. */
const LONGEST_COMPARED = 5000
/** An addition or a deletion that is longer than this is drawn quietly, so that it can still be read. */
const LONGEST_STRESSED = 200

/** What stands in for delimiters: a gap that the caret can be seen to cross, or a label where no text shows. */
class DelimiterWidget extends WidgetType {
  constructor(
    private readonly look: string,
    private readonly label = '',
  ) {
    super()
  }

  override eq(other: DelimiterWidget): boolean {
    return other.look === this.look && other.label === this.label
  }

  override toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), { className: this.look, textContent: this.label })
  }

  override ignoreEvent(): boolean {
    return false
  }
}

const gap = Decoration.replace({ widget: new DelimiterWidget('editor-delimiter') })

function labelled(mark: Mark, units: Range[]): DelimiterWidget | undefined {
  if (mark.state === 'broken') return new DelimiterWidget('editor-label damaged', 'Damaged suggestion')
  if (mark.kind === 'comment') {
    const words = mark.note?.trim().slice(0, 200) || 'Empty comment'
    return new DelimiterWidget('editor-label', mark.author ? `${mark.author}: ${words}` : words)
  }
  return units.length === 1 ? new DelimiterWidget('editor-label damaged', 'Empty suggestion') : undefined
}

function hide(marks: readonly Mark[]): DecorationSet {
  const widgets = marks.flatMap((mark) => {
    const units = joinRanges(mark.markup)
    const widget = labelled(mark, units)
    return units.map(({ from, to }, index) =>
      (widget && index === 0 ? Decoration.replace({ widget }) : gap).range(from, to),
    )
  })
  return Decoration.set(widgets, true)
}

const delimitersField = StateField.define<DecorationSet>({
  create: (state) => hide(state.field(marksField)),
  update: (widgets, { effects, changes, state }) =>
    effects.some((effect) => effect.is(setMarks)) ? hide(state.field(marksField)) : widgets.map(changes),
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of(({ state }) => state.field(field)),
  ],
})

export const setChosen = StateEffect.define<string | undefined>()

/** The id of the suggestion whose card is on show. */
const chosenField = StateField.define<string | undefined>({
  create: () => undefined,
  update: (id, { effects }) => effects.reduce((now, effect) => (effect.is(setChosen) ? effect.value : now), id),
})

const changedWord = Decoration.mark({ class: 'editor-word' })

/** The words that differ, on each side. */
function changedWords(mark: Mark): Range[] {
  const [[oldSide, ...moreOld], [newSide, ...moreNew]] = [mark.oldSide, mark.newSide]
  const simple = moreOld.length + moreNew.length === 0 && mark.old.length + mark.new.length <= LONGEST_COMPARED
  if (!oldSide || !newSide || !simple) return mark.oldSide.concat(mark.newSide)
  const at = { removed: oldSide.from, added: newSide.from }
  return diffWords(mark.old, mark.new).flatMap(({ kind, text: { length } }) => {
    if (kind !== 'added') at.removed += length
    if (kind !== 'removed') at.added += length
    return kind === 'same' ? [] : { from: at[kind] - length, to: at[kind] }
  })
}

function draw({ state, viewport }: EditorView): { sides: DecorationSet; words: DecorationSet } {
  const sides: Placed<Decoration>[] = []
  const words: Placed<Decoration>[] = []
  const place = (into: Placed<Decoration>[], decoration: Decoration, ranges: Range[]): void => {
    for (const { from, to } of ranges) if (from < to) into.push(decoration.range(from, to))
  }
  for (const mark of marksIn(state, viewport).map((mark) => asShown(state, mark))) {
    const quiet = !(mark.old && mark.new) && mark.old.length + mark.new.length > LONGEST_STRESSED
    const look = quiet
      ? 'editor-side quiet'
      : mark.id === state.field(chosenField)
        ? 'editor-side chosen'
        : 'editor-side'
    const side = (tagName: string): Decoration => Decoration.mark({ tagName, class: look })
    place(sides, side('del'), mark.oldSide)
    place(sides, side('ins'), mark.newSide)
    if (mark.kind === 'highlight') place(sides, side('mark'), outside(mark, mark.markup))
    if (!quiet) place(words, changedWord, changedWords(mark))
  }
  return { sides: Decoration.set(sides, true), words: Decoration.set(words, true) }
}

const drawing = ViewPlugin.define(
  (view) => ({
    ...draw(view),
    update({ startState, state, viewportChanged }: ViewUpdate): void {
      const changed = <T>(field: StateField<T>): boolean => startState.field(field) !== state.field(field)
      if (viewportChanged || changed(marksField) || changed(chosenField)) Object.assign(this, draw(view))
    },
  }),
  {
    provide: (plugin) => [
      EditorView.outerDecorations.of((view) => view.plugin(plugin)?.sides ?? Decoration.none),
      Prec.lowest(EditorView.decorations.of((view) => view.plugin(plugin)?.words ?? Decoration.none)),
    ],
  },
)

export const markDisplay: Extension = [delimitersField, chosenField, drawing]
