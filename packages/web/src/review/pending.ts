import type { SuggestionInfo } from '@stockpot/core'
import { useRef } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { files, filesLoaded, useChangesTo } from '../connection/files.ts'
import { type Answer, useAnswer } from '../connection/useAnswer.ts'

/** With more documents changed than this, one request for everything is quicker than one for each. */
const MOST_SINGLY = 4

/** By document: its suggestions, and how the feed described the document when they were asked for. */
type Loaded = Map<number, { stamp: string; suggestions: SuggestionInfo[] }>

async function loadChanged(before: Loaded | undefined, signal: AbortSignal): Promise<Loaded> {
  const list = (document_id?: number): Promise<SuggestionInfo[]> =>
    api.list('/api/suggestions', 'suggestions', { document_id }, signal)
  const waiting = [...files.peek().values()].filter(({ pending }) => pending > 0).sort((a, b) => a.id - b.id)
  const stamps = new Map(waiting.map(({ id, revision, pending, path }) => [id, `${revision} ${pending} ${path}`]))
  const changed = [...stamps.keys()].filter((id) => before?.get(id)?.stamp !== stamps.get(id))
  if (before && filesLoaded.peek() && changed.length <= MOST_SINGLY) {
    const entries = [...stamps].map(async ([id, stamp]) => {
      const suggestions = changed.includes(id) ? await list(id) : (before.get(id)?.suggestions ?? [])
      return [id, { stamp, suggestions }] as const
    })
    // A document may have gone to the trash since the feed spoke.
    const loaded = await Promise.all(entries).catch(() => undefined)
    if (loaded) return new Map(loaded)
  }
  const byDocument = Map.groupBy(await list(), ({ document_id }) => document_id)
  return new Map([...byDocument].map(([id, suggestions]) => [id, { stamp: stamps.get(id) ?? '', suggestions }]))
}

/** Every waiting suggestion, kept current. A change to one document loads only that document's again. */
export function usePending(): Answer<SuggestionInfo[]> {
  const loaded = useRef<Loaded>(undefined)
  const changes = useChangesTo(({ pending }) => pending > 0)
  const load = async (signal: AbortSignal): Promise<SuggestionInfo[]> => {
    loaded.current = await loadChanged(loaded.current, signal)
    return [...loaded.current.values()].flatMap(({ suggestions }) => suggestions)
  }
  return useAnswer(load, [], [changes])
}
