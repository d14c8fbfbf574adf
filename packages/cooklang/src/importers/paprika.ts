import { labelled, stepsIn } from './draft.ts'
import { durationOf, type Fields, fieldsOf, listOf, positive, textOf, textsOf } from './fields.ts'
import type { FoundDraft } from './found.ts'
import { ingredientsIn } from './ingredient-lines.ts'
import { fromBase64 } from './pictures.ts'

export function isPaprika(fields: Fields): boolean {
  return 'uid' in fields && typeof fields.directions === 'string' && typeof fields.ingredients === 'string'
}

export function fromPaprika(fields: Fields): FoundDraft {
  const photos = listOf(fields.photos)
    .map(fieldsOf)
    .filter(({ data }) => textOf(data) !== '')
  // photo_data is only a small square thumbnail. photo_large names the same picture in the gallery.
  const full = photos.find(({ filename }) => filename && filename === fields.photo_large) ?? photos[0]
  const picture = textOf(full?.data) || textOf(fields.photo_data)
  const link = full ? '' : textOf(fields.image_url)
  const url = textOf(fields.source_url)
  return {
    title: textOf(fields.name),
    metadata: {
      description: textOf(fields.description),
      servings: textOf(fields.servings),
      'prep time': durationOf(textOf(fields.prep_time)),
      'cook time': durationOf(textOf(fields.cook_time)),
      time: durationOf(textOf(fields.total_time)),
      difficulty: textOf(fields.difficulty),
      rating: textOf(positive(fields.rating)),
      source: url || textOf(fields.source),
      author: url && textOf(fields.source),
      image: link,
    },
    tags: textsOf(fields.categories),
    ingredients: ingredientsIn(textsOf(fields.ingredients)),
    steps: stepsIn(textsOf(fields.directions).join('\n')),
    notes: [textOf(fields.notes), labelled('Nutrition', textOf(fields.nutritional_info))],
    picture: picture ? fromBase64(picture) : undefined,
    pictureLinks: link ? [link] : [],
    leftOut: photos.length > 1 ? [`Its further photos (${photos.length - 1}) were not imported.`] : [],
  }
}
