import { createContext, runInContext } from 'node:vm'
import { type Limits, limitVariable, quote, StockpotError } from '@stockpot/core'

const context = createContext()

/** Runs a search by `pattern`, and refuses it once it has taken too long. The thread and what it has cached live on. */
export function withinTimeLimit<T>(pattern: string, limits: Limits, search: () => T): T {
  try {
    return runInContext('search()', Object.assign(context, { search }), { timeout: limits.patternMs })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    const limit = `the limit of ${limits.patternMs} ms (${limitVariable('patternMs')})`
    const advice = 'Use fewer wildcards and smaller counts, or search fewer documents.'
    throw new StockpotError('too_large', `The pattern ${quote(pattern)} ran past ${limit}. ${advice}`, {
      limit: 'patternMs',
    })
  } finally {
    context.search = undefined
  }
}
