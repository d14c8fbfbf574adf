/** The entries of a language's list, each as its forms. */
export function entriesOf(list = ''): string[][] {
  return list.split(',').flatMap((entry) => (entry.trim() ? [entry.trim().split('/')] : []))
}

function keyOf(phrase: string): string {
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
  private readonly initials = new Set<string>()

  /** The first meaning of a phrase stands. */
  constructor(entries: Iterable<readonly [string, T]>) {
    for (const [phrase, meaning] of entries) {
      const key = keyOf(phrase)
      if (!this.meanings.has(key)) this.meanings.set(key, meaning)
      this.initials.add(key.charAt(0))
    }
  }

  get(phrase: string): T | undefined {
    return this.meanings.get(keyOf(phrase))
  }

  /** The longest phrase that the text starts with. */
  at(text: string): Found<T> | undefined {
    if (!this.initials.has(keyOf(text.charAt(0)))) return undefined
    const ends = [...text.slice(0, mostPhraseChars + 2).matchAll(phraseEnd)].map((end) => end.index + end[0].length)
    for (const end of ends.reverse()) {
      const value = end <= mostPhraseChars ? this.get(text.slice(0, end)) : undefined
      if (value !== undefined) return { value, text: text.slice(0, end), rest: text.slice(end).trimStart() }
    }
    return undefined
  }
}
