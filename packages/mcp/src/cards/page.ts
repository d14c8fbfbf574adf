// The page that a host shows for a tool's result (MCP Apps). It is built from packages/web/src/cards.
import { readFile } from 'node:fs/promises'
import { RESOURCE_MIME_TYPE, RESOURCE_URI_META_KEY } from '@modelcontextprotocol/ext-apps/server'
import type { Tool as Listing, ReadResourceResult } from '@modelcontextprotocol/sdk/types.js'

export const CARD_URI = 'ui://stockpot/card.html'
const TOOLS_WITH_CARDS = new Set(['recipe_get', 'edit', 'propose', 'recipe_import'])

/** Beside the bundle. Run from source, as in tests, the server uses the last build's. */
const file = new URL(
  import.meta.url.endsWith('.ts') ? '../../../../dist/cards/card.html' : 'cards/card.html',
  import.meta.url,
)

/** A host without cards passes over `_meta`. The flat key is the only one that the first hosts know. */
export function withCard(listing: Listing): Listing {
  if (!TOOLS_WITH_CARDS.has(listing.name)) return listing
  // A card shows what the model did, and may not call these tools itself.
  const ui = { resourceUri: CARD_URI, visibility: ['model'] }
  return { ...listing, _meta: { ...listing._meta, ui, [RESOURCE_URI_META_KEY]: CARD_URI } }
}

/** It names no origin in a policy, so the host lets it load nothing and connect nowhere. */
export async function readCardPage(): Promise<ReadResourceResult> {
  const text = await readFile(file, 'utf8')
  return { contents: [{ uri: CARD_URI, mimeType: RESOURCE_MIME_TYPE, text, _meta: { ui: { prefersBorder: true } } }] }
}
