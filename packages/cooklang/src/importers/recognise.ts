import { StockpotError } from '@stockpot/core'
import type { Draft } from './draft.ts'
import { type Fields, isFields, textOf } from './fields.ts'
import { readHtml } from './html.ts'
import { fromMealie, isMealie, isMealieBackup, recipesInBackup } from './mealie.ts'
import { fromPaprika, isPaprika } from './paprika.ts'
import { fromSchemaOrg, hasType } from './schema-org.ts'
import { fromTandoor, isTandoor } from './tandoor.ts'

/** A recipe that was found. It is read later, so that one that fails does not take the others with it. */
export interface Found {
  name: string
  /** Names the folder of its picture in a Mealie backup. */
  id: string
  read(): Draft
}

/** Every recipe in parsed JSON, however deep: in a list, a `@graph` or a page's `mainEntity`. */
export function recipesInJson(json: unknown): Found[] {
  const found: Found[] = []
  const nodes = new Map<string, Fields>()
  const add = (fields: Fields, read: (fields: Fields) => Draft): void => {
    found.push({ name: textOf(fields), id: textOf(fields.id), read: () => read(ofSaneSize(fields)) })
  }
  const queue = [json]
  for (const value of queue) {
    if (typeof value !== 'object' || value === null) continue
    if (isFields(value)) {
      const id = textOf(value['@id'])
      if (id && Object.keys(value).length > 1) nodes.set(id, value)
      if (isMealieBackup(value)) {
        for (const recipe of recipesInBackup(value)) add(recipe, fromMealie)
        continue
      }
      const read = readerOf(value, nodes)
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

function readerOf(fields: Fields, nodes: Map<string, Fields>): ((fields: Fields) => Draft) | undefined {
  if (hasType(fields, 'Recipe')) return (recipe) => fromSchemaOrg(recipe, nodes)
  if (isMealie(fields)) return fromMealie
  if (isTandoor(fields)) return fromTandoor
  if (isPaprika(fields)) return fromPaprika
  return undefined
}

/** A page's recipes from its JSON-LD, else from its microdata. Teasers for other recipes do not count. */
export function recipesInPage(html: string): Found[] {
  const { scripts, items } = readHtml(html, 'ignored')
  const isWhole = ({ read }: Found): boolean => {
    const { ingredients, steps } = read()
    return ingredients.length + steps.length > 0
  }
  // Plugins often print the same script twice.
  const linked = recipesInJson([...new Set(scripts)].map(parseScript)).filter(isWhole)
  return linked.length > 0 ? linked : recipesInJson(items.filter((item) => hasType(item, 'Recipe'))).filter(isWhole)
}

/** Pages wrap their JSON in comments, and break lines inside its strings. Any other script may still hold the recipe. */
function parseScript(script: string): unknown {
  const bare = script.replace(/<!\[CDATA\[|\]\]>/g, '')
  const json = bare.slice(bare.search(/[[{]/), Math.max(bare.lastIndexOf('}'), bare.lastIndexOf(']')) + 1)
  try {
    return JSON.parse(json.replace(/[\t\r\n]/g, ' '))
  } catch {
    return undefined
  }
}
