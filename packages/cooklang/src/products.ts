import { normalize } from '@stockpot/core'
import { anyLanguage, type Vocabulary } from './languages/vocabulary.ts'

/** Equal for the singular and plural of a word. Plurals that follow no rule are among each language's `foods`. */
export function wordKey(word: string): string {
  const lower = word.toLowerCase()
  return (anyLanguage.words('foods').get(lower)?.toLowerCase() ?? lower)
    .replaceAll('œ', 'oe')
    .replace(/(?<=..[^s])s$|(?<=...e)n$/, '')
    .replace(/(?<=o|ch|sh|x|ss)e$/, '')
    .replace(/(?<=..)(ie|y)$/, 'i')
}

/** Equal for `Egg` and `eggs`, `bay leaf` and `bay leaves`, `Ei` and `Eier`. Never shown. */
export function spellingKey(name: string): string {
  const spelt = normalize(name).replace(/[’‘ʼ`´]/g, "'")
  return spelt
    .split(/[\s\-‐‑]+/)
    .filter(Boolean)
    .map(wordKey)
    .join(' ')
}

/** The size or state that a text starts with, unless it is part of a name such as `crushed tomatoes`. */
export function descriptionAt(text: string, words: Vocabulary): { text: string; rest: string } | undefined {
  const found = words.words('states').at(text) ?? words.words('sizes').at(text)
  if (!found || words.words('names').at(text)) return undefined
  // Japanese has no spaces, and 大根 is not a large root.
  return found.rest === '' || /^[ ,]/.test(text.slice(found.text.length)) ? found : undefined
}

/** The name without its sizes and states: `butter` for `cold butter` and for `beurre fondu`. */
export function productName(name: string): string {
  let rest = name.trim()
  for (let found = descriptionAt(rest, anyLanguage); found?.rest; found = descriptionAt(rest, anyLanguage)) {
    rest = found.rest.replace(/^, ?|^and /, '')
  }
  const words = rest.split(' ')
  const isName = anyLanguage.words('names').get(rest)
  while (!isName && words.length > 1 && descriptionAt(words.at(-1) ?? '', anyLanguage)) words.pop()
  return words.join(' ').replace(/,$/, '') || name
}

/** Equal for names of one thing to buy. Never shown. */
export function productKey(name: string): string {
  const product = productName(name)
  return anyLanguage.words('otherPlurals').get(product) ?? spellingKey(product)
}

/** `garlic cloves` are garlic, counted in cloves. `whole cloves` and `pork ribs` are things of their own. */
export function countedIn(name: string): { name: string; unit: string } | undefined {
  const [, food = '', unit = ''] = /^(.+) (\p{L}+)$/u.exec(name) ?? []
  const isCount = anyLanguage.words('countsAfter').get(unit) && anyLanguage.words('foods').get(productName(food))
  return isCount && !/^ribs?$/i.test(unit) ? { name: food, unit } : undefined
}

export function isTapWater(name: string): boolean {
  return anyLanguage.words('water').get(productName(name)) !== undefined
}
