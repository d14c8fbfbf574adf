// Words for the full-text index. They are folded here, so that both databases find the same things.
import type { SearchHit } from './api.ts'
import { normalize } from './unicode.ts'

// Scripts that put no spaces between words. Where a character says much, it is indexed alone. Where it says little, it
// is indexed with the next one too, and a query asks for those pairs: no dictionary knows every dish's name.
const single = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`
const paired = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Hangul}`
const word = new RegExp(
  String.raw`[${single}]\p{M}*|[${paired}][${paired}\u200b]*|(?:(?![${single}${paired}])[\p{L}\p{N}\p{M}]){1,64}`,
  'gu',
)
const pairedRun = new RegExp(`^[${paired}]`, 'u')
/** A letter with its marks, or a Korean syllable. It is one whether or not the text has been decomposed. */
const character = /[\p{L}\p{N}](?:\u0e4d\u0e32|\u0ecd\u0eb2|[\u0e33\u0eb3\u1160-\u11ff]|\p{M}){0,8}/gu
const LONGEST_WORD = 64
const asciiWord = new RegExp(`[a-z0-9]{1,${LONGEST_WORD}}`, 'g')
/** Accents, Hebrew's points, and Arabic's vowel signs and stretching stroke. */
const optionalMarks = /(?=\p{Mn})[\u0300-\u036f\u0591-\u05c7\u0610-\u06ed\u08d3-\u08ff\ufb1e]|\u0640/gu
const unaccented: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', đ: 'd', ł: 'l', ı: 'i', ς: 'σ' }
/** Arabic letters that people write for one another, and Hebrew's final forms. */
const alike: Record<string, string> = {
  '\u0671': '\u0627',
  '\u0649': '\u064a',
  '\u06cc': '\u064a',
  '\u0629': '\u0647',
  '\u06a9': '\u0643',
  '\u05da': '\u05db',
  '\u05dd': '\u05de',
  '\u05df': '\u05e0',
  '\u05e3': '\u05e4',
  '\u05e5': '\u05e6',
}
const plainLetters = { ...unaccented, ...alike }
const otherLetter = new RegExp(`[${Object.keys(plainLetters).join('')}]`, 'g')
/** Arabic and Hebrew join "and", then "with" or "for", then "the" to their word. */
const joinedWords = [
  /^[\u0648\u0641\u05d5](?=.{3})/,
  /^(?:[\u0628\u0643](?=\u0627\u0644.{3})|\u0644\u0644(?=.{3})|[\u0628\u05d1\u05db\u05dc\u05de\u05e9](?=.{3}))/,
  /^(?:\u0627\u0644|\u05d4)(?=.{3})/,
]
/** Past this length each word is indexed once. */
const LONG_TEXT = 100_000

const [SPACE, LETTER_S] = [0x20, 0x73]
const isAsciiLetter = Uint8Array.from({ length: 128 }, (_, code) => Number(/[a-z0-9]/.test(String.fromCharCode(code))))
const [encoder, decoder, scratch] = [new TextEncoder(), new TextDecoder(), new Uint8Array(LONG_TEXT + 1)]

/** Lower case, with no accents or other marks that people leave out. */
export function foldWords(text: string): string {
  const plain = normalize(text, 'NFKD').toLowerCase().replace(optionalMarks, '')
  return plain.replace(otherLetter, (letter) => plainLetters[letter] as string)
}

/** Enough English to let `tomato` find `tomatoes`, and `berries` find `berry`. It shortens, and changes at most the last letter left. */
function singular(folded: string): string {
  if (folded.length < 4 || !folded.endsWith('s') || folded.endsWith('ss')) return folded
  return folded.replace(/(?<=rr)ies$/, 'y').replace(/(?<=o|ch|sh|ss|x)es$|s$/, '')
}

function foldedWordsOf(text: string): string[] {
  return (/[\u0080-\uffff]/.test(text) ? foldWords(text).match(word) : text.toLowerCase().match(asciiWord)) ?? []
}

function pairsOf(characters: string[]): string[] {
  return characters.slice(1).map((second, index) => characters[index] + second)
}

