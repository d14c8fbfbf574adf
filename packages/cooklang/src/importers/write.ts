import { normalize } from '@stockpot/core'
import { stringify } from 'yaml'
import { groupsOf } from '../amounts.ts'
import { likelyLanguages } from '../languages/detect.ts'
import type { Vocabulary } from '../languages/vocabulary.ts'
import { readSpan, type Span } from '../numbers.ts'
import { printNumber } from '../print-number.ts'
import { measureOf } from '../units.ts'
import { type Draft, type DraftIngredient, labelled, scalingMark } from './draft.ts'
import { type Placement, placeIngredients } from './placement.ts'
import { scalingAmountAt } from './scaling-amounts.ts'
import { type TimerInText, timersIn } from './timers.ts'

// Longer values go into notes, so that the front matter stays readable, and within what the parser takes.
const mostValueChars = 600
const mostTags = 40
const mostTagChars = 60
const mostTitleChars = 200
const mostNameChars = 200

export function titleOf(draft: Draft): string {
  return oneLine(oneLine(draft.title).slice(0, mostTitleChars)) || 'Untitled recipe'
}

/** The draft as Cooklang, with each ingredient in the step that names it. */
export function writeCooklang(draft: Draft): string {
  const { frontMatter, overflow } = frontMatterOf(draft)
  const ingredients = draft.ingredients.map(withWritableName)
  const texts = draft.steps.map(({ text }) => oneLine(text))
  const lines = ingredients.map(({ line, name }) => line ?? name)
  const languages = likelyLanguages([...lines, ...texts].join('\n'), draft.language)
  const { placements, unplaced } = placeIngredients(ingredients, texts, languages[0])
  const byStep = new Map(groupsOf(placements, ({ step }) => step).map((group) => [group[0].step, group]))
  const steps = texts.flatMap((text, index) => {
    const section = oneLine(draft.steps[index]?.section ?? '')
    return [section && `= ${escapeText(section, /=/g)}`, stepOf(text, byStep.get(index) ?? [], languages)]
  })
  const notes = [
    ...groupsOf(ingredients, ({ group }) => group ?? '').map((members) =>
      members[0].group ? labelled(members[0].group, members.map(({ name }) => name).join(', ')) : '',
    ),
    ...overflow,
    ...draft.notes,
  ]
  const noteLines = notes.flatMap((note) => note.split(/[\r\n]/)).flatMap((line) => oneLine(line) || [])
  const blocks = [frontMatter, gathering(unplaced), ...steps, ...noteLines.map((line) => `> ${escapeText(line)}`)]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}

/** A name that starts with a sign would be read as a modifier or as a path, so the sign goes into the note. */
function withWritableName(ingredient: DraftIngredient): DraftIngredient {
  const [, signs = '', text = ''] = /^([^\p{L}\p{N}]*)(.*)$/u.exec(oneLine(ingredient.name)) ?? []
  const cut = text.length > mostNameChars ? text.lastIndexOf(' ', mostNameChars) : text.length
  const name = oneLine(text.slice(0, cut > 0 ? cut : mostNameChars))
  const moved = [signs.replace(/[()[\]]/g, '').trim(), text.slice(name.length).trim()].filter(Boolean)
  return { ...ingredient, name: name || 'ingredient', note: [...moved, ingredient.note].filter(Boolean).join(', ') }
}

function oneLine(text: string): string {
  return normalize(text)
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
}

