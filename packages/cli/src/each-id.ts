import { isRefusal } from '@stockpot/core'
import { oneLine } from './terminal/text.ts'

/** Acts on each id in turn, and reports those that are unknown or in conflict. Resolves to whether there were none. */
export async function forEachId(ids: readonly string[], act: (id: string) => Promise<void>): Promise<boolean> {
  let complete = true
  for (const id of ids) {
    try {
      await act(id)
    } catch (error) {
      if (!isRefusal(error, 'conflict') && !isRefusal(error, 'not_found')) throw error
      console.error(`stockpot: ${oneLine(error.message)}`)
      complete = false
    }
  }
  return complete
}
