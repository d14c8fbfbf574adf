// What a card in an MCP host's chat asks the server for, and is given.
import type { ChangeSetInfo, SuggestionInfo } from './api.ts'

/** The key in a result's `_meta` under which a host finds what was suggested, without parsing the text. */
export const SUGGESTED = 'stockpot/suggested'

/** The tool that only cards call. It reads, and there is no other. */
export const CARD_TOOL = 'card_data'

export interface CardData {
  /** Where the web app is. Absent when no server outlasts the call. */
  web_url?: string
}

/** The first of the suggestions that one tool call made, as they are now. */
export interface SuggestionsCardData extends CardData, Partial<Omit<ChangeSetInfo, 'suggestions'>> {
  suggestions: SuggestionInfo[]
  has_more: boolean
  /** The ids of those that are all of a file that does not exist yet. */
  new_files: string[]
}
