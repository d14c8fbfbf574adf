import type { Language } from './language.ts'
import { languages } from './languages.ts'
import { entriesOf } from './lexicon.ts'
import { english, type Vocabulary, vocabularies } from './vocabulary.ts'

const aliases: Record<string, string> = { no: 'nb', nn: 'nb', sk: 'cs' }
const mostChars = 5000
const word = /[\p{L}\p{M}]+/gu
let speakers: Map<string, string[]> | undefined

function wordsOf(language: Language): Set<string> {
  const { measures, counts, pieces, portions, sizes, states, foods, water, extracts, remarks, some, of, or } = language
  const lists = [...Object.values(measures), counts, pieces, portions, sizes, states, foods, water, extracts, of, or]
  const numbers = [
    language.numbers,
    language.tens,
    language.parts,
    ...Object.values(language.otherNumbers),
    language.one,
  ]
  const phrases = [...lists, ...numbers, remarks, some, language.names].flatMap((list) => entriesOf(list).flat())
  return new Set(
    phrases.flatMap((phrase) => [phrase.replaceAll(' ', ''), phrase].join(' ').toLowerCase().match(word) ?? []),
  )
}

function speakersOf(token: string): string[] {
  if (/[\u3040-\u9FFF]/.test(token)) return ['ja']
  if (/\p{sc=Cyrillic}/u.test(token)) return ['ru']
  if (!speakers) {
    speakers = new Map()
    for (const language of languages) {
      for (const each of wordsOf(language)) speakers.set(each, [...(speakers.get(each) ?? []), language.tag])
    }
    for (const symbol of ['g', 'l']) speakers.delete(symbol)
  }
  return speakers.get(token) ?? []
}

/** The languages that a text may be in, the likeliest first. Its words outweigh the tag that its source gives. */
export function likelyLanguages(text: string, tag = ''): [Vocabulary, ...Vocabulary[]] {
  const given = tag.toLowerCase().split(/[-_]/, 1)[0] ?? ''
  const scores = new Map([['en', 0.25]])
  scores.set(aliases[given] ?? given, 0.75)
  for (const token of text.slice(0, mostChars).toLowerCase().match(word) ?? []) {
    for (const each of speakersOf(token)) scores.set(each, (scores.get(each) ?? 0) + 1)
  }
  const ranked = [...scores].filter(([each]) => vocabularies.has(each)).sort((a, b) => b[1] - a[1])
  const least = (ranked[0]?.[1] ?? 0) / 3
  const [first = english, ...others] = ranked.flatMap(
    ([each, score]) => (score >= least && vocabularies.get(each)) || [],
  )
  return [first, ...others]
}
