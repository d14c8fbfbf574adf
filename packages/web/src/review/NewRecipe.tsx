import { presentRecipe } from '@stockpot/cooklang'
import type { SuggestionInfo } from '@stockpot/core'
import type { VNode } from 'preact'
import { NewRecipeView, type RecipeDraft } from './NewRecipeView.tsx'

async function parse(text: string): Promise<RecipeDraft> {
  const { loadCooklang } = await import('../editor/preview/parser.ts')
  const parsed = (await loadCooklang()).parse(text)
  return { ...presentRecipe(parsed), title: parsed.title }
}

/** Parsed in the browser. A card in a host's chat may run no WebAssembly, and asks the server instead. */
export function NewRecipe({ suggestion }: { suggestion: SuggestionInfo }): VNode {
  return <NewRecipeView suggestion={suggestion} parse={parse} />
}
