// A recipe as people paste it, from a message or a book.
import { StockpotError } from '@stockpot/core'
import { withAmountsJoined } from './amount-rows.ts'
import type { DraftIngredient, DraftStep } from './draft.ts'
import { doubtsAbout, type FoundDraft, hasSteps } from './found.ts'
import { ingredientsIn, itemsIn } from './ingredient-lines.ts'
import { bullet, stepNumber } from './line-shapes.ts'
import { type LineRole, readLines, type TextLine } from './text-lines.ts'
import { titleOf, writeCooklang } from './write.ts'

export interface TextConversion {
  title: string
  /** The Cooklang. */
  text: string
  /** What each line of the source was taken for. */
  lines: TextLine[]
  /** What to check: doubtful lines, and parts that are missing. */
  doubts: string[]
  /** The doubts that belong to no line. */
  missing: string[]
}

const mostChars = 50_000

/** Throws `invalid` for a text that is no recipe, and `too_large` for one that is too long to be one. */
export function convertText(source: string, chosen: Record<number, LineRole> = {}): TextConversion {
  if (source.length > mostChars) {
    const message = `This text has ${source.length} characters, and the most is ${mostChars}. Give one recipe at a time.`
    throw new StockpotError('too_large', message)
  }
  const lines = readLines(source, chosen)
  const joined = withAmountsJoined(joinedLines(lines, source))
  const textsOf = (role: LineRole): string[] => joined.filter((line) => line.role === role).map(({ text }) => text)
  const { metadata, repeated } = factsOf(lines)
  const draft: FoundDraft = {
    title: textsOf('title').join(' '),
    metadata: { description: textsOf('description').join(' '), ...metadata },
    tags: [],
    ingredients: ingredientsOf(joined, lines, chosen),
    steps: joined.flatMap(stepOf),
    notes: [...textsOf('note').map((note) => note.replace(bullet, '')), ...repeated],
  }
  if (draft.ingredients.length === 0 && !hasSteps(draft)) {
    const advice = 'Give a title, then each ingredient on a line of its own, then the steps.'
    throw new StockpotError('invalid', `No ingredients or steps were found in this text. ${advice}`)
  }
  const missing = doubtsAbout({
    ...draft,
    doubts: draft.title ? [] : ['No title was found. Put one on the first line.'],
    ingredients: draft.ingredients.map(({ name }) => ({ name })),
  })
  const marked = lines.flatMap(({ text, doubt }) => (doubt ? `Check “${text}”. ${doubt}` : []))
  return { title: titleOf(draft), text: writeCooklang(draft), lines, doubts: [...missing, ...marked], missing }
}

function joinedLines(lines: TextLine[], source: string): TextLine[] {
  const lower = source.toLowerCase()
  const joined: TextLine[] = []
  for (const line of lines) {
    const last = joined.at(-1)
    if (!line.continues || last?.role !== line.role) joined.push({ ...line })
    else last.text = joinedText(last.text, line.text, lower)
  }
  return joined
}

/** A book breaks a word at its margin. The hyphen may be the word's own, so it stays unless the source has the word whole. */
function joinedText(first: string, second: string, source: string): string {
  const start = /(\p{L}+)-$/u.exec(first.slice(-40))?.[1]
  if (!start) return `${first} ${second}`
  // Its last letter may be a plural's.
  const end = /^\p{L}+/u.exec(second)?.[0].replace(/(?<=..).$/, '')
  return (end && source.includes((start + end).toLowerCase()) ? first.slice(0, -1) : first) + second
}

/** Where a text says the same kind of thing twice, the second line is kept as a note. */
function factsOf(lines: TextLine[]): { metadata: Record<string, string>; repeated: string[] } {
  const metadata: Record<string, string> = {}
  const repeated = new Set<string>()
  for (const { facts = [], text } of lines) {
    for (const [key, value] of facts) {
      metadata[key] ??= value
      if (metadata[key] !== value) repeated.add(text)
    }
  }
  return { metadata, repeated: [...repeated] }
}

/** Also passes each doubt of the reader of ingredients on to its line. */
function ingredientsOf(joined: TextLine[], lines: TextLine[], chosen: Record<number, LineRole>): DraftIngredient[] {
  const sources = new Map<string, { number: number; group?: string }[]>()
  const written: string[] = []
  let group: string | undefined
  const byNumber = new Map(lines.map((line) => [line.number, line]))
  for (const { role, text, number, doubt } of joined) {
    if (role === 'group') group = text
    if (role !== 'ingredient') continue
    const line = byNumber.get(number)
    if (line && doubt && !chosen[number]) line.doubt ??= doubt
    for (const item of itemsIn(text.replace(stepNumber, '').replace(bullet, '') || text)) {
      written.push(item)
      sources.set(item, [...(sources.get(item) ?? []), { number, group }])
    }
  }
  // Read together, since the whole list shows the language.
  return ingredientsIn(written).map((ingredient) => {
    const { number = 0, group } = sources.get(ingredient.line ?? '')?.shift() ?? {}
    const line = byNumber.get(number)
    if (line && ingredient.doubt && !chosen[number]) line.doubt ??= ingredient.doubt
    return { ...ingredient, group: ingredient.group ?? group }
  })
}

function stepOf({ role, text }: TextLine): DraftStep[] {
  if (role === 'section') return [{ text: '', section: text }]
  if (role !== 'step') return []
  // A message may have all its steps on one line: "1. Mix. 2. Bake."
  const steps = stepNumber.test(text) ? text.split(/(?<=[.!]) (?=\d{1,2}[.)] \p{L})/u) : [text]
  return steps.map((step) => ({ text: step.replace(bullet, '').replace(stepNumber, '') }))
}
