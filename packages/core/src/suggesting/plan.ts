// From typed suggestions to the splices that mark them. The server applies these, and the editor shows them beforehand.
import { StockpotError } from '../errors.ts'
import type { Characters } from '../marks/characters.ts'
import type { Mark, MarkedText } from '../marks/marked-text.ts'
import { Projection } from '../marks/projection.ts'
import { refuseDelimiters } from '../marks/suggest.ts'
import { narrowed, outside, overlaps, type Range, type Splice, textOf } from '../splices.ts'
import { offsetOf, type TypedSuggestion } from './typed.ts'

export interface PlacedSuggestion<Typed extends TypedSuggestion = TypedSuggestion> {
  typed: Typed
  /** Where its mark starts once the splices are applied. If `old` equals its new side, it has no mark. */
  at: number
  old: string
  /** What it strikes in the stored text, with any markup of its own that adjoins it. */
  passage: Range
  /** What else it would strike, but for other marks that lie between. */
  rest: Range[]
}

export interface TypedPlan<Typed extends TypedSuggestion = TypedSuggestion> {
  splices: Splice[]
  /** In the order of the text. */
  placed: PlacedSuggestion<Typed>[]
}

/** `replaced` has the marks that these suggestions take the place of, by id. Only their markup and new sides are removed. */
export function planTyped<Typed extends TypedSuggestion>(
  characters: Characters,
  { text, marks }: MarkedText,
  suggestions: readonly Typed[],
  replaced: ReadonlyMap<string, Mark>,
): TypedPlan<Typed> {
  const hidden = [...replaced.values()].flatMap(({ markup, newSide }) => markup.concat(newSide))
  // Offsets are in the text without those marks, where a suggestion is just a range.
  const bare = new Projection(text, hidden)
  const inBare = ({ from, to }: Range): Range => ({ from: bare.toView(from), to: bare.toView(to) })
  const gapAt = (at: number): Range => ({
    from: bare.after(at),
    to: bare.toStored({ from: at, to: at + 1 })[0]?.from ?? text.length,
  })
  const others = marks.filter(({ id }) => !replaced.has(id)).map(inBare)
  const wanted = suggestions.map((typed) => {
    const from = offsetOf(characters, typed.from) ?? text.length
    const range = inBare({ from, to: Math.max(from, offsetOf(characters, typed.to) ?? from) })
    const mark = replaced.get(typed.id)
    // An addition stays where its mark is, whatever has since been typed beside it.
    const stays = mark?.old === '' && range.from === range.to
    return { typed, order: stays ? mark.from : from, ...(stays ? inBare(mark) : range) }
  })
  wanted.sort((a, b) => a.from - b.from || a.to - b.to || a.order - b.order)

  const markup = new Map(hidden.map(({ from }) => [bare.toView(from), '']))
  let [reached, added] = [0, 0]
  const add = (at: number, piece: string): void => {
    markup.set(at, (markup.get(at) ?? '') + piece)
    added += piece.length
  }
  const placed = wanted.map(({ typed, from, to }) => {
    const range = { from: Math.max(from, reached), to: Math.max(to, reached) }
    const inTheWay = others.filter((other) => overlaps(other, range))
    const free = outside(range, inTheWay)
    const past = inTheWay.reduce((end, other) => Math.max(end, other.to), range.to)
    const struck = free.pop() ?? { from: past, to: past }
    const old = textOf(text, bare.toStored(struck))
    const at = (old === typed.new ? struck.to : struck.from) + added
    if (old !== typed.new) {
      add(struck.from, '{--')
      add(struck.to, `--}{++${typed.new}++}`)
    }
    reached = struck.to
    const passage = { from: gapAt(struck.from).from, to: gapAt(struck.to).to }
    const rest = free.map((piece) => ({ from: gapAt(piece.from).to, to: gapAt(piece.to).from }))
    return { typed, at, old, passage, rest }
  })
  const splices = [...markup]
    .sort(([a], [b]) => a - b)
    .flatMap(([at, insert]) => {
      const gap = gapAt(at)
      return narrowed(gap.from, text.slice(gap.from, gap.to), insert) ?? []
    })
  return { splices, placed }
}

/** Refuses a suggestion that could not be told from its marks. It may leave a recipe or front matter invalid for now. */
export function checkTyped(marked: MarkedText, { typed, passage, old }: PlacedSuggestion): void {
  if (old === typed.new) return
  if ([passage.from, passage.to].some((at) => /^[\udc00-\udfff]/.test(marked.text.charAt(at))))
    throw new StockpotError('invalid', 'The suggestion starts or ends inside a character. Include the whole of it.')
  refuseDelimiters(marked, passage, old, typed.new)
}
