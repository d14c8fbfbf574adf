import type { Page } from '@stockpot/core'
import { type PageQuery, pageOf, placeOf } from '@stockpot/library'

/** One page of a list that the Library gives whole, under `key`. */
export function pageOfAll<T>(
  key: string,
  all: readonly T[],
  query: PageQuery,
  idOf: (item: T) => string | number,
): Page {
  const last = placeOf(query)
  // If the last one seen has gone since, the list starts again: a repeat is safer than a gap.
  const rest = all.slice(all.findIndex((item) => String(idOf(item)) === last) + 1)
  const { items, ...page } = pageOf(rest, query, (item) => String(idOf(item)))
  return { [key]: items, ...page }
}
