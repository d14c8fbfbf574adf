import { type Draft, labelled, stepsIn } from './draft.ts'
import { type Fields, fieldsOf, listOf, positive, textOf, textsOf } from './fields.ts'
import { ingredientsIn } from './ingredient-lines.ts'
import { fromBase64 } from './pictures.ts'

export function isPaprika(fields: Fields): boolean {
  return 'uid' in fields && typeof fields.directions === 'string' && typeof fields.ingredients === 'string'
}

export function fromPaprika(fields: Fields): Draft {
  const photos = listOf(fields.photos).flatMap((photo) => textOf(fieldsOf(photo).data) || [])
  // photo_data is the main picture, and photos is a gallery.
  const picture = textOf(fields.photo_data) || photos.shift()
  const url = textOf(fields.source_url)
  return {
    title: textOf(fields.name),
    metadata: {
      description: textOf(fields.description),
      servings: textOf(fields.servings),
      'prep time': textOf(fields.prep_time),
      'cook time': textOf(fields.cook_time),
      time: textOf(fields.total_time),
      difficulty: textOf(fields.difficulty),
      rating: textOf(positive(fields.rating)),
      source: url || textOf(fields.source),
      author: url && textOf(fields.source),
      image: picture ? '' : textOf(fields.image_url),
    },
    tags: textsOf(fields.categories),
    ingredients: ingredientsIn(textsOf(fields.ingredients)),
    steps: stepsIn(textsOf(fields.directions).join('\n')),
    notes: [textOf(fields.notes), labelled('Nutrition', textOf(fields.nutritional_info))],
    picture: picture ? fromBase64(picture) : undefined,
    leftOut: photos.length > 0 ? [`Its further photos (${photos.length}) were not imported.`] : [],
  }
}
