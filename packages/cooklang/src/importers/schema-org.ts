import { type Draft, type DraftStep, labelled, stepsIn } from './draft.ts'
import { durationOf, type Fields, fieldsOf, isFields, listOf, nutritionNote, textOf, textsOf } from './fields.ts'
import { withoutHtml } from './html.ts'
import { ingredientsIn } from './ingredient-lines.ts'
import { fromBase64 } from './pictures.ts'

export function hasType(fields: Fields, type: string): boolean {
  return textsOf(fields['@type']).some((each) => each.split(/[/:]/).at(-1)?.toLowerCase() === type.toLowerCase())
}

/** `nodes` are the document's objects by `@id`: a `@graph` names its author and picture that way. */
export function fromSchemaOrg(fields: Fields, nodes: Map<string, Fields>): Draft {
  const resolved = (value: unknown): unknown[] =>
    listOf(value).map((each) => nodes.get(textOf(fieldsOf(each)['@id'])) ?? each)
  const all = (value: unknown): string[] => textsOf(value).map(withoutHtml)
  const first = (value: unknown): string => all(value)[0] ?? ''
  const images = resolved(fields.image).map((image) =>
    isFields(image) ? (textsOf(image.url ?? image.contentUrl)[0] ?? '') : textOf(image),
  )
  const embedded = images.find((image) => image.startsWith('data:'))
  // Sites give both "4" and "4 servings", or "4" and "12 pancakes".
  const [servings = '', ...otherYields] = all(fields.recipeYield ?? fields.yield)
  const ingredients = listOf(fields.recipeIngredient ?? fields.ingredients)
    .flat()
    .map(ingredientLine)
  return {
    title: first(fields.name) || first(fields.headline),
    metadata: {
      description: first(fields.description),
      servings,
      yield: otherYields.find((each) => each !== servings && !/serving/i.test(each)) ?? '',
      'prep time': durationOf(first(fields.prepTime)),
      'cook time': durationOf(first(fields.cookTime)),
      time: durationOf(first(fields.totalTime)),
      cuisine: all(fields.recipeCuisine).join(', '),
      diet: all(fields.suitableForDiet)
        .join(', ')
        .replace(/https?:\/\/schema\.org\//g, ''),
      author: all(resolved(fields.author).slice(0, 10)).join(', '),
      source: textsOf(fields.url)[0] ?? textOf(fieldsOf(fields.mainEntityOfPage)['@id'] ?? fields.mainEntityOfPage),
      image: embedded ? '' : (images.find((image) => /^https?:/.test(image)) ?? ''),
    },
    tags: [...all(fields.recipeCategory), ...all(fields.keywords)],
    ingredients: ingredientsIn(ingredients.map(withoutHtml)),
    steps: stepsOf(fields.recipeInstructions ?? fields.step, 0),
    notes: [
      ...all(fields.recipeNotes ?? fields.notes),
      labelled('Equipment', all(fields.tool).join(', ')),
      labelled('Method', all(fields.cookingMethod).join(', ')),
      withoutHtml(nutritionNote(flattened(listOf(fields.nutrition)[0]))),
    ],
    picture: embedded ? fromBase64(embedded) : undefined,
  }
}

/** Microdata gives every property as a list. */
function flattened(value: unknown): Fields {
  return Object.fromEntries(Object.entries(fieldsOf(value)).map(([key, each]) => [key, listOf(each)[0]]))
}

/** A line of text, or a PropertyValue. */
function ingredientLine(value: unknown): string {
  if (!isFields(value)) return textOf(value)
  const fields = flattened(value)
  return textsOf([fields.value, fields.unitText, fields]).join(' ')
}

function stepsOf(value: unknown, depth: number): DraftStep[] {
  if (depth > 8) return []
  return listOf(value).flatMap((each) => {
    if (Array.isArray(each)) return stepsOf(each, depth + 1)
    if (!isFields(each)) return stepsIn(withoutHtml(textOf(each)))
    const [name = '', text = ''] = [each.name, each.text ?? each.description ?? each['@value']].map((field) =>
      withoutHtml(textsOf(field).join('\n')),
    )
    const inner = stepsOf(each.itemListElement ?? each.item, depth + 1)
    if (hasType(each, 'HowToSection')) return [...stepsIn(text, name), ...inner]
    if (text === '' && inner.length > 0) return inner
    // A step's name is often its own first words, cut short, or only its number.
    const repeats = text.startsWith(name.replace(/(…|\.\.\.)$/, '')) || /^(step )?\d+\.?$/i.test(name)
    return stepsIn(repeats ? text : labelled(name, text) || name)
  })
}
