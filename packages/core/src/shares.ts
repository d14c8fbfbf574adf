import type { CredentialInfo } from './api.ts'

/** A link that shows one recipe to anyone who has it. `name` is the recipe's title. */
export interface ShareInfo extends CredentialInfo {
  recipe_id: number
  /** Null for all but its maker. */
  url: string | null
}
