// What a line of a recipe looks like, when nothing says what it is.
import { ingredientIn } from './ingredient-lines.ts'

/** `1.`, `2)`, `Step 3` and `4️⃣`, but not `1.5 kg`. */
export const stepNumber =
  /^(?:(?:step|schritt|[ée]tape|paso|passo|stap|steg|krok|шаг) ?\d{1,2}\b[.):]?|\(?\d{1,2}(?:[.)．、](?!\d)|\uFE0F?\u20E3)|[①-⑳])\s*/iu
export const bullet = /^(?:[-*–—+]\s|[•▢□☐◦▪●·・✓✔]\uFE0F?)\s*/u

const verbs =
  `add arrange bake beat blend blitz boil break bring brown brush chill chop coat combine cook cool cover crack cut divide
  drain drizzle enjoy fill fold fry garnish grate grease grill heat knead leave let marinate mash meanwhile melt mix peel place pour
  preheat put reduce refrigerate remove rest rinse roast roll rub sauté saute scatter season serve set sift simmer slice soak soften
  spread sprinkle steam stir strain take then toss transfer turn wash whip whisk`.split(/\s+/)
/** Foods whose first word is also an order. */
const namesFood =
  /^(?:brown (?:sugar|rice|bread|lentils|onions?)|roast \w+|mash|cool whip|(?:slice|drizzle|sprinkle) of .*|cut \w+)(?:$|,)/i

export function hasAmount(line: string): boolean {
  return line.length <= 200 && ingredientIn(line).quantity !== undefined
}

function startsWithVerb(line: string): boolean {
  return verbs.includes(/^\p{L}+(?![\p{L}-])/u.exec(line)?.[0].toLowerCase() ?? '') && !namesFood.test(line)
}

/** Words outside brackets. In a script without spaces, three characters count as one. */
function lengthOf(line: string): number {
  const plain = line.replace(/\([^()]*\)/g, '')
  return (plain.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,3}|\p{L}+/gu) ?? []).length
}

/** `unclear` is a line that could be either: `salt and pepper`, or `all in the oven`. */
export function shapeOf(written: string): 'ingredient' | 'step' | 'unclear' {
  const line = written.replace(stepNumber, '').replace(bullet, '')
  const length = lengthOf(line)
  const isSentence = /[.!。！]$/.test(line)
  if (/^[(~]?\p{N}/u.test(line) && hasAmount(line))
    return length > 24 || (isSentence && length > 12) ? 'step' : 'ingredient'
  const isBroken = /\p{Ll}-$/u.test(line)
  if (startsWithVerb(line) || length > 14 || ((isSentence || isBroken) && length > 4)) return 'step'
  // Amounts in words are also found in steps: "in a bowl", "with a little oil".
  if (length <= (/\p{N}/u.test(line) ? 10 : 5) && hasAmount(line)) return 'ingredient'
  return stepNumber.test(written) ? 'step' : 'unclear'
}

export const isShort = (line: string): boolean => lengthOf(line) <= 7 && !/[.!。！]$/.test(line)
