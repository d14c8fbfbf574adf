/** A span of text, in UTF-16 code units. `to` is just past its end. */
export interface Range {
  from: number
  to: number
}

/**
 * One change to a text: remove `remove` code units at `at`, then insert there. A list of splices is sorted by `at`,
 * never overlaps, and counts every position in the text as it was before any of them.
 */
export interface Splice {
  at: number
  remove?: number
  insert?: string
}

export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = ''
  let done = 0
  for (const { at, remove = 0, insert = '' } of splices) {
    result += text.slice(done, at) + insert
    done = at + remove
  }
  return result + text.slice(done)
}

/** The same spans, sorted, with those that touch or overlap joined and empty ones dropped. */
export function joinRanges(ranges: readonly Range[]): Range[] {
  const joined: Range[] = []
  for (const { from, to } of ranges.filter((range) => range.from < range.to).sort((a, b) => a.from - b.from)) {
    const last = joined.at(-1)
    if (last && from <= last.to) last.to = Math.max(last.to, to)
    else joined.push({ from, to })
  }
  return joined
}

export function removals(ranges: readonly Range[]): Splice[] {
  return joinRanges(ranges).map(({ from, to }) => ({ at: from, remove: to - from }))
}

export function textOf(text: string, ranges: readonly Range[]): string {
  return ranges.map(({ from, to }) => text.slice(from, to)).join('')
}

export function overlaps(a: Range, b: Range): boolean {
  return a.from < b.to && b.from < a.to
}

/** The parts of `range` that none of `gaps` covers. */
export function outside(range: Range, gaps: readonly Range[]): Range[] {
  const parts: Range[] = []
  let from = range.from
  for (const gap of joinRanges(gaps.filter((gap) => overlaps(gap, range)))) {
    if (gap.from > from) parts.push({ from, to: gap.from })
    from = gap.to
  }
  return from < range.to ? [...parts, { from, to: range.to }] : parts
}

/** The one splice that turns `before`, which stands at `at`, into `after`. It leaves their common ends, in whole characters. */
export function narrowed(at: number, before: string, after: string): Required<Splice> | undefined {
  if (before === after) return undefined
  const most = Math.min(before.length, after.length)
  let [start, end] = [0, 0]
  while (start < most && before[start] === after[start]) start++
  if (/[\ud800-\udbff]/.test(before.charAt(start - 1))) start--
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++
  if (/[\udc00-\udfff]/.test(before.charAt(before.length - end))) end--
  return { at: at + start, remove: before.length - start - end, insert: after.slice(start, after.length - end) }
}

/** How many leading items pass `test`, in a list where those that pass come first. A binary search. */
export function countWhile<T>(items: readonly T[], test: (item: T) => boolean): number {
  let low = 0
  let high = items.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (test(items[middle] as T)) low = middle + 1
    else high = middle
  }
  return low
}

/** The line, from 1, that holds `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) line++
  return line
}
