/** The entries of a language's list, each as its forms. */
export function entriesOf(list = ''): string[][] {
  return list.split(',').flatMap((entry) => (entry.trim() ? [entry.trim().split('/')] : []))
}

function keyOf(phrase: string): string {
  if (/^[a-z]*$/.test(phrase)) return phrase
  return phrase
    .toLowerCase()
    .replace(/[\s.]|\u0307/g, '')
    .replaceAll('’', "'")
}

const mostPhraseChars = 32
/** Japanese has no spaces, so any of its characters may end a phrase. Elsewhere a hyphen or an apostrophe joins. */
const phraseEnd =
  /[\u3040-\u9FFF)]|(?<=\p{L})['’](?=[\p{L}\p{N} ])|[\p{L}\p{M}](?![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}]|[-'’]\p{L})\.?/gu

export interface Found<T> {
  value: T
  /** The phrase as it was written, and the text after it. */
  text: string
  rest: string
}

/** Phrases with their meanings. Letter case, dots and spaces do not count. */
export class Lexicon<T> {
  private readonly meanings = new Map<string, T>()
  /** Every start of a phrase, which rules most words out at once. */
  private readonly prefixes = new Set<string>()

  /** The first meaning of a phrase stands. */
  constructor(entries: Iterable<readonly [string, T]>) {
    for (const [phrase, meaning] of entries) {
      const key = keyOf(phrase)
      if (!this.meanings.has(key)) this.meanings.set(key, meaning)
      for (let length = 1; length <= key.length; length++) this.prefixes.add(key.slice(0, length))
    }
  }

  get(phrase: string): T | undefined {
    return this.meanings.get(keyOf(phrase))
  }

  /** The longest phrase that the text starts with. */
  at(text: string): Found<T> | undefined {
    if (!this.prefixes.has(keyOf(/^[a-zA-Z]+/.exec(text)?.[0] ?? text.charAt(0)))) return undefined
    let longest: Found<T> | undefined
    for (const { 0: last, index } of text.slice(0, mostPhraseChars + 2).matchAll(phraseEnd)) {
      const end = index + last.length
      const key = keyOf(text.slice(0, end))
      if (end > mostPhraseChars || !this.prefixes.has(key)) break
      const value = this.meanings.get(key)
      if (value !== undefined) longest = { value, text: text.slice(0, end), rest: text.slice(end).trimStart() }
    }
    return longest
  }
}
