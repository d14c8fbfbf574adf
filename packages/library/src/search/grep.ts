import type { Limits } from '@stockpot/core'
import { compileRegex, type LineMatcher } from './regex.ts'

export interface GrepQuery {
  pattern: string
  ignoreCase?: boolean
  mode: 'files_with_matches' | 'count' | 'content'
  /** Lines of context, in `content` mode. */
  before?: number
  after?: number
  /** Output lines to skip, and to give. With no limit, all of them. */
  offset?: number
  limit?: number
}

interface Searched {
  path: string
  text: string
  trigrams: Uint8Array
}

/** A page ends early once it holds this much, since a line may be a whole document. */
const PAGE_CHARS = 4_000_000

/** One page of what ripgrep would print for `documents`, in their order. */
export function grep(
  documents: Iterable<Searched>,
  query: GrepQuery,
  limits: Limits,
): { lines: string[]; more: boolean } {
  const matcher = compileRegex(query.pattern, query.ignoreCase ?? false, limits)
  const lines: string[] = []
  let [toSkip, chars] = [query.offset ?? 0, 0]
  for (const line of (query.mode === 'content' ? content : summary)(candidates(documents, matcher), query, matcher)) {
    if (toSkip-- > 0) continue
    if (lines.length === query.limit || chars > PAGE_CHARS) return { lines, more: true }
    lines.push(line)
    chars += line.length
  }
  return { lines, more: false }
}

function* candidates(documents: Iterable<Searched>, { mayMatch }: LineMatcher): Generator<Searched> {
  for (const document of documents) if (mayMatch(document.trigrams)) yield document
}

/** Where the first matching line from `from` on starts, or -1. `from` is the start of a line. */
function nextMatch(text: string, from: number, { prefilter, test }: LineMatcher): number {
  for (let at = from; at < text.length; ) {
    if (prefilter) {
      prefilter.lastIndex = at
      if (!prefilter.test(text)) break
      at = startOfLine(text, prefilter.lastIndex - 1)
    }
    const end = endOfLine(text, at)
    if (test(text.slice(at, end))) return at
    at = end + 1
  }
  return -1
}

function endOfLine(text: string, at: number): number {
  const newline = text.indexOf('\n', at)
  return newline === -1 ? text.length : newline
}

function startOfLine(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1
}

function* summary(documents: Iterable<Searched>, { mode }: GrepQuery, matcher: LineMatcher): Generator<string> {
  for (const { path, text } of documents) {
    let count = 0
    for (let at = nextMatch(text, 0, matcher); at !== -1; at = nextMatch(text, endOfLine(text, at) + 1, matcher)) {
      count++
      if (mode !== 'count') break
    }
    if (count > 0) yield mode === 'count' ? `${path}:${count}` : path
  }
}

function* content(documents: Iterable<Searched>, query: GrepQuery, matcher: LineMatcher): Generator<string> {
  const { before = 0, after = 0 } = query
  let printed = false
  for (const { path, text } of documents) {
    let [at, number, owed] = [0, 0, 0]
    const take = (separator: ':' | '-'): string => {
      const line = text.slice(at, endOfLine(text, at))
      at += line.length + 1
      return `${path}${separator}${++number}${separator}${line}`
    }
    for (;;) {
      const match = nextMatch(text, at, matcher)
      for (; owed > 0 && at < (match === -1 ? text.length : match); owed--) yield take('-')
      if (match === -1) break
      let first = match
      for (let count = 0; count < before && first > at; count++) first = startOfLine(text, first - 1)
      if (printed && before + after > 0 && (at === 0 || first > at)) yield '--'
      printed = true
      while (at < first) take('-')
      while (at < match) yield take('-')
      yield take(':')
      owed = after
    }
  }
}
