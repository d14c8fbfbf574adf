// Colours the Cooklang on screen, and shows ingredients, cookware and timers as chips. Their signs stay in the text, and
// are only hidden, so that marks, threads and cursors need not know.
import './chips.css'
import { type EditorState, type Extension, Prec, Transaction } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import { countWhile, frontMatterEnd, joinRanges, overlaps, Projection, type Range } from '@stockpot/core'
import { marksField, marksIn } from '@stockpot/editor'
import { cooklangTokens, type Token } from '../text/cooklang-tokens.ts'

/** How far above the screen the start of a block comment or of the front matter is looked for. */
const CONTEXT_CHARS = 4000
/** The user event of a press on Ingredient, Timer or Cookware. */
export const MARKING = 'input.component'
/** A chip of up to this much source fits on a phone's line. */
const SHORT_CHARS = 34
const COMPONENTS = ['ingredient', 'cookware', 'timer']

type Decorated = ReturnType<Decoration['range']>

const marked = (name: string, from: number, to: number): Decorated => Decoration.mark({ class: name }).range(from, to)

/** The parts of a component's source that a chip hides, and its amount. */
function chipOf(kind: Token['kind'], source: string, from: number): Decorated[] {
  const hidden = [...source.matchAll(/^[@#~][@&?+-]*(?:\.\.?\/(?:[^{]*\/)?)?|\{=?|\}$|%(?=[^{]*\}$)/g)]
  const opening = source.indexOf('{')
  const hasAmount = opening >= 0 && opening < source.length - 2
  const parts = hidden.map(({ 0: sign, index }) => {
    const spaced = sign === '%' || (index === opening && hasAmount && index > 1)
    return marked(spaced ? 'chip-sign spaced' : 'chip-sign', from + index, from + index + sign.length)
  })
  if (hasAmount && kind !== 'timer') parts.push(marked('syntax-amount', from + opening, from + source.length))
  return [
    marked(`recipe-chip syntax-${kind}${source.length <= SHORT_CHARS ? ' short' : ''}`, from, from + source.length),
    ...parts,
  ]
}

/** The lines of the front matter that the fields above the text stand for. The stylesheet hides them. */
function fieldLines(state: EditorState, isAtCaret: (range: Range) => boolean): Decorated[] {
  const head = { from: 0, to: frontMatterEnd(state.sliceDoc(0, CONTEXT_CHARS)) }
  if (head.to === 0 || head.to === state.doc.length || isAtCaret(head) || marksIn(state, head).length > 0) return []
  const lines = [...state.sliceDoc(0, head.to).matchAll(/^.+(?:\n(?:[ \t]|- ).*)*/gm)]
  const isField = (line: string): boolean => /^(?:title|servings|serves|tags):|^image: picture-/.test(line)
  const onlyFields = lines.slice(1, -1).every(([line]) => isField(line))
  return lines
    .filter(([line]) => onlyFields || isField(line))
    .flatMap(({ 0: entry, index }) => [...entry.matchAll(/^./gm)].map((line) => index + line.index))
    .flatMap((at) => [
      Decoration.line({ class: 'recipe-field-line' }).range(at),
      marked('recipe-field-source', at, state.doc.lineAt(at).to),
    ])
}

/** The last line of a recipe that has only its front matter. The stylesheet puts a hint there. */
function firstStep({ doc }: EditorState): Decorated[] {
  const text = doc.length < CONTEXT_CHARS ? doc.toString() : ''
  const end = frontMatterEnd(text)
  const isBare = end > 0 && /^\n+$/.test(text.slice(end))
  return isBare ? [Decoration.line({ class: 'recipe-first-step' }).range(doc.length)] : []
}

/** In the stored text a delimiter's `--` would start a comment, so each view is read by itself. */
function decorate({ state, viewport, hasFocus }: EditorView, justMarked: boolean): DecorationSet {
  const start = state.doc.lineAt(Math.max(0, viewport.from - CONTEXT_CHARS)).from
  const text = state.sliceDoc(start, viewport.to)
  const marks = marksIn(state, { from: start, to: viewport.to })
  const suggested = joinRanges(marks.flatMap(({ newSide }) => newSide))
  const isSuggested = ({ from }: Range): boolean =>
    (suggested[countWhile(suggested, ({ to }) => to <= from)]?.from ?? Infinity) <= from
  const isAtCaret = ({ from, to }: Range): boolean =>
    hasFocus && state.selection.ranges.some((range) => range.from <= to && from <= range.to)
  const inText = (at: number): number => Math.max(0, Math.min(text.length, at - start))

  const read = (side: 'oldSide' | 'newSide'): Decorated[] => {
    const hidden = marks.flatMap((mark) => mark.markup.concat(mark[side]))
    const view = new Projection(
      text,
      hidden.map(({ from, to }) => ({ from: inText(from), to: inText(to) })),
    )
    const stored = (range: Range): Range[] =>
      view.toStored(range).map(({ from, to }) => ({ from: from + start, to: to + start }))
    const isOwn = (range: Range): boolean => isSuggested(range) === (side === 'oldSide') && overlaps(range, viewport)
    const tokens = cooklangTokens(view.text)
    const inChips = new Set<Token | undefined>()
    return tokens.flatMap((token, index) => {
      if (inChips.has(token)) return []
      const amount = tokens[index + 1]?.kind === 'amount' ? tokens[index + 1] : undefined
      const [whole, split] = stored({ from: token.from, to: (amount ?? token).to })
      // A suggestion inside a component is about its source, so that is shown.
      if (!COMPONENTS.includes(token.kind) || !whole || split || !isOwn(whole) || (isAtCaret(whole) && !justMarked))
        return stored(token)
          .filter(isOwn)
          .map(({ from, to }) => marked(`syntax-${token.kind}`, from, to))
      inChips.add(amount)
      return chipOf(token.kind, state.sliceDoc(whole.from, whole.to), whole.from)
    })
  }
  const fields = start === 0 ? fieldLines(state, isAtCaret) : []
  return Decoration.set(
    [...fields, ...firstStep(state), ...read('newSide'), ...(suggested.length > 0 ? read('oldSide') : [])],
    true,
  )
}

export function cooklangChips(): Extension {
  return ViewPlugin.define(
    (view) => ({
      /** Words that were just marked show as a chip, though the caret is at their end. */
      justMarked: false,
      decorations: decorate(view, false),
      update(update: ViewUpdate): void {
        const { docChanged, viewportChanged, selectionSet, focusChanged, state, startState } = update
        const event = update.transactions.map((one) => one.annotation(Transaction.userEvent)).findLast(Boolean)
        if (event) this.justMarked = event === MARKING
        const remarked = state.field(marksField) !== startState.field(marksField)
        if (docChanged || viewportChanged || selectionSet || focusChanged || remarked)
          this.decorations = decorate(view, this.justMarked)
      },
    }),
    // Outside the other decorations, so that a link's underline or a thread does not cut a chip in three.
    {
      provide: (plugin) =>
        Prec.lowest(EditorView.decorations.of((view) => view.plugin(plugin)?.decorations ?? Decoration.none)),
    },
  )
}
