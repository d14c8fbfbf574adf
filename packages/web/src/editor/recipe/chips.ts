// Colours the Cooklang on screen, and shows ingredients, cookware and timers as chips. Their signs stay in the text, and
// are only hidden, so that marks, threads and cursors need not know.
import './chips.css'
import { type EditorState, type Extension, Prec, Transaction } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import { countWhile, frontMatterEnd, joinRanges, overlaps, Projection, type Range } from '@stockpot/core'
import { hasReading, marksIn } from '@stockpot/editor'
import { cooklangTokens, type Token } from '../text/cooklang-tokens.ts'
import { caretsOf, changedLines, redrawn, type Step } from '../text/redrawing.ts'

/** How far above the screen the start of a block comment or of the front matter is looked for. */
const CONTEXT_CHARS = 4000
/** The user event of a press on Ingredient, Timer or Cookware. */
export const MARKING = 'input.component'
/** A chip of up to this much source fits on a phone's line. */
const SHORT_CHARS = 34
const COMPONENTS = ['ingredient', 'cookware', 'timer']

type Decorated = ReturnType<Decoration['range']>

const marked = (name: string, from: number, to: number): Decorated => Decoration.mark({ class: name }).range(from, to)

type Shown = Pick<EditorView, 'state' | 'viewport' | 'hasFocus'>

const contextStart = ({ state, viewport }: Shown): number =>
  state.doc.lineAt(Math.max(0, viewport.from - CONTEXT_CHARS)).from

const isAtCaret = ({ state, hasFocus }: Shown, { from, to }: Range): boolean =>
  hasFocus && state.selection.ranges.some((range) => range.from <= to && from <= range.to)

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
function fieldLines(shown: Shown): Decorated[] {
  const { state } = shown
  const head = { from: 0, to: frontMatterEnd(state.sliceDoc(0, CONTEXT_CHARS)) }
  if (head.to === 0 || head.to === state.doc.length || isAtCaret(shown, head) || marksIn(state, head).length > 0)
    return []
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
function decorate(shown: Shown, { from: start, to: end }: Range, justMarked: boolean): Decorated[] {
  const { state, viewport } = shown
  const text = state.sliceDoc(start, end)
  const marks = marksIn(state, { from: start, to: end })
  const suggested = joinRanges(marks.flatMap(({ newSide }) => newSide))
  const isSuggested = ({ from }: Range): boolean =>
    (suggested[countWhile(suggested, ({ to }) => to <= from)]?.from ?? Infinity) <= from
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
      if (
        !COMPONENTS.includes(token.kind) ||
        !whole ||
        split ||
        !isOwn(whole) ||
        (isAtCaret(shown, whole) && !justMarked)
      )
        return stored(token)
          .filter(isOwn)
          .map(({ from, to }) => marked(`syntax-${token.kind}`, from, to))
      inChips.add(amount)
      return chipOf(token.kind, state.sliceDoc(whole.from, whole.to), whole.from)
    })
  }
  return [...read('newSide'), ...(suggested.length > 0 ? read('oldSide') : [])]
}

export function drawChips(shown: Shown, justMarked: boolean): DecorationSet {
  const from = contextStart(shown)
  const fields = from === 0 ? fieldLines(shown) : []
  const tokens = decorate(shown, { from, to: shown.viewport.to }, justMarked)
  return Decoration.set([...fields, ...firstStep(shown.state), ...tokens], true)
}

/** Whether these lines are steps that read the same whatever the text around them, and change nothing in it. */
function standAlone(state: EditorState, context: Range, { from, to }: Range): boolean {
  const isCrossed = marksIn(state, { from: from - 1, to: to + 1 }).some((mark) => mark.from < from || mark.to > to)
  // Besides marks, only a block comment, the front matter and the hint in an empty recipe reach over several lines.
  const mayBeComment = state.sliceDoc(context.from, to).includes('[')
  const mayBeHead = /---|\.\.\./.test(state.sliceDoc(from, Math.max(context.to, CONTEXT_CHARS)))
  return !isCrossed && !mayBeComment && !mayBeHead && /\S/.test(state.sliceDoc(from, to))
}

/** The chips after an edit or a move of the caret. */
export function redrawChips(before: DecorationSet, step: Step, shown: Shown, justMarked: boolean): DecorationSet {
  const { startState, state, changes } = step
  const context = { from: contextStart(shown), to: shown.viewport.to }
  const lines = changedLines(step, caretsOf(step))
  const asItWas = ({ from, to }: Range): Range => ({ from, to: to + changes.length - changes.newLength })
  const isShown = lines.from > context.from && lines.to <= context.to
  if (!isShown || !standAlone(state, context, lines) || !standAlone(startState, asItWas(context), asItWas(lines)))
    return drawChips(shown, justMarked)
  return redrawn(before.map(changes), lines, decorate(shown, lines, justMarked))
}

export function cooklangChips(): Extension {
  return ViewPlugin.define(
    (view) => ({
      /** Words that were just marked show as a chip, though the caret is at their end. */
      justMarked: false,
      decorations: drawChips(view, false),
      update(update: ViewUpdate): void {
        const { docChanged, viewportMoved, selectionSet, focusChanged } = update
        const event = update.transactions.map((one) => one.annotation(Transaction.userEvent)).findLast(Boolean)
        if (event) this.justMarked = event === MARKING
        if (viewportMoved || focusChanged || hasReading(update)) this.decorations = drawChips(view, this.justMarked)
        else if (docChanged || selectionSet)
          this.decorations = redrawChips(this.decorations, update, view, this.justMarked)
      },
    }),
    // Outside the other decorations, so that a link's underline or a thread does not cut a chip in three.
    {
      provide: (plugin) =>
        Prec.lowest(EditorView.decorations.of((view) => view.plugin(plugin)?.decorations ?? Decoration.none)),
    },
  )
}
