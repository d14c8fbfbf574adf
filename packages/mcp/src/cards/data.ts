// The tool from which a card gets what it shows. The model sees none of this, so it does not count as a read.
import type { CallToolResult, Tool as Listing } from '@modelcontextprotocol/sdk/types.js'
import type { FileEntry, SuggestionInfo, SuggestionsCardData } from '@stockpot/core'
import { CARD_TOOL, fileRoute, ignoring, StockpotError } from '@stockpot/core'
import { z } from 'zod'
import { jsonSchemaOf, readArguments } from '../arguments.ts'
import { units } from '../fields.ts'
import type { Host } from '../host.ts'
import { sizeOf } from '../paging.ts'
import { asRefusal, type Call } from '../tool.ts'

/** Of a change set. Hosts bound what they pass on to a card, too. */
const MOST_CHARS = 100_000

const schema = z.strictObject({
  recipe: z.int().optional().describe('The id of a recipe to show.'),
  servings: z.number().optional().describe('With recipe: the servings to scale it to.'),
  units,
  picture: z.int().optional().describe('The id of a recipe whose picture to show.'),
  draft: z.string().optional().describe('The text of a suggested recipe to show.'),
  id: z.string().optional().describe('The id of a suggestion to show.'),
  document_id: z.int().optional().describe('With id: its document.'),
  change_set: z.string().optional().describe('The id of a change set to show.'),
})
const inputSchema = jsonSchemaOf(schema)

export const cardDataListing: Listing = {
  name: CARD_TOOL,
  title: 'Fill a card',
  description: "For Stockpot's cards only. It changes nothing, and does not count as reading a document.",
  inputSchema,
  annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
  _meta: { ui: { visibility: ['app'] } },
}

export async function callCardData(given: unknown, call: Call, { webUrl }: Host): Promise<CallToolResult> {
  const { library, principal } = call
  const data = (value: object): CallToolResult => ({ content: [], structuredContent: { ...value, web_url: webUrl } })
  try {
    const asked = readArguments({ name: CARD_TOOL, schema, inputSchema }, given, library.limits)
    if (asked.recipe !== undefined)
      return data(await library.recipes.get(principal, asked.recipe, asked.servings, asked.units))
    if (asked.draft !== undefined) return data(await library.recipes.preview(principal, asked.draft))
    if (asked.picture !== undefined) return { content: await pictureOf(asked.picture, call) }
    if (asked.change_set !== undefined) return data(await changeSet(asked.change_set, call))
    if (asked.id !== undefined && asked.document_id !== undefined)
      return data(await suggestion(asked.id, asked.document_id, call))
    throw new StockpotError('invalid', 'Give recipe, draft, picture, change_set, or id with document_id.')
  } catch (error) {
    const { code, message } = asRefusal(error, CARD_TOOL, call)
    return { content: [{ type: 'text', text: message }], structuredContent: { code, message }, isError: true }
  }
}

/** A small copy, since it passes through the host in base64. */
async function pictureOf(id: number, { library, principal }: Call): Promise<CallToolResult['content']> {
  const { image } = await library.recipes.get(principal, id)
  if (image === null) return []
  const path = decodeURIComponent(image.slice(fileRoute('').length))
  const bytes = await library.pictures.resized(await library.files.find(principal, path), 'small')
  return bytes ? [{ type: 'image', mimeType: 'image/jpeg', data: Buffer.from(bytes).toString('base64') }] : []
}

async function changeSet(id: string, call: Call): Promise<SuggestionsCardData> {
  const { next_cursor, ...set } = await call.library.decisions.changeSet(call.principal, id)
  let size = 0
  const suggestions = set.suggestions.filter((one, index) => {
    size += sizeOf(one)
    return index === 0 || size <= MOST_CHARS
  })
  const has_more = next_cursor !== undefined || suggestions.length < set.suggestions.length
  return { ...set, has_more, ...(await withFiles(suggestions, call)) }
}

async function suggestion(id: string, file: number, call: Call): Promise<SuggestionsCardData> {
  for (const status of ['pending', 'decided'] as const) {
    let cursor: string | undefined
    do {
      const page = await call.library.decisions.list(call.principal, { file, status, cursor })
      const suggestions = page.suggestions.filter((one) => one.id === id)
      if (suggestions.length > 0) return { has_more: false, ...(await withFiles(suggestions, call)) }
      cursor = page.next_cursor
    } while (cursor)
  }
  throw new StockpotError('not_found', 'This suggestion is no longer here.')
}

/** Leaves out what waits in the trash, and names the new files. */
async function withFiles(
  given: SuggestionInfo[],
  { library, principal }: Call,
): Promise<Pick<SuggestionsCardData, 'suggestions' | 'new_files'>> {
  const files = new Map<number, FileEntry | undefined>()
  for (const { document_id: id, status } of given) {
    if (status !== 'pending' || files.has(id)) continue
    const file = await library.files.find(principal, id).catch(ignoring('not_found'))
    files.set(id, file)
  }
  const suggestions = given.filter(({ status, document_id }) => status !== 'pending' || files.get(document_id))
  const isNewFile = ({ document_id, old, context }: SuggestionInfo): boolean =>
    files.get(document_id)?.proposed === true && !old && !context?.before && !context?.after
  return { suggestions, new_files: suggestions.filter(isNewFile).map(({ id }) => id) }
}
