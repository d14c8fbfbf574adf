import { groupsOf } from '../amounts.ts'
import { type Draft, type DraftIngredient, labelled, stepsIn } from './draft.ts'
import {
  durationOf,
  type Fields,
  fieldsOf,
  listOf,
  nutritionNote,
  positive,
  spelledTime,
  textOf,
  textsOf,
  withTime,
} from './fields.ts'
import { ingredientIn } from './ingredient-lines.ts'

export function isMealie(fields: Fields): boolean {
  return 'recipe_ingredient' in fields || ('recipeIngredient' in fields && 'slug' in fields)
}

/** Mealie's exports spell their keys in snake case, and its API in camel case. */
function inSnakeCase(value: unknown): Fields {
  const entries = Object.entries(fieldsOf(value))
  return Object.fromEntries(entries.map(([key, each]) => [key.replace(/[A-Z]+/g, '_$&').toLowerCase(), each]))
}

export function fromMealie(given: Fields): Draft {
  const fields = inSnakeCase(given)
  const made = [positive(fields.recipe_yield_quantity), textOf(fields.recipe_yield)].filter(Boolean).join(' ')
  const servings = textOf(positive(fields.recipe_servings))
  // Newer versions keep seconds, and leave the text empty.
  const time = (key: string): string =>
    spelledTime(positive(fields[`${key}_seconds`])) || durationOf(textOf(fields[key]))
  return {
    title: textOf(fields.name),
    metadata: {
      description: textOf(fields.description),
      servings: servings || made,
      yield: servings && made,
      'prep time': time('prep_time'),
      'cook time': time('perform_time') || time('cook_time'),
      time: time('total_time'),
      rating: textOf(positive(fields.rating)),
      source: textOf(fields.org_url),
    },
    tags: [...textsOf(fields.recipe_category), ...textsOf(fields.tags)],
    ingredients: ingredientsOf(listOf(fields.recipe_ingredient)),
    steps: listOf(fields.recipe_instructions).flatMap((step) => {
      const { title, summary, text = step, duration_seconds } = inSnakeCase(step)
      return stepsIn(withTime(labelled(textOf(summary), textOf(text)), positive(duration_seconds)), textOf(title))
    }),
    notes: [
      ...listOf(fields.notes).map((note) => labelled(textOf(fieldsOf(note).title), textOf(note))),
      ...textsOf(fields.comments).map((comment) => labelled('Comment', comment)),
      ...Object.entries(fieldsOf(fields.extras)).map(([key, value]) => labelled(key, textOf(value))),
      labelled('Equipment', textsOf(fields.tools).join(', ')),
      nutritionNote(fields.nutrition),
    ],
  }
}

function ingredientsOf(rows: unknown[]): DraftIngredient[] {
  let group: string | undefined
  return rows.flatMap((row) => {
    const fields = typeof row === 'string' ? { note: row } : inSnakeCase(row)
    group = textOf(fields.title) || group
    const name = textOf(fields.food) || textOf(fields.referenced_recipe)
    const [amount, unit, note] = [positive(fields.quantity), textOf(fields.unit), textOf(fields.note)]
    const quantity = amount === undefined ? undefined : { low: amount, high: amount }
    if (name) return [{ name, quantity, unit, note, group }]
    const line = note || textOf(fields.original_text) || textOf(fields.display)
    if (line === '') return []
    // A line that Mealie never took apart is all in the note, beside a quantity of 1 that means nothing.
    const read = ingredientIn(line)
    return [!read.quantity && (unit || (amount ?? 1) !== 1) ? { ...read, quantity, unit, group } : { ...read, group }]
  })
}

export function isMealieBackup(fields: Fields): boolean {
  return Array.isArray(fields.recipes) && Array.isArray(fields.recipes_ingredients)
}

/** A backup holds the database's tables. This joins them into recipes as an export has them, and reads no others. */
export function recipesInBackup(database: Fields): Fields[] {
  const index = (table: string, column: string): ((key: unknown) => Fields[]) => {
    const rows = listOf(database[table]).map(fieldsOf)
    rows.sort((a, b) => (positive(a.position) ?? 0) - (positive(b.position) ?? 0))
    const groups = new Map(
      groupsOf(rows, (row) => textOf(row[column])).map((group) => [textOf(group[0][column]), group]),
    )
    return (key) => groups.get(textOf(key)) ?? []
  }
  const linked = (links: string, table: string, column: string): ((id: unknown) => unknown[]) => {
    const [linksOf, rowsOf] = [index(links, 'recipe_id'), index(table, 'id')]
    return (id) => linksOf(id).map((link) => rowsOf(link[column])[0])
  }
  const [foods, units, recipes] = [
    index('ingredient_foods', 'id'),
    index('ingredient_units', 'id'),
    index('recipes', 'id'),
  ]
  const ingredients = index('recipes_ingredients', 'recipe_id')
  const groups = index('groups', 'id')
  const nutrition = index('recipe_nutrition', 'recipe_id')
  const lists = Object.entries({
    recipe_instructions: index('recipe_instructions', 'recipe_id'),
    notes: index('notes', 'recipe_id'),
    comments: index('recipe_comments', 'recipe_id'),
    tags: linked('recipes_to_tags', 'tags', 'tag_id'),
    recipe_category: linked('recipes_to_categories', 'categories', 'category_id'),
    tools: linked('recipes_to_tools', 'tools', 'tool_id'),
  })
  // Once for each id: rows that share one would each copy all of its steps.
  return groupsOf(listOf(database.recipes).map(fieldsOf), ({ id }) => textOf(id)).map(([recipe]) => ({
    ...recipe,
    ...Object.fromEntries(lists.map(([key, rowsOf]) => [key, rowsOf(recipe.id)])),
    group: textOf(groups(recipe.group_id)[0]),
    nutrition: nutrition(recipe.id)[0],
    recipe_ingredient: ingredients(recipe.id).map((row) => ({
      ...row,
      food: foods(row.food_id)[0],
      unit: units(row.unit_id)[0],
      referenced_recipe: row.referenced_recipe_id && recipes(row.referenced_recipe_id)[0],
    })),
  }))
}
