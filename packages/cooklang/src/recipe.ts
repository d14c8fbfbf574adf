import { quote, StockpotError } from '@stockpot/core'
import {
  type Amount,
  groupsOf,
  isUnscalable,
  multiplyAmount,
  printAmount,
  type ShownAmount,
  showAmount,
  sumAmounts,
} from './amounts.ts'
import { gramsInCup } from './densities.ts'
import { secondsOfTimer } from './durations.ts'
import { printNumber, tidyNumber } from './print-number.ts'
import { scaleNote } from './read-amount.ts'
import { withTemperaturesIn } from './temperatures.ts'
import { inSystem, type UnitSystem } from './unit-systems.ts'
import { sizesIn, unitKey } from './units.ts'

export interface Problem {
  severity: 'error' | 'warning'
  message: string
  /** What it is about, such as `@salt`. With the message, this identifies a problem wherever it moves. */
  subject: string
  /** Both count from 1. */
  line: number
  column: number
  /** Offsets into the parsed text, in UTF-16 units. */
  from: number
  to: number
}

/** One mention of an ingredient. */
export interface Ingredient {
  name: string
  /** What the step calls it, from `@white wine|wine{}`. */
  alias: string | null
  amount: Amount | null
  note: string | null
  /** Another recipe, as written: `./sauces/Pesto`. */
  reference: string | null
  optional: boolean
}

export type Mention =
  | { type: 'text'; text: string }
  | ({ type: 'ingredient' } & Ingredient)
  | { type: 'cookware'; name: string; alias: string | null; amount: Amount | null; note: string | null }
  | { type: 'timer'; name: string | null; amount: Amount | null }

export interface RecipeNote {
  text: string
  section: string | null
  /** How many steps come before it. */
  after_step: number
}

export interface RecipeMetadata {
  title: string | null
  description: string | null
  tags: string[]
  /** The 4 of `4 people`, the 2 of `2-3`, and the 8 of `one tart, serves 8`. */
  servings: number | null
  servingsText: string | null
  /** What one batch makes, such as 500 ml. */
  yields: Amount | null
  /** A path or a URL, as written. */
  image: string | null
  /** Every other entry, as text, by its key in lower case. */
  metadata: Record<string, string>
}

/** A recipe as written. After a syntax error it has its metadata and problems, and no steps or ingredients. */
export interface ParsedRecipe extends RecipeMetadata {
  /** Every mention that belongs on a list: not the hidden ones, nor what an earlier step made. */
  ingredients: Ingredient[]
  /** The recipes that it uses, as written, each once. */
  references: string[]
  steps: { section: string | null; mentions: Mention[] }[]
  notes: RecipeNote[]
  problems: Problem[]
  /** Null if the steps were read. Otherwise the subjects, such as `@&dough`, that the parser never got to check. */
  unchecked: string[] | null
}

export interface RecipeIngredient extends ShownAmount {
  name: string
  note: string | null
  reference: string | null
  optional: boolean
  /** The amount holds a number that could not be scaled, so it is still that for the recipe's own servings. */
  unscaled?: true
}

/** A piece of a step. The pieces' `text`, joined, is the step's. */
export type StepPart =
  | { type: 'text'; text: string }
  | ({ type: 'ingredient'; text: string } & RecipeIngredient)
  | { type: 'cookware'; text: string; name: string }
  | { type: 'timer'; text: string; name: string | null; seconds: number | null }

export interface RecipeStep {
  text: string
  section: string | null
  /** Those whose length is known. A range counts to its lower end, when the cook should first look. */
  timers: { name: string | null; seconds: number }[]
  parts: StepPart[]
}

/** A recipe ready to show, scaled. Field names are the public ones. */
export interface RecipeContent {
  /** What the amounts are for: the servings asked for, else the recipe's own. */
  servings: number | null
  /** The recipe's own servings, as a number and as written (`2-3 people`). */
  base_servings: number | null
  servings_text: string | null
  /** What the amounts were multiplied by. */
  scale: number
  tags: string[]
  description: string | null
  metadata: Record<string, string>
  ingredients: RecipeIngredient[]
  cookware: string[]
  steps: RecipeStep[]
  notes: RecipeNote[]
  /** All that a reader should be told, in sentences, errors included. */
  warnings: string[]
  /** With any of these, show the recipe as text. */
  errors: Problem[]
}

export function errorsOf(recipe: ParsedRecipe): Problem[] {
  return recipe.problems.filter((problem) => problem.severity === 'error')
}

export function describeProblem({ line, column, message }: Problem): string {
  return `Line ${line}, column ${column}: ${message}`
}

/** Cooklang takes a recipe that names no servings as one serving, so `servings` then counts batches. */
export function scaleFor(recipe: ParsedRecipe, servings: number | undefined): number {
  if (servings === undefined) return 1
  if (!(servings > 0 && servings <= 1e6)) {
    throw new StockpotError('invalid', `Cannot scale to ${servings} servings. Give a number above 0, up to a million.`)
  }
  return servings / (recipe.servings ?? 1)
}

export function scalingWarnings(recipe: ParsedRecipe, servings: number | undefined): string[] {
  if (servings === undefined || servings === 1 || recipe.servings !== null) return []
  return [
    `The recipe does not say how many it serves, so its amounts were multiplied by ${printNumber(servings, false)}.`,
  ]
}

