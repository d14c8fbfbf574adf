import { canSee, fold, isRefusal, normalizePath, type Principal, pathKey, StockpotError } from '@stockpot/core'
import { isVisible } from '@stockpot/documents'
import type { Tables } from '@stockpot/store'

/** The characters that `fold` takes for one another. */
const LOOKALIKES = /['‘’‚‛"“”„‟ \u00a0\u2007\u202f]/

/**
 * The path of the one file that differs from `given` only by curly quotes or the width of spaces, which a model can
 * neither see nor reliably type. Where `given` names a file itself, or none is so near, it is the answer.
 */
export async function pathMeant(tables: Tables, principal: Principal, given: string): Promise<string> {
  const path = LOOKALIKES.test(given) ? validPath(given) : undefined
  if (path === undefined || (canSee(principal, path) && (await tables.files.byPath(path)))) return given
  const near = (await tables.files.pathsLike(path, LOOKALIKES))
    .filter((file) => isVisible(principal, file) && fold(pathKey(file.path)) === fold(pathKey(path)))
    .map((file) => file.path)
  if (near.length <= 1) return near[0] ?? given
  const cause = `No file is called exactly ${path}, and several differ from that only in their quotes or spaces.`
  throw new StockpotError('conflict', `${cause} Copy one of: ${near.slice(0, 10).join(', ')}`)
}

function validPath(given: string): string | undefined {
  try {
    return normalizePath(given)
  } catch (error) {
    if (isRefusal(error)) return undefined
    throw error
  }
}
