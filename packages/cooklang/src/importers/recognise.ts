import { StockpotError } from '@stockpot/core'
import { type Fields, isFields, textOf } from './fields.ts'
import type { Found, FoundDraft } from './found.ts'
import { fromMealie, isMealie, isMealieBackup, recipesInBackup } from './mealie.ts'
import { fromPaprika, isPaprika } from './paprika.ts'
import { fromSchemaOrg, hasType } from './schema-org.ts'
import { fromTandoor, isTandoor } from './tandoor.ts'

/** Every recipe in parsed JSON, however deep: in a list, a `@graph` or a page's `mainEntity`. */
export function recipesInJson(json: unknown, language?: string): Found[] {
  const found: Found[] = []
  const nodes = new Map<string, Fields>()
  const add = (fields: Fields, read: (fields: Fields) => FoundDraft, group?: string): void => {
    found.push({ name: textOf(fields), id: textOf(fields.id), group, read: () => read(ofSaneSize(fields)) })
  }
  const queue = [json]
  for (const value of queue) {
    if (typeof value !== 'object' || value === null) continue
    if (isFields(value)) {
      const id = textOf(value['@id'])
      if (id && Object.keys(value).length > Object.keys(nodes.get(id) ?? { id }).length) nodes.set(id, value)
      if (isMealieBackup(value)) {
        const recipes = recipesInBackup(value)
        const hasGroups = new Set(recipes.map(({ group }) => group)).size > 1
        for (const recipe of recipes) add(recipe, fromMealie, hasGroups ? textOf(recipe.group) : undefined)
        continue
      }
      const read = readerOf(value, nodes, language)
      if (read) {
        add(value, read)
        continue
      }
    }
    for (const inner of Object.values(value)) if (typeof inner === 'object') queue.push(inner)
  }
  return found
}

const mostSourceChars = 300_000
/** Large in honest recipes, and cheap to read or not read at all. */
const bulky = new Set(['photo_data', 'photos', 'image', 'review', 'comment', 'video'])

/** Converting cannot be interrupted, and what came of so much text could not be read as Cooklang anyway. */
function ofSaneSize(fields: Fields): Fields {
  const { length } = JSON.stringify(fields, (key, value) => (bulky.has(key) ? undefined : value))
  if (length <= mostSourceChars) return fields
  const message = `One recipe has ${length} characters, over the limit of ${mostSourceChars}. Split it, and export again.`
  throw new StockpotError('too_large', message)
}

function readerOf(
  fields: Fields,
  nodes: Map<string, Fields>,
  language?: string,
): ((fields: Fields) => FoundDraft) | undefined {
  if (hasType(fields, 'Recipe')) return (recipe) => fromSchemaOrg(recipe, nodes, language)
  if (isMealie(fields)) return fromMealie
  if (isTandoor(fields)) return fromTandoor
  if (isPaprika(fields)) return fromPaprika
  return undefined
}
