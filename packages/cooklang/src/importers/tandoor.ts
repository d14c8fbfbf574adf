import { printNumber } from '../print-number.ts'
import { type DraftIngredient, type DraftStep, scalingMark, stepsIn } from './draft.ts'
import { type Fields, fieldsOf, listOf, nutritionNote, positive, textOf, textsOf, withTime } from './fields.ts'
import type { FoundDraft } from './found.ts'
import { ingredientIn } from './ingredient-lines.ts'

export function isTandoor(fields: Fields): boolean {
  if (!Array.isArray(fields.steps)) return false
  const step = fieldsOf(fields.steps[0])
  return 'working_time' in fields || ('instruction' in step && 'ingredients' in step)
}

export function fromTandoor(fields: Fields): FoundDraft {
  const steps: DraftStep[] = []
  const ingredients: DraftIngredient[][] = []
  for (const step of listOf(fields.steps).map(fieldsOf)) {
    const rows = listOf(step.ingredients).map(fieldsOf)
    ingredients.push(ingredientsOf(rows, steps.length))
    const text = withTime(fillTemplates(textOf(step.instruction), rows), 60 * (positive(step.time) ?? 0))
    for (const each of stepsIn(text, textOf(step.name))) steps.push(each)
  }
  return {
    title: textOf(fields.name),
    metadata: {
      description: textOf(fields.description),
      servings: [positive(fields.servings), textOf(fields.servings_text)].filter(Boolean).join(' '),
      'prep time': minutes(fields.working_time),
      'waiting time': minutes(fields.waiting_time),
      source: textOf(fields.source_url),
    },
    tags: textsOf(fields.keywords),
    ingredients: ingredients.flat(),
    steps,
    notes: [nutritionNote(fields.nutrition)],
    doubts: steps
      .flatMap(({ text }) => text.match(/\{[{%][^{}]*[}%]\}/g) ?? [])
      .map((template) => `The template ${template} could not be filled in, and stands as it was written.`),
  }
}

function minutes(value: unknown): string {
  const count = positive(value)
  return count ? `${count} minutes` : ''
}

function ingredientsOf(rows: Fields[], step: number): DraftIngredient[] {
  let group: string | undefined
  return rows.flatMap((row) => {
    const [name, note] = [textOf(row.food), textOf(row.note)]
    if (row.is_header) group = note || name
    if (row.is_header || (name === '' && note === '')) return []
    const amount = row.no_amount ? undefined : positive(row.amount)
    const measured = amount ? { quantity: { low: amount, high: amount }, unit: textOf(row.unit) } : {}
    return [{ ...(name ? { name, note } : ingredientIn(note)), ...measured, group, step }]
  })
}

/** Tandoor's steps are Jinja templates: `{{ ingredients[0] }}`, `{{ ingredients[0].amount }}`, `{{ scale(1/2) }}`. */
function fillTemplates(text: string, rows: Fields[]): string {
  return text.replace(/\{#[^{}]*#\}/g, '').replace(/\{\{-?([^{}]{1,200}?)-?\}\}/g, (whole, written: string) => {
    const expression = written.replace(/\s/g, '')
    const [, index, field = 'food'] = /^ingredients\[(\d+)\](?:\.(food|unit|note))?$/.exec(expression) ?? []
    const row = rows[Number(index)]
    const filled = row ? textOf(row[field]) : numberIn(expression, rows)
    return filled !== undefined && filled.length <= 200 ? filled : whole
  })
}

/** Sums and products of numbers and amounts. Nothing else of Jinja is evaluated. Amounts and `scale()` scale. */
function numberIn(expression: string, rows: Fields[]): string | undefined {
  const plain = expression
    .replace(/^scale\((.*)\)$/, '$1')
    .replace(/ingredients\[(\d+)\]\.(?:numeric_)?amount/g, (_, index) => `${positive(rows[index]?.amount)}`)
  if (!/^[\d.]+(?:[-+*/][\d.]+)*$/.test(plain)) return undefined
  const productOf = (term: string): number =>
    term
      .split(/(?=[*/])/)
      .reduce(
        (product, factor) =>
          factor[0] === '/' ? product / Number(factor.slice(1)) : product * Number(factor.replace('*', '')),
        1,
      )
  const value = plain.split(/(?=[-+])/).reduce((sum, term) => sum + productOf(term), 0)
  if (!(value > 0 && value < 1e15)) return undefined
  const mark = plain === expression ? '' : scalingMark
  return mark + (/^[\d.]+$/.test(plain) ? String(value) : printNumber(value, false))
}
