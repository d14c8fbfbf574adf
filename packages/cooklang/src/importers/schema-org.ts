import { type DraftStep, labelled, stepsIn } from './draft.ts'
import { durationOf, type Fields, fieldsOf, isFields, listOf, nutritionNote, textOf, textsOf } from './fields.ts'
import type { FoundDraft } from './found.ts'
import { withoutHtml } from './html.ts'
import { ingredientsIn } from './ingredient-lines.ts'
import { fromBase64 } from './pictures.ts'

/** The codes of UN/CEFACT that a PropertyValue gives as its `unitCode`. */
const unitCodes = new Map(
  Object.entries({
    MGM: 'mg',
    GRM: 'g',
    KGM: 'kg',
    MLT: 'ml',
    CLT: 'cl',
    DLT: 'dl',
    LTR: 'l',
    ONZ: 'oz',
    LBR: 'lb',
    G21: 'cup',
    G24: 'tbsp',
    G25: 'tsp',
    OZA: 'fl oz',
    OZI: 'fl oz',
    PT: 'pint',
    PTL: 'pint',
    PTI: 'pint',
    QT: 'quart',
    QTL: 'quart',
    GLL: 'gallon',
    CMT: 'cm',
    INH: 'inch',
    C62: '',
    H87: '',
    EA: '',
  }),
)

export function hasType(fields: Fields, type: string): boolean {
  return textsOf(fields['@type']).some((each) => each.split(/[/:]/).at(-1)?.toLowerCase() === type.toLowerCase())
}

/** `nodes` are the document's objects by `@id`: a `@graph` names its author and picture that way. */
export function fromSchemaOrg(given: Fields, nodes: Map<string, Fields>, pageLanguage?: string): FoundDraft {
  // Sites also write "RecipeInstructions" and "schema:name".
  const fields = Object.fromEntries(
    Object.entries(given).map(([key, value]) => [
      key.replace(/^(?:schema:)?(.)/, (_, first) => first.toLowerCase()),
      value,
    ]),
  )
  const resolved = (value: unknown): unknown[] =>
    listOf(value).map((each) => nodes.get(textOf(fieldsOf(each)['@id'])) ?? each)
  const all = (value: unknown): string[] => textsOf(value).map(withoutHtml)
  const first = (value: unknown): string => all(value)[0] ?? ''
  const images = resolved(fields.image).map((image) =>
    isFields(image) ? (textsOf(image.url ?? image.contentUrl)[0] ?? '') : textOf(image),
  )
  // A page that loads its pictures late has a blank drawing or a single pixel in their place.
  const embedded = images.find((image) => /^data:image\/(?!svg|gif)/.test(image))
  const links = images.filter((image) => image !== '' && !image.startsWith('data:'))
  const language = first(fields.inLanguage) || pageLanguage
  const time = (value: unknown): string => {
    const { minValue, maxValue } = fieldsOf(listOf(value)[0])
    return [...new Set([value, minValue, maxValue].map((each) => durationOf(first(each))))].filter(Boolean).join(' to ')
  }
  // Sites give both "4" and "4 servings", or "4" and "12 pancakes".
  const [servings = '', ...otherYields] = all(fields.recipeYield ?? fields.yield)
  const ingredients = ingredientLines(fields.recipeIngredient ?? fields.recipeIngredients ?? fields.ingredients, 0)
  return {
    title: first(fields.name) || first(fields.headline),
    language,
    metadata: {
      description: first(fields.description),
      servings,
      yield: otherYields.find((each) => each !== servings && !/serving/i.test(each)) ?? '',
      'prep time': time(fields.prepTime),
      'cook time': time(fields.cookTime ?? fields.performTime),
      time: time(fields.totalTime),
      cuisine: all(fields.recipeCuisine).join(', '),
      diet: all(fields.suitableForDiet)
        .join(', ')
        .replace(/https?:\/\/schema\.org\//g, ''),
      author: all(resolved(fields.author).slice(0, 10)).join(', '),
      source: textsOf(fields.url)[0] ?? textOf(fieldsOf(fields.mainEntityOfPage)['@id'] ?? fields.mainEntityOfPage),
      image: embedded ? '' : (links.find((image) => /^https?:/.test(image)) ?? ''),
    },
    tags: [...all(fields.recipeCategory), ...all(fields.keywords)],
    ingredients: ingredientsIn(ingredients.map(withoutHtml), language),
    steps: stepsOf(
      resolved(fields.recipeInstructions ?? fields.recipeInstruction ?? fields.instructions ?? fields.step),
      0,
    ),
    notes: [
      ...all(fields.recipeNotes ?? fields.notes),
      labelled('Equipment', all(fields.tool).join(', ')),
      labelled('Method', all(fields.cookingMethod).join(', ')),
      withoutHtml(nutritionNote(flattened(listOf(fields.nutrition)[0]))),
    ],
    picture: embedded ? fromBase64(embedded) : undefined,
    pictureLinks: embedded ? [] : links.slice(0, 2),
  }
}

/** Microdata gives every property as a list. */
function flattened(value: unknown): Fields {
  return Object.fromEntries(Object.entries(fieldsOf(value)).map(([key, each]) => [key, listOf(each)[0]]))
}

/** Lines of text, PropertyValues, and lists of those. */
function ingredientLines(value: unknown, depth: number): string[] {
  if (depth > 8) return []
  return listOf(value).flatMap((each) => {
    if (Array.isArray(each)) return ingredientLines(each, depth + 1)
    if (!isFields(each)) return textOf(each)
    const fields = flattened(each)
    const inner = ingredientLines(each.itemListElement ?? each.item, depth + 1)
    if (inner.length > 0) return [textOf(fields) && `${textOf(fields).replace(/:$/, '')}:`, ...inner]
    const measured = { ...fields, ...flattened(fields.requiredQuantity ?? fields.value) }
    const amount =
      textOf(measured.value ?? fields.requiredQuantity) || textsOf([measured.minValue, measured.maxValue]).join('-')
    const code = textOf(measured.unitCode)
    return textsOf([amount, textOf(measured.unitText) || (unitCodes.get(code.toUpperCase()) ?? code), fields]).join(' ')
  })
}

/** All that is left of JSON in an attribute whose quotes were not escaped. */
const isCutOffJson = (text: string): boolean => /^[[{\s]+$/.test(text)

function stepsOf(value: unknown, depth: number): DraftStep[] {
  if (depth > 8) return []
  return listOf(value).flatMap((each) => {
    if (Array.isArray(each)) return stepsOf(each, depth + 1)
    if (!isFields(each)) return isCutOffJson(textOf(each)) ? [] : stepsIn(withoutHtml(textOf(each)))
    const [name = '', text = ''] = [each.name, each.text ?? each.description ?? each['@value']].map((field) =>
      withoutHtml(textsOf(field).join('\n')),
    )
    const inner = stepsOf(each.itemListElement ?? each.item, depth + 1)
    if (hasType(each, 'HowToSection')) return [...stepsIn(text, name), ...inner]
    if (text === '' && inner.length > 0) return inner
    // A step's name is often its own first words, cut short, or only its number.
    const repeats = text.startsWith(name.replace(/(…|\.\.\.)$/, '')) || /^(\p{L}{3,8} ?)?\d+[.:]?$/u.test(name)
    return [
      ...stepsIn(repeats && text ? text : labelled(name, text) || name),
      ...inner.filter((step) => !text.includes(step.text)),
    ]
  })
}