function unscaledWarnings(ingredients: RecipeIngredient[], scale: number): string[] {
  return ingredients.flatMap(({ unscaled, amount, name }) =>
    unscaled
      ? `${quote(amount)} of ${name} could not be scaled. Multiply it by ${printNumber(scale, false)} yourself.`
      : [],
  )
}

/** How a recipe is asked to be shown. */
interface View {
  scale: number
  units: UnitSystem | undefined
}

export function presentRecipe(recipe: ParsedRecipe, servings?: number, units?: UnitSystem): RecipeContent {
  const scale = scaleFor(recipe, servings)
  const view = { scale, units }
  const rows = listIngredients(recipe.ingredients.map((ingredient) => scaled(ingredient, scale)))
  const ingredients = rows.map((row) => showIngredient(converted(row, view), view))
  const cookware = recipe.steps.flatMap((step) => step.mentions).filter((mention) => mention.type === 'cookware')
  return {
    servings: servings ?? recipe.servings,
    base_servings: recipe.servings,
    servings_text: recipe.servingsText,
    scale: tidyNumber(scale),
    tags: recipe.tags,
    description: recipe.description,
    metadata: recipe.metadata,
    ingredients,
    cookware: groupsOf(cookware, ({ name }) => name.toLowerCase()).map(([first]) => first.name),
    steps: recipe.steps.map(({ section, mentions }) => {
      const parts = mentions.map((mention) => partOf(mention, view))
      const timers = parts.flatMap((part) =>
        part.type === 'timer' && part.seconds !== null ? [{ name: part.name, seconds: part.seconds }] : [],
      )
      return { text: parts.map((part) => part.text).join(''), section, timers, parts }
    }),
    notes: recipe.notes.map((note) => ({ ...note, text: proseInView(note.text, view) })),
    warnings: [
      ...recipe.problems.map(describeProblem),
      ...scalingWarnings(recipe, servings),
      ...unscaledWarnings(ingredients, scale),
    ],
    errors: errorsOf(recipe),
  }
}

function proseInView(text: string, { units }: View): string {
  return units ? withTemperaturesIn(text, units) : text
}

function scaled(ingredient: Ingredient, scale: number): Ingredient {
  const { amount, note } = ingredient
  if (!amount || amount.fixed) return ingredient
  return { ...ingredient, amount: multiplyAmount(amount, scale), note: note && scaleNote(note, amount, scale) }
}

function converted(ingredient: Ingredient, view: View): Ingredient {
  const { name, amount, note, reference } = ingredient
  // The amount of another recipe stays in the unit of its yield.
  if (!view.units || reference) return ingredient
  const inUnits = amount && inSystem(amount, view.units, gramsInCup(name, note))
  return { ...ingredient, amount: inUnits, note: note && proseInView(note, view) }
}

function showIngredient({ name, amount, note, reference, optional }: Ingredient, { scale }: View): RecipeIngredient {
  const unscaled = tidyNumber(scale) !== 1 && isUnscalable(amount)
  return { name, ...showAmount(amount), note, reference, optional, ...(unscaled && { unscaled }) }
}

/** One row for each ingredient and unit. Unlike units are not added up: the cook measures what the recipe says. */
function listIngredients(ingredients: Ingredient[]): Ingredient[] {
  return groupsOf(ingredients, ({ name, reference }) => (reference ?? name).toLowerCase()).flatMap((mentions) => {
    const telling = mentions.filter(({ amount, note }) => amount || note)
    const rows = groupsOf(telling.length > 0 ? telling : mentions, ({ amount, note, optional }) =>
      JSON.stringify([amount && [unitKey(amount.unit ?? ''), sizesIn(amount.unit)], note, optional]),
    )
    return rows.flatMap((row) => {
      // A note such as `240 ml` is true of one mention, and not of their sum.
      if (/\p{N}/u.test(row[0].note ?? '')) return row
      const sums = sumAmounts(row.flatMap(({ amount }) => amount ?? []))
      return (sums.length > 0 ? sums : [null]).map((amount) => ({ ...row[0], amount }))
    })
  })
}

function partOf(mention: Mention, view: View): StepPart {
  switch (mention.type) {
    case 'text':
      return { type: 'text', text: proseInView(mention.text, view) }
    case 'ingredient': {
      const ingredient = converted(scaled(mention, view.scale), view)
      return { type: 'ingredient', text: phrase(ingredient), ...showIngredient(ingredient, view) }
    }
    case 'cookware':
      return { type: 'cookware', text: phrase(mention), name: mention.name }
    case 'timer': {
      const { name, amount } = mention
      return {
        type: 'timer',
        text: amount ? printAmount(amount) : (name ?? ''),
        name,
        seconds: secondsOfTimer(amount) ?? null,
      }
    }
  }
}

/** `200 g flour (sifted)`, but `salt (to taste)`. */
function phrase({ name, alias, amount, note }: Pick<Ingredient, 'name' | 'alias' | 'amount' | 'note'>): string {
  const printed = amount && printAmount(amount)
  const inWords = typeof amount?.value === 'string'
  const aside = [inWords && printed, note].filter(Boolean).join(', ')
  return [!inWords && printed, alias ?? name, aside && `(${aside})`].filter(Boolean).join(' ')
}
