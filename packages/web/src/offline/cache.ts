import { isRefusal } from '@stockpot/core'
import { del, get, set } from 'idb-keyval'
import { online } from '../connection/api.ts'
import { audienceOf } from '../connection/feed.ts'
import { currentSession } from '../connection/session.ts'

/** A weak signal often fails only after minutes. After this long it counts as none. */
const TIMEOUT_MS = 6000

const withoutStorage = (): undefined => undefined

/**
 * What `load` gives, or what it last gave under this name if the server cannot be reached. `online` is false whenever
 * the answer is such an old one, so a caller that reloads when it changes always ends up with a fresh one.
 */
export function withOfflineCache<T>(name: string, load: () => Promise<T>): Promise<T> {
  const key = `${audienceOf(currentSession())} ${name}`
  return new Promise((resolve, reject) => {
    let answered = false
    const recall = async (): Promise<void> => {
      const last = await get<T>(key).catch(withoutStorage)
      if (last === undefined || answered) return
      online.value = false
      resolve(last)
    }
    const overdue = setTimeout(recall, TIMEOUT_MS)
    load()
      .then(
        (answer) => {
          resolve(answer)
          set(key, answer).catch(withoutStorage)
        },
        async (error) => {
          if (isRefusal(error, 'not_found')) del(key).catch(withoutStorage)
          if (isRefusal(error, 'unavailable')) await recall()
          reject(error)
        },
      )
      .finally(() => {
        answered = true
        clearTimeout(overdue)
      })
  })
}