/** Escapes `signs`, and what means something anywhere: a backslash, a comment, or the start of a suggestion's mark. */
function escapeText(text: string, signs?: RegExp): string {
  const always = /\\|(?<=[-[{])-|(?<=\{)[+~=>]/g
  return text.replace(signs ? new RegExp(`${always.source}|${signs.source}`, 'g') : always, '\\$&')
}

function frontMatterOf(draft: Draft): { frontMatter: string; overflow: string[] } {
  const title = titleOf(draft)
  const entries = Object.entries(draft.metadata).flatMap(([key, value]) => {
    const text = oneLine(value)
    return text ? [{ key, text }] : []
  })
  const fits = ({ text }: { text: string }): boolean => text.length <= mostValueChars
  const given = groupsOf(
    draft.tags.flatMap((tag) => tag.split(',').flatMap((each) => oneLine(each) || [])),
    (tag) => tag.toLowerCase(),
  )
  const allTags = given.map(([first]) => first)
  const tags = allTags.filter((tag) => tag.length <= mostTagChars).slice(0, mostTags)
  const values = entries.filter(fits).map(({ key, text }) => [key, /^[1-9]\d{0,5}$/.test(text) ? Number(text) : text])
  const yaml = yamlOf({ title, ...Object.fromEntries(values), ...(tags.length > 0 && { tags }) })
  return {
    frontMatter: `---\n${yaml}---`,
    overflow: [
      oneLine(draft.title).length > mostTitleChars ? draft.title : '',
      ...entries.filter((entry) => !fits(entry)).map(({ key, text }) => labelled(key, text)),
      labelled('More tags', allTags.filter((tag) => !tags.includes(tag)).join(', ')),
    ],
  }
}

/** Text that looks like a suggestion's mark is spelt with an escape, which YAML has only inside double quotes. */
function yamlOf(values: object): string {
  const marks = /\{(?=--|\+\+|~~|==|>>)/g
  const plain = stringify(values, { lineWidth: 0 })
  if (plain.search(marks) < 0) return plain
  const quoted = stringify(values, { lineWidth: 0, defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' })
  return quoted.replace(marks, '\\x7B')
}

/** A first step for what no step names, so that it still scales and reaches the shopping list. */
function gathering(ingredients: DraftIngredient[]): string {
  return ingredients.length > 0 ? `Have ready:\n${ingredients.map(mentionOf).join(',\n')}.` : ''
}

function stepOf(text: string, placements: Placement[], languages: Vocabulary[]): string {
  let at = 0
  let step = ''
  for (const { ingredient, from, to, lead = '', trail = '' } of placements) {
    step += proseOf(text.slice(at, from), languages) + lead + mentionOf(ingredient) + trail
    at = to
  }
  return (step + proseOf(text.slice(at), languages)).replace(/^[>=]/, '\\$&')
}

/** A number that scales becomes a hidden ingredient, which no list shows. */
function proseOf(text: string, languages: Vocabulary[]): string {
  const [first = '', ...marked] = text.split(scalingMark)
  const parts = marked.map((part) => {
    const found = scalingAmountAt(part, languages)
    return found
      ? `@-${mentionOf(found.ingredient).slice(1)}${withTimers(found.rest, languages)}`
      : withTimers(part, languages)
  })
  return withTimers(first, languages) + parts.join('')
}

function withTimers(text: string, languages: Vocabulary[]): string {
  // A bracket straight after an ingredient or a timer would be read as its note.
  const prose = (part: string): string => escapeText(part, /[@#~]|^\(/g)
  let at = 0
  let written = ''
  for (const { from, to, ...timer } of timersIn(text, languages)) {
    written += prose(text.slice(at, from)) + timerOf(timer, text.slice(from, to))
    at = to
  }
  return written + prose(text.slice(at))
}

export function timerOf({ quantity, unit }: Pick<TimerInText, 'quantity' | 'unit'>, source: string): string {
  // `un quart d'heure` and `Viertelstunde` cannot be parted without a space showing.
  if (typeof quantity === 'string' && source === quantity + unit) return `~{${source}}`
  return `~{${typeof quantity === 'string' ? quantity : quantityOf(quantity, /\d[.,]\d/.test(source))}%${unit}}`
}

export function mentionOf({ name, quantity, unit = '', note = '', line = '' }: DraftIngredient): string {
  const inside = (text: string): string => escapeText(oneLine(text), /[@#~{}()|%]/g)
  const inDecimals = line ? /^\D*\d*[.,]\d/.test(line) : (measureOf(unit)?.metric ?? false)
  const number = quantity && quantityOf(quantity, inDecimals)
  const amount = number ? [number, inside(unit)].filter(Boolean).join('%') : ''
  const aside = inside(number ? note : [unit, note].filter(Boolean).join(', '))
  const mention = `@${inside(name)}{${amount}}${aside && `(${aside})`}`
  // Where an amount was worked out, as from `1 lb 9 oz`, a comment keeps what the source said.
  const source = oneLine(line).replace(/[\\[\]{}]|-(?=-)/g, ' ')
  return hasDigitsOf(mention, line) ? mention : `${mention}[- ${oneLine(source)} -]`
}

function hasDigitsOf(text: string, source: string): boolean {
  const digitsIn = (each: string): string[] => each.normalize('NFKD').match(/\p{Nd}/gu) ?? []
  const left = groupsOf(digitsIn(text), (digit) => digit)
  return digitsIn(source).every((digit) => left.find((same) => same[0] === digit)?.pop())
}

/** In the spellings that every Cooklang tool reads, `1 1/2` and `1.5`, and never rounded to suit them. */
function quantityOf({ low, high }: Span, inDecimals: boolean): string {
  const spell = (value: number): string => {
    const decimal = String(Number(value.toPrecision(9)))
    const printed = printNumber(value, false)
    const isExact = Math.abs((readSpan(printed)?.low ?? 0) - value) <= value / 500
    if (!isExact || (inDecimals && decimal.length < 8)) return decimal
    return printed.replace(/\p{No}/u, (glyph) => ` ${glyph.normalize('NFKD').replace('⁄', '/')}`).trim()
  }
  return low === high ? spell(low) : `${spell(low)}-${spell(high)}`
}
