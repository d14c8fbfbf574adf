import type { Page } from '@stockpot/core'
import { useState } from 'preact/hooks'
import { api, type Query } from './api.ts'
import { type Answer, useAnswer } from './useAnswer.ts'

/** The first pages of a list. A refresh loads all of them again, so that what is on show stays one consistent list. */
export function usePages<T extends Page>(
  path: string,
  query: Query,
  refreshOn: unknown[],
): Answer<T[]> & { more?(): void } {
  const [wanted, setWanted] = useState(1)
  const load = async (signal: AbortSignal): Promise<T[]> => {
    const pages: T[] = []
    do pages.push(await api.get(path, { ...query, cursor: pages.at(-1)?.next_cursor }, signal))
    while (pages.length < wanted && pages.at(-1)?.next_cursor)
    return pages
  }
  const answer = useAnswer(load, [path, JSON.stringify(query), wanted], refreshOn)
  const loaded = answer.value ?? []
  return { ...answer, more: loaded.at(-1)?.next_cursor ? () => setWanted(loaded.length + 1) : undefined }
}
