// How marks look: the delimiters are hidden everywhere, and the sides are drawn where the viewport is.
import {
  type EditorState,
  type Extension,
  type Range as Placed,
  Prec,
  StateEffect,
  StateField,
} from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate, WidgetType } from '@codemirror/view'
import type { Mark } from '@stockpot/core'
import { diffWords, joinRanges, outside, type Range } from '@stockpot/core'
import { asShown, hasReading, marksField, marksIn, setMarks, touchesMarks } from './field.ts'

/** Longer sides are a rewrite, which picking out words would not make clearer. */
const LONGEST_COMPARED = 5000
/** An addition or a deletion that is longer than this is drawn quietly, so that it can still be read. */
const LONGEST_STRESSED = 200
const NEAR_CHARS = 4000

/** Stands in for delimiters where no text shows. */
class LabelWidget extends WidgetType {
  constructor(
    private readonly look: string,
    private readonly label: string,
  ) {
    super()
  }

  override eq(other: LabelWidget): boolean {
    return other.look === this.look && other.label === this.label
  }

  override toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), { className: this.look, textContent: this.label })
  }

  override ignoreEvent(): boolean {
    return false
  }
}

/**
 * Stands in for other delimiters, so that the caret can be seen to cross them. The view asks for it again at each key
 * that is typed just before it. It is in one place only, so it keeps its element, and the line is not laid out twice.
 */
class GapWidget extends WidgetType {
  private element: HTMLElement | undefined

  constructor(private readonly place: string) {
    super()
  }

  override eq(other: GapWidget): boolean {
    return other.place === this.place
  }

  override toDOM(): HTMLElement {
    this.element ??= Object.assign(document.createElement('span'), { className: 'editor-delimiter' })
    return this.element
  }

  override ignoreEvent(): boolean {
    return false
  }
}

function labelled(mark: Mark, units: Range[]): LabelWidget | undefined {
  if (mark.state === 'broken') return new LabelWidget('editor-label damaged', 'Damaged suggestion')
  if (mark.kind === 'comment') {
    const words = mark.note?.trim().slice(0, 200) || 'Empty comment'
    return new LabelWidget('editor-label', mark.author ? `${mark.author}: ${words}` : words)
  }
  return units.length === 1 ? new LabelWidget('editor-label damaged', 'Empty suggestion') : undefined
}

function hide(marks: readonly Mark[]): DecorationSet {
  const widgets = marks.flatMap((mark) => {
    const units = joinRanges(mark.markup)
    const label = labelled(mark, units)
    return units.map(({ from, to }, index) =>
      Decoration.replace({ widget: (index === 0 && label) || new GapWidget(`${mark.id} ${index}`) }).range(from, to),
    )
  })
  return Decoration.set(widgets, true)
}

/**
 * After each key the view goes through all the decorations that a set stores with the edited place, which may be
 * hundreds. So the delimiters around the caret are a set of their own, between those before and those after.
 */
interface Delimiters {
  near: Range
  sets: DecorationSet[]
}

function hideAll(state: EditorState): Delimiters {
  const { head } = state.selection.main
  const near = { from: Math.max(0, head - NEAR_CHARS), to: Math.min(state.doc.length, head + NEAR_CHARS) }
  const marks = state.field(marksField)
  const parts = [
    marks.filter(({ to }) => to < near.from),
    marks.filter(({ from, to }) => to >= near.from && from <= near.to),
    marks.filter(({ from }) => from > near.to),
  ]
  return { near, sets: parts.map(hide) }
}

const delimitersField = StateField.define<Delimiters>({
  create: hideAll,
  update(before, { effects, changes, docChanged, state }) {
    if (effects.some((effect) => effect.is(setMarks))) return hideAll(state)
    if (!docChanged) return before
    const near = { from: changes.mapPos(before.near.from, -1), to: changes.mapPos(before.near.to, 1) }
    const { head } = state.selection.main
    const isNear = near.from <= head && head <= near.to
    return isNear ? { near, sets: before.sets.map((set) => set.map(changes)) } : hideAll(state)
  },
  provide: (field) =>
    [0, 1, 2].map((index) => {
      const setOf = ({ sets }: Delimiters): DecorationSet => sets[index] ?? Decoration.none
      return [
        EditorView.decorations.from(field, setOf),
        EditorView.atomicRanges.of(({ state }) => setOf(state.field(field))),
      ]
    }),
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
  if (!oldSide || !newSide || !simple || !mark.old || !mark.new) return mark.oldSide.concat(mark.newSide)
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
    update(update: ViewUpdate): void {
      const { startState, state, changes, docChanged, viewportMoved } = update
      const isChosen = startState.field(chosenField) !== state.field(chosenField)
      if (viewportMoved || isChosen || hasReading(update) || (docChanged && touchesMarks(startState, changes)))
        Object.assign(this, draw(view))
      else if (docChanged) Object.assign(this, { sides: this.sides.map(changes), words: this.words.map(changes) })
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
