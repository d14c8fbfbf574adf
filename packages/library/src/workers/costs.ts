// Guesses at how much work a call is, in bytes of text. A wrong guess costs time, never correctness.
import { documentOfLoose, isRefusal, type Principal } from '@stockpot/core'
import { type FileRef, findFile } from '@stockpot/documents'
import type { Store } from '@stockpot/store'

/** Writing a file's rows takes about as long as indexing this much text. */
export const FILE_COST = 2048
/** A library of more documents than this is large, whatever they hold. */
const MOST_COUNTED = 1000

export function costOfValue(value: unknown): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return value.length
  if (typeof value !== 'object' || value === null) return 0
  return Object.values(value).reduce<number>((sum, item) => sum + 16 + costOfValue(item), 0)
}

export async function costOfDocuments(store: Store, principal: Principal, refs: readonly FileRef[]): Promise<number> {
  if (refs.length > MOST_COUNTED) return Infinity
  const idOf = async (ref: FileRef): Promise<number[]> => {
    try {
      return [typeof ref === 'number' ? ref : (await findFile(store, principal, ref)).id].filter(Number.isSafeInteger)
    } catch (error) {
      if (isRefusal(error)) return []
      throw error
    }
  }
  return refs.length * FILE_COST + (await store.costOf((await Promise.all(refs.map(idOf))).flat()))
}

export async function costOfSuggestions(
  store: Store,
  column: 'id' | 'change_set',
  ids: readonly string[],
): Promise<number> {
  if (ids.length > MOST_COUNTED) return Infinity
  const documents = [
    ...ids.flatMap((id) => documentOfLoose(id) ?? []),
    ...(await store.suggestions.documentsOf(column, ids)),
  ]
  return documents.length * FILE_COST + (await store.costOf(documents))
}

export async function costOfLibrary(store: Store, which: 'all' | 'pending' = 'all'): Promise<number> {
  const { documents, bytes } = await store.files.measure(which, MOST_COUNTED)
  return documents === MOST_COUNTED ? Infinity : documents * FILE_COST + bytes
}
