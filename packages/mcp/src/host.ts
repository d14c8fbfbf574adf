import { getUiCapability, RESOURCE_MIME_TYPE } from '@modelcontextprotocol/ext-apps/server'

/** What is known of the program that the agent runs in. */
export interface Host {
  /** Whether it has said that it shows MCP Apps. */
  showsCards: boolean
  /** Where its person finds the web app. */
  webUrl?: string
}

/** `capabilities` are a client's, of any revision. */
export function showsCards(capabilities: object | undefined): boolean {
  const types = getUiCapability(capabilities)?.mimeTypes
  return Array.isArray(types) && types.includes(RESOURCE_MIME_TYPE)
}
