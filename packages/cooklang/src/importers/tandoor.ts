import { type Draft, type DraftIngredient, type DraftStep, stepsIn } from './draft.ts'
import { type Fields, fieldsOf, listOf, nutritionNote, positive, textOf, textsOf } from './fields.ts'
import { ingredientIn } from './ingredient-lines.ts'

export function isTandoor(fields: Fields): boolean {
  if (!Array.isArray(fields.steps)) return false
  const step = fieldsOf(fields.steps[0])
  return 'working_time' in fields || ('instruction' in step && 'ingredients' in step)
}

export function fromTandoor(fields: Fields): Draft {
  const steps: DraftStep[] = []
  const ingredients: DraftIngredient[][] = []
  for (const step of listOf(fields.steps).map(fieldsOf)) {
    const rows = listOf(step.ingredients).map(fieldsOf)
    ingredients.push(ingredientsOf(rows, steps.length))
    const time = minutes(step.time)
    const text = `${fillTemplates(textOf(step.instruction), rows)}${time && ` (${time})`}`
    for (const each of stepsIn(text, textOf(step.name))) steps.push(each)
  }
  return {
    title: textOf(fields.name),
    metadata: {
      description: textOf(fields.description),
      servings: [positive(fields.servings), textOf(fields.servings_text)].filter(Boolean).join(' '),
      'prep time': minutes(fields.working_time),
      'cook time': minutes(fields.waiting_time),
      source: textOf(fields.source_url),
    },
    tags: textsOf(fields.keywords),
    ingredients: ingredients.flat(),
    steps,
    notes: [nutritionNote(fields.nutrition)],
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

/** Tandoor's steps may say `{{ ingredients[0] }}`, `{{ ingredients[0].amount }}` or `{{ scale(200) }}`. */
function fillTemplates(text: string, rows: Fields[]): string {
  const template = /\{\{ ?(?:ingredients\[(\d{1,4})\](?:\.(food|amount|unit|note))?|scale\(([\d.]{1,12})\)) ?\}\}/g
  return text.replace(template, (whole, index?: string, field?: string, number?: string) => {
    const value = rows[Number(index)]?.[field ?? 'food']
    const filled = number ?? textOf(field === 'amount' ? positive(value) : value)
    return filled !== '' && filled.length <= 200 ? filled : whole
  })
}
