import { type RecipeIngredient, secondsOfText } from '@stockpot/cooklang'
import type { SharedRecipe } from '@stockpot/library'

const factKeys = {
  'Prep time': ['prep time', 'prep_time', 'time.prep'],
  'Cook time': ['cook time', 'cook_time', 'time.cook'],
  Time: ['time', 'total time', 'time required', 'duration'],
  Makes: ['yield'],
  Course: ['course', 'category'],
  Cuisine: ['cuisine'],
  Author: ['author', 'source.author'],
  Source: ['source', 'source.url', 'source.name'],
}

export function ingredientLine({ amount, name, note, optional }: RecipeIngredient): string {
  return [`${amount} ${name}`.trim(), note, optional && 'optional'].filter(Boolean).join(', ')
}

/** The metadata that a guest sees, under its usual keys. Any other entry may be the household's own business. */
export function factsOf({ metadata }: SharedRecipe): Partial<Record<keyof typeof factKeys, string>> {
  const found = Object.entries(factKeys).map(([name, keys]) => [name, keys.map((key) => metadata[key]).find(Boolean)])
  return Object.fromEntries(found.filter(([, value]) => value))
}

function isoDuration(text: string | undefined): string | undefined {
  const seconds = text && secondsOfText(text)
  return seconds ? `PT${Math.ceil(seconds / 60)}M` : undefined
}

/** The recipe as JSON-LD that is safe inside a script element. */
export function schemaOrgOf(recipe: SharedRecipe, url: string): string {
  const facts = factsOf(recipe)
  const picture = (number: number): string | undefined =>
    recipe.pictures.includes(number) ? `${url}/${number}.jpg` : undefined
  const instructions: object[] = []
  let list = instructions
  for (const [index, { text, section }] of recipe.steps.entries()) {
    if (section !== (recipe.steps[index - 1]?.section ?? null)) {
      list = section === null ? instructions : []
      if (section !== null) instructions.push({ '@type': 'HowToSection', name: section, itemListElement: list })
    }
    list.push({ '@type': 'HowToStep', text, image: picture(index + 1) })
  }
  return JSON.stringify({
    '@context': 'https://schema.org',
    '@type': 'Recipe',
    name: recipe.title,
    description: recipe.description ?? undefined,
    image: picture(0),
    author: facts.Author && { '@type': 'Person', name: facts.Author },
    keywords: recipe.tags.join(', ') || undefined,
    recipeYield: recipe.servings_text ?? facts.Makes,
    recipeCategory: facts.Course,
    recipeCuisine: facts.Cuisine,
    prepTime: isoDuration(facts['Prep time']),
    cookTime: isoDuration(facts['Cook time']),
    totalTime: isoDuration(facts.Time),
    tool: recipe.cookware,
    recipeIngredient: recipe.ingredients.map(ingredientLine),
    recipeInstructions: instructions,
  }).replaceAll('<', '\\u003c')
}
