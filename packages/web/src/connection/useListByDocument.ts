import type { FileEntry } from '@stockpot/core'
import { useRef } from 'preact/hooks'
import { api } from './api.ts'
import { files, filesLoaded } from './files.ts'
import { type Answer, useAnswer } from './useAnswer.ts'

/** With more documents changed than this, one request for everything is quicker than one for each. */
const MOST_SINGLY = 4

interface Loaded<T> {
  /** The feed's entries as they were when the items were asked for. */
  entries: Map<number, FileEntry>
  items: T[]
}

/**
 * A list of the whole library, such as `/api/suggestions`, kept current. A change to one document loads only that
 * document's items again. `mayHave` says which documents can have any.
 */
export function useListByDocument<T extends { document_id: number }>(
  noun: 'suggestions' | 'threads',
  mayHave: (file: FileEntry) => boolean,
): Answer<T[]> {
  const last = useRef<Loaded<T>>(undefined)
  const load = async (signal: AbortSignal): Promise<T[]> => {
    const list = (document_id?: number): Promise<T[]> => api.list(`/api/${noun}`, noun, { document_id }, signal)
    const before = last.current
    const entries = new Map([...files.peek()].filter(([, file]) => file.kind === 'document' && mayHave(file)))
    const changed = [...entries.keys()].filter((id) => before?.entries.get(id) !== entries.get(id))
    const patch = async (old: T[]): Promise<T[]> => {
      const kept = old.filter(({ document_id }) => entries.has(document_id) && !changed.includes(document_id))
      if (changed.length === 0 && kept.length === old.length) return old
      return kept.concat(...(await Promise.all(changed.map(list)))).sort((a, b) => a.document_id - b.document_id)
    }
    const few = before && filesLoaded.peek() && changed.length <= MOST_SINGLY
    // A document may have gone to the trash since the feed spoke.
    const items = await (few ? patch(before.items).catch(() => list()) : list())
    last.current = { entries, items }
    return items
  }
  return useAnswer(load, [], [files.value])
}
