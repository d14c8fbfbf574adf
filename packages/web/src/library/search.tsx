import type { SearchHit } from '@stockpot/core'
import type { VNode } from 'preact'
import { api } from '../connection/api.ts'
import { isRecipeAt } from '../connection/files.ts'

export async function searchText(
  query: string,
  limit: number,
  signal: AbortSignal,
  path?: string,
): Promise<SearchHit[]> {
  if (!/[\p{L}\p{N}]|^#./u.test(query)) return []
  return (await api.get<{ hits: SearchHit[] }>('/api/search', { query, limit, path }, signal)).hits
}

/** Cooklang as it reads aloud: `@red lentils{300%g}` is "red lentils (300 g)". Good enough for a few words of it. */
function plainText(cooklang: string): string {
  return cooklang
    .replace(/(?<!\S)[@#~][&?+-]?/g, '')
    .replace(/ ?\{([^{}]*)\}/g, (_, amount) => (amount ? ` (${amount.replace('%', ' ')})` : ''))
}

/** `lead` is how many characters may come before the first match, where there is only one line to show it in. */
export function Snippet({ hit, lead = Infinity }: { hit: SearchHit; lead?: number }): VNode {
  const { snippet, highlights } = hit
  const first = highlights[0]?.from ?? 0
  const start = first > lead ? Math.min(first, snippet.indexOf(' ', first - lead) + 1 || first) : 0
  const between = (from: number, to?: number): string =>
    isRecipeAt(hit.path) ? plainText(snippet.slice(from, to)) : snippet.slice(from, to)
  return (
    <>
      {start > 0 && '…'}
      {highlights.flatMap(({ from, to }, index) => [
        between(highlights[index - 1]?.to ?? start, from),
        <mark key={from}>{snippet.slice(from, to)}</mark>,
      ])}
      {between(highlights.at(-1)?.to ?? 0)}
    </>
  )
}