/** The terms to look up for a query. */
export function wordsOf(query: string): string[] {
  const termsOf = (folded: string): string[] => {
    if (!pairedRun.test(folded)) return [singular(folded)]
    const characters = folded.match(character) ?? []
    return characters.length > 1 ? pairsOf(characters) : characters
  }
  return foldedWordsOf(query).flatMap(termsOf)
}

/** One word may have several terms, and some of those are no part of an answer. */
export function hasSeveralWords(query: string): boolean {
  return foldedWordsOf(query).length > 1
}

/** The terms under which a word is found. */
function indexedAs(folded: string): string[] {
  if (pairedRun.test(folded)) {
    const characters = folded.match(character) ?? []
    return [...characters, ...pairsOf(characters)]
  }
  if (!/^[\u05d0-\u06ff]/.test(folded)) return [singular(folded)]
  const forms = [folded]
  for (const joined of joinedWords) forms.push((forms.at(-1) as string).replace(joined, ''))
  return [...new Set(forms)]
}

export function wordsToIndex(text: string): string[] {
  const words = foldedWordsOf(text)
  if (text.length > LONG_TEXT) return [...new Set([...new Set(words)].flatMap(indexedAs))]
  return /[\u05d0-\uffff]/.test(text) ? words.flatMap(indexedAs) : words.map(singular)
}

/** `wordsToIndex` with spaces between. For ASCII it takes one pass, and makes no string of a word that stays as it is. */
export function textToIndex(text: string): string {
  if (text.length > LONG_TEXT || /[\u0080-\uffff]/.test(text)) return wordsToIndex(text).join(' ')
  const lower = text.toLowerCase()
  const { written } = encoder.encodeInto(lower, scratch)
  scratch[written] = SPACE
  let length = 0
  for (let at = 0; at < written; at++) {
    const start = length
    const from = at
    while (isAsciiLetter[scratch[at] as number]) scratch[length++] = scratch[at++] as number
    if (at === from) continue
    if (at - from > LONGEST_WORD) return wordsToIndex(text).join(' ')
    if (scratch[length - 1] === LETTER_S) {
      const term = singular(lower.slice(from, at))
      length = start + term.length
      scratch[length - 1] = term.charCodeAt(term.length - 1)
    }
    scratch[length++] = SPACE
  }
  return decoder.decode(scratch.subarray(0, Math.max(0, length - 1)))
}

/** Each stretch of a text that is indexed, with its terms. */
function* stretchesOf(text: string): Generator<{ from: number; to: number; terms: string[] }> {
  for (const { 0: written, index } of text.matchAll(word)) {
    if (!pairedRun.test(written)) {
      yield { from: index, to: index + written.length, terms: indexedAs(foldWords(written)) }
      continue
    }
    let before: { from: number; term: string } | undefined
    for (const { 0: one, index: at } of written.matchAll(character)) {
      const [from, to, term] = [index + at, index + at + one.length, foldWords(one)]
      if (before) yield { from: before.from, to, terms: [before.term + term] }
      yield { from, to, terms: [term] }
      before = { from, term }
    }
  }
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
  // A pair that starts with the character that was asked for is no hit of its own.
  const isOneCharacter = pairedRun.test(last) && last.match(character)?.length === 1
  const extendsLast = (term: string): boolean =>
    term.startsWith(last) && !(isOneCharacter && term.match(character)?.[1])
  for (const { from, to, terms } of stretchesOf(text.slice(start, start + LONG_TEXT))) {
    const hit = terms.find((term) => words.includes(term)) ?? (terms.some(extendsLast) ? last : undefined)
    if (hit !== undefined) hits.push({ from: start + from, to: start + to, word: hit })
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
    highlights: withoutOverlaps(hits.filter((hit) => hit.from >= from && hit.to <= to)).map((hit) => ({
      from: hit.from + shift,
      to: hit.to + shift,
    })),
  }
}

function withoutOverlaps(hits: SearchHit['highlights']): SearchHit['highlights'] {
  const joined: SearchHit['highlights'] = []
  for (const { from, to } of hits) {
    const last = joined.at(-1)
    if (last && from < last.to) last.to = to
    else joined.push({ from, to })
  }
  return joined
}
