import type { Amount } from './amounts.ts'
import { type Span, spanOf, spanOfFraction } from './numbers.ts'
import { readAmount, type WrittenAmount } from './read-amount.ts'
import type { Ingredient, Mention, ParsedRecipe } from './recipe.ts'
import type { Modifiers, Quantity, Recipe } from './reference-parser.ts'
import { secondsIn } from './units.ts'

export type RecipeSteps = Pick<ParsedRecipe, 'ingredients' | 'references' | 'steps' | 'notes'>

type ParserNumber =
  { type: 'regular'; value: number } | { type: 'fraction'; value: { whole: number; num: number; den: number } }

/** Turns the parser's recipe into ours. */
export function stepsOf(recipe: Recipe, modifiers: Modifiers[]): RecipeSteps {
  const mentioned: Ingredient[] = []
  const ingredients: Ingredient[] = []
  const unlisted = new Set<number>()
  for (const [index, { name, alias, quantity, note, reference, relation }] of recipe.ingredients.entries()) {
    const { hidden = false, optional = false, fixed = false } = modifiers[index] ?? {}
    const target = relation.relation.type === 'reference' ? relation.relation.references_to : -1
    const madeEarlier = relation.reference_target === 'step' || relation.reference_target === 'section'
    const first = madeEarlier ? undefined : mentioned[target]
    const { amount = null, aside } = quantity ? amountOf(quantity, fixed) : {}
    const ingredient = {
      name,
      alias,
      amount,
      note: [aside, note].filter(Boolean).join(', ') || note,
      reference: reference ? [...reference.components, reference.name].join('/') : (first?.reference ?? null),
      optional: optional || (first?.optional ?? false),
    }
    mentioned.push(ingredient)
    if (hidden || madeEarlier || unlisted.has(target)) unlisted.add(index)
    else ingredients.push(ingredient)
  }

  const steps: RecipeSteps['steps'] = []
  const notes: RecipeSteps['notes'] = []
  for (const { name: section, content } of recipe.sections) {
    for (const block of content) {
      if (block.type === 'text') {
        notes.push({ text: oneSpace(block.value).trim(), section, after_step: steps.length })
        continue
      }
      const mentions = block.value.items.flatMap((item): Mention[] => {
        if (item.type === 'text') return [{ type: 'text', text: item.value }]
        const ingredient = item.type === 'ingredient' && mentioned[item.index]
        if (ingredient) return [{ type: 'ingredient', ...ingredient }]
        const cookware = item.type === 'cookware' && recipe.cookware[item.index]
        if (cookware) {
          const { name, alias, quantity, note } = cookware
          return [{ type: 'cookware', name, alias, amount: unscaledAmountOf(quantity), note }]
        }
        const timer = item.type === 'timer' && recipe.timers[item.index]
        return timer ? [{ type: 'timer', name: timer.name, amount: unscaledAmountOf(timer.quantity) }] : []
      })
      const tidied = tidy(mentions)
      if (tidied.length > 0) steps.push({ section, mentions: tidied })
    }
  }
  return {
    ingredients,
    references: [...new Set(ingredients.flatMap(({ reference }) => reference ?? []))],
    steps,
    notes,
  }
}

function numberOf(given: unknown): Span {
  // The package's types call this a Number, which it is not.
  const { type, value } = given as ParserNumber
  if (type === 'regular') return { low: value, high: value }
  const mixed = value.whole + value.num / value.den
  return value.whole === 0 ? spanOfFraction(value.num, value.den) : { low: mixed, high: mixed }
}

function valueIn({ value }: Quantity): Span | string {
  if (value.type === 'text') return value.value
  if (value.type !== 'range') return numberOf(value.value)
  return spanOf(numberOf(value.value.start).low, numberOf(value.value.end).high)
}

function amountOf(quantity: Quantity, fixed: boolean): WrittenAmount {
  return readAmount(valueIn(quantity), quantity.unit, fixed)
}

/** Of a timer or of cookware. These never scale, so what is more than a number and a unit stays as written. */
function unscaledAmountOf(quantity: Quantity | null): Amount | null {
  if (!quantity) return null
  const written = { value: valueIn(quantity), unit: quantity.unit, fixed: true }
  const { amount } = amountOf(quantity, true)
  const text = `${typeof written.value === 'string' ? written.value : 0} ${written.unit ?? ''}`
  const isPlain = !/^\p{L}|\p{L}.*\p{N}/u.test(text) && (amount.unit === null || secondsIn(amount.unit))
  return isPlain ? amount : written
}

function oneSpace(text: string): string {
  return text.replace(/ +/g, ' ')
}

/** Joins neighbouring text, and drops the spaces that comments and line ends leave behind. */
function tidy(mentions: Mention[]): Mention[] {
  const joined: Mention[] = []
  for (const mention of mentions) {
    const last = joined.at(-1)
    if (mention.type === 'text' && last?.type === 'text') last.text += mention.text
    else joined.push(mention)
  }
  return joined.flatMap((mention, index): Mention[] => {
    if (mention.type !== 'text') return [mention]
    let text = oneSpace(mention.text).replace(/ ?\n ?/g, '\n')
    if (index === 0) text = text.trimStart()
    if (index === joined.length - 1) text = text.trimEnd()
    return text === '' ? [] : [{ type: 'text', text }]
  })
}
