// Words for the full-text index. They are folded here, so that both databases find the same things.
import type { SearchHit } from './api.ts'
import { normalize } from './unicode.ts'

// Scripts that put no spaces between words are indexed a character at a time.
const word =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]\p{M}*|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}]){1,64}/gu
const asciiWord = /[a-z0-9]{1,64}/g
const unaccented: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', đ: 'd', ł: 'l', ı: 'i', ς: 'σ' }
/** Past this length each word is indexed once. */
const LONG_TEXT = 100_000

/** Lower case, with no accents. */
export function foldWords(text: string): string {
  const plain = normalize(text, 'NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
  return plain.replace(/[ßæœøđłıς]/g, (letter) => unaccented[letter] as string)
}

/** Enough English to let `tomato` find `tomatoes`, and `berries` find `berry`. */
function singular(folded: string): string {
  if (folded.length < 4 || !folded.endsWith('s') || folded.endsWith('ss')) return folded
  return folded.replace(/(?<=rr)ies$/, 'y').replace(/(?<=o|ch|sh|ss|x)es$|s$/, '')
}

function foldedWordsOf(text: string): string[] {
  return (/[\u0080-\uffff]/.test(text) ? foldWords(text).match(word) : text.toLowerCase().match(asciiWord)) ?? []
}

export function wordsOf(text: string): string[] {
  return foldedWordsOf(text).map(singular)
}

export function wordsToIndex(text: string): string[] {
  return text.length <= LONG_TEXT ? wordsOf(text) : [...new Set(foldedWordsOf(text))].map(singular)
}

/** Only part of a long text is searched for a snippet: the start, unless the words first stand well after it. */
function searchedFrom(text: string, words: readonly string[]): number {
  if (text.length <= LONG_TEXT) return 0
  const first = text.search(new RegExp(words.join('|'), 'i'))
  return first < LONG_TEXT / 2 ? 0 : first - 100
}

/** The stretch of `text` that shows most of these words. The last one also matches as a prefix. */
export function snippetOf(text: string, words: readonly string[]): Pick<SearchHit, 'snippet' | 'highlights'> {
  const last = words.at(-1) ?? ''
  const hits: { from: number; to: number; word: string }[] = []
  const start = searchedFrom(text, words)
  for (const { 0: written, index } of text.slice(start, start + LONG_TEXT).matchAll(word)) {
    const from = start + index
    const folded = singular(foldWords(written))
    const hit = words.includes(folded) ? folded : folded.startsWith(last) ? last : undefined
    if (hit !== undefined) hits.push({ from, to: from + written.length, word: hit })
    if (hits.length === 100) break
  }
  const shownFrom = (start: number): number =>
    new Set(hits.filter(({ from, to }) => from >= start && to <= start + 120).map((hit) => hit.word)).size
  const best = hits.reduce((a, b) => (shownFrom(b.from) > shownFrom(a.from) ? b : a), hits[0] ?? { from: 0 })
  const lead = text.slice(Math.max(0, best.from - 40), best.from)
  const from = best.from - lead.length + (lead.lastIndexOf('\n') + 1 || (best.from > 40 ? lead.indexOf(' ') + 1 : 0))
  const end = best.from + 140
  const to = end >= text.length ? text.length : Math.max(text.lastIndexOf(' ', end), end - 20)
  const prefix = from > 0 && text[from - 1] !== '\n' ? '…' : ''
  const shift = prefix.length - from
  // A copy, since a slice would keep the whole text in memory for as long as the hit.
  const shown = structuredClone(text.slice(from, to))
  return {
    snippet: `${prefix}${shown.replaceAll('\n', ' ').toWellFormed().trimEnd()}${to < text.length ? '…' : ''}`,
    highlights: hits
      .filter((hit) => hit.from >= from && hit.to <= to)
      .map((hit) => ({ from: hit.from + shift, to: hit.to + shift })),
  }
}
