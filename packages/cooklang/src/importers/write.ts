import { normalize } from '@stockpot/core'
import { stringify } from 'yaml'
import { groupsOf } from '../amounts.ts'
import { printNumber, readSpan, type Span } from '../numbers.ts'
import { measureOf, secondsIn } from '../units.ts'
import { type Draft, type DraftIngredient, labelled } from './draft.ts'
import { type Placement, placeIngredients } from './placement.ts'

// Longer values go into notes, so that the front matter stays readable, and within what the parser takes.
const mostValueChars = 600
const mostTags = 40
const mostTagChars = 60
const mostTitleChars = 200

export function titleOf(draft: Draft): string {
  return oneLine(oneLine(draft.title).slice(0, mostTitleChars)) || 'Untitled recipe'
}

/** The draft as Cooklang, with each ingredient in the step that names it. */
export function writeCooklang(draft: Draft): string {
  const { frontMatter, overflow } = frontMatterOf(draft)
  const all = draft.ingredients.map((each) => ({ ...each, name: oneLine(each.name) }))
  // A name that starts with a sign would be read as a modifier, or as the path of another recipe.
  const isNamed = ({ name }: DraftIngredient): boolean => /^[\p{L}\p{N}]/u.test(name) && name.length <= 200
  const ingredients = all.filter(isNamed)
  const texts = draft.steps.map(({ text }) => oneLine(text))
  const placements = placeIngredients(ingredients, texts)
  const placed = new Set(placements.flat().map(({ ingredient }) => ingredient))
  const steps = texts.flatMap((text, index) => {
    const section = oneLine(draft.steps[index]?.section ?? '')
    return [section && `= ${escapeText(section, /=/g)}`, stepOf(text, placements[index] ?? [])]
  })
  const unplaced = ingredients.filter((each) => !placed.has(each))
  const notes = [
    ...groupsOf(all, ({ group }) => group ?? '').map((members) =>
      members[0].group ? labelled(members[0].group, members.map(({ name }) => name).join(', ')) : '',
    ),
    ...all.filter((each) => !isNamed(each)).map(lineOf),
    ...overflow,
    ...draft.notes,
  ]
  const noteLines = notes.flatMap((note) => note.split(/[\r\n]/)).flatMap((line) => oneLine(line) || [])
  const blocks = [frontMatter, gathering(unplaced), ...steps, ...noteLines.map((line) => `> ${escapeText(line)}`)]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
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

function stepOf(text: string, placements: Placement[]): string {
  let at = 0
  let step = ''
  for (const { ingredient, from, to } of placements) {
    step += proseOf(text.slice(at, from)) + mentionOf(ingredient)
    at = to
  }
  return (step + proseOf(text.slice(at))).replace(/^[>=]/, '\\$&')
}

const timerCandidate =
  /(?<![\p{L}\p{N}.,/⁄])(\p{N}[\p{N}.,/⁄]{0,8}(?:(?: ?[-–] ?| to | )\p{N}[\p{N}.,/⁄]{0,8})?) ?(\p{L}{3,12})(?!\p{L})/gu

function proseOf(text: string): string {
  // A bracket straight after an ingredient or a timer would be read as its note.
  const prose = (part: string): string => escapeText(part, /[@#~]|^\(/g)
  let at = 0
  let written = ''
  for (const { 0: found, 1: number = '', 2: unit = '', index } of text.matchAll(timerCandidate)) {
    const span = readSpan(number)
    // Days are mostly how long something keeps.
    if (span?.rest !== '' || (secondsIn(unit) ?? Infinity) > 3600) continue
    written += `${prose(text.slice(at, index))}~{${quantityOf(span, true)}%${unit}}`
    at = index + found.length
  }
  return written + prose(text.slice(at))
}

function mentionOf({ name, quantity, unit = '', note = '' }: DraftIngredient): string {
  const inside = (text: string): string => escapeText(oneLine(text), /[@#~{}()|%]/g)
  const number = quantity && quantityOf(quantity, measureOf(unit)?.metric ?? false)
  const amount = number ? [number, inside(unit)].filter(Boolean).join('%') : ''
  const aside = inside(number ? note : [unit, note].filter(Boolean).join(', '))
  return `@${inside(name)}{${amount}}${aside && `(${aside})`}`
}

function lineOf({ name, quantity, unit, note }: DraftIngredient): string {
  return [quantity && quantityOf(quantity, true), unit, name, note && `(${note})`].filter(Boolean).join(' ')
}

/** In the spelling that every Cooklang tool reads, `1 1/2`, and never rounded to suit it. */
function quantityOf({ low, high }: Span, metric: boolean): string {
  const spell = (value: number): string => {
    const printed = printNumber(value, metric)
    if (Math.abs((readSpan(printed)?.low ?? 0) - value) > value / 500) return String(Number(value.toPrecision(9)))
    return printed.replace(/\p{No}/u, (glyph) => ` ${glyph.normalize('NFKD').replace('⁄', '/')}`).trim()
  }
  return low === high ? spell(low) : `${spell(low)}-${spell(high)}`
}
