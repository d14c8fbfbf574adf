import {
  canSee,
  comparePaths,
  fold,
  isRefusal,
  nameKey,
  normalizePath,
  type Principal,
  pathKey,
  quote,
  StockpotError,
} from '@stockpot/core'
import { findFile, isVisible } from '@stockpot/documents'
import type { Tables } from '@stockpot/store'

/** The characters that `fold` takes for one another. */
const LOOKALIKES = /['‘’‚‛"“”„‟ \u00a0\u2007\u202f]/
const MOST_OFFERED = 10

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
  throw new StockpotError('conflict', `${cause} Copy one of: ${near.slice(0, MOST_OFFERED).join(', ')}`)
}

/**
 * As `pathMeant`, for a file that must exist. A link names a file without its folder or extension, so where `given`
 * leads nowhere, the files of that name are offered.
 */
export async function existingPathMeant(tables: Tables, principal: Principal, given: string): Promise<string> {
  const path = await pathMeant(tables, principal, given)
  const failure = await findFile(tables, principal, path).then(
    () => undefined,
    (error) => (isRefusal(error) ? error : Promise.reject(error)),
  )
  if (failure?.code !== 'not_found') return path
  const name = path.replace(/^!?\[\[([^#|\]]*).*\]\]$/, '$1')
  const keys = ['', '.menu', '.canvas'].map((extension) => nameKey(name + extension))
  const named = (await tables.files.named([...new Set(keys)])).filter((file) => isVisible(principal, file))
  if (named.length === 0) return path
  const offered = named
    .map((file) => file.path)
    .sort(comparePaths)
    .slice(0, MOST_OFFERED)
  const question = `Did you mean ${offered.map((one) => JSON.stringify(one)).join(' or ')}?`
  throw new StockpotError('not_found', `The document ${quote(given, 200)} was not found. ${question}`)
}

function validPath(given: string): string | undefined {
  try {
    return normalizePath(given)
  } catch (error) {
    if (isRefusal(error)) return undefined
    throw error
  }
}
