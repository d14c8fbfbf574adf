import { normalize } from '../unicode.ts'

/** An `@` that is not part of a word or an email address. Scripts that have no spaces may stand before one. */
const AT_SIGN = /(?<![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}_./@-])@/gu
const WORD_GOES_ON = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}\p{M}_{]|^-[\p{L}\p{N}]/u
/** `@salt{}` is an ingredient. */
const UNKNOWN_NAME = /^[\p{L}\p{M}\p{N}_-]{1,100}(?![\p{L}\p{M}\p{N}_-]|[^@\n{}]{0,40}\{)/u

export interface Mentions {
  /** Those of the given names that the text mentions. */
  names: string[]
  /** The words after an `@` that begin none of them. */
  unknown: string[]
}

/** Case does not matter, and after each `@` the longest name wins: `@Sam Lee` is not also `@Sam`. */
export function findMentions(text: string, names: readonly string[]): Mentions {
  const keyOf = (name: string): string => normalize(name, 'NFC').toLowerCase()
  const keys = [...new Set(names.map(keyOf))].sort((a, b) => b.length - a.length)
  const found = new Set<string>()
  const unknown = new Set<string>()
  for (const { index } of text.matchAll(AT_SIGN)) {
    const rest = text.slice(index + 1, index + 401)
    const lower = keyOf(rest)
    const key = keys.find((one) => lower.startsWith(one) && !WORD_GOES_ON.test(lower.slice(one.length)))
    const word = key ?? UNKNOWN_NAME.exec(rest)?.[0]
    if (word) (key ? found : unknown).add(word)
  }
  return { names: [...new Set(names)].filter((name) => found.has(keyOf(name))), unknown: [...unknown] }
}
