import type { Limits } from '@stockpot/core'
import { checkLimit, linksIn, nameKey, viewOf } from '@stockpot/core'
import type { Draft, Indexer } from '@stockpot/documents'
import type { Target } from '@stockpot/store'
export const linkIndexer: Indexer = {
  index: ({ tables, limits }, { draft, isNew }) =>
    tables.links[isNew ? 'add' : 'replace'](draft.file.id, targetsByKey(draft, limits)),
}

function targetsByKey(draft: Draft, limits: Limits): Map<string, Target[]> {
  const { marked, base } = draft
  const byKey = new Map<string, Target[]>()
  const seen = new Set<string>()
  const collect = (text: string, flags: Pick<Target, 'suggested'>): void => {
    const before = seen.size
    for (const { kind, target } of linksIn(marked.path, text)) {
      if (seen.has(kind + target)) continue
      seen.add(kind + target)
      if (flags.suggested && draft.suggested)
        checkLimit(limits, 'suggestedLinks', seen.size - before, `New link targets suggested for ${marked.path}`)
      const key = nameKey(target)
      if (Buffer.byteLength(key) > limits.pathBytes) continue
      const link = { kind, target, ...flags }
      if (byKey.has(key)) byKey.get(key)?.push(link)
      else byKey.set(key, [link])
    }
  }
  collect(base, {})
  if (marked.marks.length > 0) collect(viewOf(marked, 'accepted'), { suggested: true })
  return byKey
}
