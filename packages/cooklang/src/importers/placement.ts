import type { Vocabulary } from '../languages/vocabulary.ts'
import { descriptionAt } from '../products.ts'
import { measureOf, unitKey } from '../units.ts'
import { withoutBrackets } from './brackets.ts'
import type { DraftIngredient } from './draft.ts'
import { amountAt, type LineAmount, vagueAmountAt } from './line-amounts.ts'
import { mostPhraseWords, Phrases, type Word, wordsIn } from './phrases.ts'

/** The words of a step that an ingredient takes the place of. */
export interface Placement {
  ingredient: DraftIngredient
  from: number
  to: number
}

/** Words of a step that name a food of the list. */
interface Mention {
  candidates: DraftIngredient[]
  from: number
  to: number
  /** The amount that the step gives it, and where that starts. */
  said?: LineAmount & { from: number }
  /** The step takes only some of it, or more of it. */
  isPart: boolean
}

const mostLeadChars = 60

/**
 * For each step, where it first names an ingredient. A wrong place is worse than none, so an ingredient stays
 * unplaced when the words could mean another one, or when a step gives it another amount or takes a part of it.
 */
export function placeIngredients(ingredients: DraftIngredient[], steps: string[], words: Vocabulary): Placement[][] {
  const phrases = new Phrases(ingredients, words)
  const positions = new Map(ingredients.map((ingredient, index) => [ingredient, index]))
  const mentioned = steps.map((text) => mentionsIn(text, phrases, words))
  const settled = new Set<DraftIngredient>()
  return mentioned.map((mentions, step) => {
    const named = new Set(mentions.flatMap(({ candidates }) => (candidates.length === 1 && !settled.has(candidates[0] as DraftIngredient) ? candidates : [])))
    const hasNeighbour = (ingredient: DraftIngredient): boolean =>
      [-1, 1].some((side) => {
        const neighbour = ingredients[(positions.get(ingredient) ?? 0) + side]
        return neighbour && named.has(neighbour) && neighbour.group === ingredient.group
      })
    return mentions.flatMap((mention): Placement[] => {
      const ingredient = meantBy(mention, listedBy(mention.candidates, step), named, hasNeighbour)
      if (!ingredient || settled.has(ingredient)) return []
      settled.add(ingredient)
      const { said, from, to } = mention
      if (!ingredient.quantity) return [{ ingredient, from, to }]
      if (said) return isSameAmount(said, ingredient) ? [{ ingredient, from: said.from, to }] : []
      return mention.isPart ? [] : [{ ingredient, from, to }]
    })
  })
}

/** Where the source lists ingredients by step, those of the latest step so far. */
function listedBy(candidates: DraftIngredient[], step: number): DraftIngredient[] {
  const listed = candidates.filter((each) => (each.step ?? 0) <= step)
  const latest = Math.max(...listed.map((each) => each.step ?? 0))
  return listed.filter((each) => (each.step ?? 0) === latest)
}

/** Of several with one name: the one with the amount said, or the one listed beside another that this step adds. */
function meantBy(
  { said }: Mention,
  candidates: DraftIngredient[],
  named: Set<DraftIngredient>,
  hasNeighbour: (ingredient: DraftIngredient) => boolean,
): DraftIngredient | undefined {
  if (candidates.length <= 1) return candidates[0]
  const fitting = said ? candidates.filter((each) => isSameAmount(said, each)) : candidates.filter((each) => !named.has(each))
  const [only, other] = fitting.length === 1 && said ? fitting : fitting.filter(hasNeighbour)
  return other ? undefined : only
}

function isSameAmount(said: LineAmount, { quantity, unit = '' }: DraftIngredient): boolean {
  if (!said.quantity || !quantity) return false
  const [spoken, listed] = [measureOf(said.unit ?? null), measureOf(unit)]
  const factor = spoken && spoken.kind === listed?.kind ? spoken.size / listed.size : 1
  const isClose = (a: number, b: number): boolean => Math.abs(a * factor - b) <= b * 1e-6
  const isSameUnit = factor !== 1 || unitKey(said.unit ?? '') === unitKey(unit) || (!said.unit && !listed)
  return isSameUnit && isClose(said.quantity.low, quantity.low) && isClose(said.quantity.high, quantity.high)
}

function mentionsIn(text: string, phrases: Phrases, words: Vocabulary): Mention[] {
  const all = wordsIn(text)
  const touches = (a?: Word, b?: Word): boolean => !!a && !!b && /^[ '’%-]*$/.test(text.slice(a.to, b.from))
  const mentions: Mention[] = []
  for (let at = 0; at < all.length; at++) {
    const run = all.slice(at, at + mostPhraseWords)
    // "Lemon, juice" and "olive. Oil" are not one name.
    const gap = run.findIndex((word, index) => index > 0 && !touches(run[index - 1], word))
    if (gap > 0) run.length = gap
    while (run.length > 0 && !phrases.meaningsOf(run)) run.pop()
    if (run.length === 0) continue
    let [first, last] = [at, at + run.length - 1]
    at = last
    const floor = mentions.at(-1)?.to ?? 0
    let candidates = phrases.meaningsOf(run) ?? []
    // The step may repeat more of the line, as in "melted butter" or "garlic cloves", and that tells which is meant.
    const narrow = (word: Word | undefined): boolean => {
      const isFiller = word && (['and', 'or', 'of', 'the', 'one', 'remarks', 'part'] as const).some((list) => words.words(list).get(word.text))
      if (!word || isFiller || word.from < floor || word.text.length < 3) return false
      const having = candidates.filter((each) => wordsIn(`${each.name} ${each.note ?? ''} ${measureOf(each.unit ?? null) ? '' : (each.unit ?? '')}`).some(({ key }) => key === word.key))
      if (having.length > 0) candidates = having
      return having.length > 0
    }
    const describes = (word?: Word): boolean => !!word && (!!descriptionAt(word.text, words) || candidates.some(({ name }) => name.toLowerCase().includes(word.text.toLowerCase())))
    while (touches(all[first - 1], all[first]) && describes(all[first - 1]) && narrow(all[first - 1])) first--
    const isOwn = (word?: Word): boolean => !!word && (['countsAfter', 'extracts'] as const).some((list) => words.words(list).get(word.text))
    if (touches(all[last], all[last + 1]) && isOwn(all[last + 1]) && narrow(all[last + 1])) at = ++last

    const [before, after] = [all[first - 1], all[last + 1]]
    const [from, to] = [all[first]?.from ?? 0, all[last]?.to ?? 0]
    const isOtherFood =
      (touches(all[last], after) && words.words('products').get(after?.text ?? '')) ||
      (touches(before, all[first]) && words.words('varieties').get(before?.text ?? '') && (before?.from ?? 0) >= floor && !narrow(before))
    // In "butter the dish" it is a verb, and in "butter-soaked" no noun either.
    const isNoNoun = /^(?: (?:the|an?|your|it|them) |-\p{L}|['’]s )/u.test(text.slice(to, to + 7)) || /^(?:cream|oil|salt|flour|butter|pepper) (?:together|both|each|generously|well)/i.test(text.slice(from, to + 12))
    if (isOtherFood || isNoNoun) continue
    mentions.push({ candidates, from, to, ...leadOf(text, Math.max(floor, from - mostLeadChars), from, words) })
  }
  return mentions
}

/** What the words before a mention say of how much is taken. */
function leadOf(text: string, floor: number, end: number, words: Vocabulary): Pick<Mention, 'said' | 'isPart'> {
  const clause = /(?:[^.,;:!]|(?<=\d)[.,](?=\d)|(?<=\b\p{L}{1,4})\.(?= [\p{Ll}(]))*$/u.exec(text.slice(floor, end))?.[0] ?? ''
  const start = end - clause.length
  const isFiller = (word: string): boolean =>
    (['of', 'the', 'adjectives', 'sizes', 'states', 'part'] as const).some((list) => words.words(list).get(word))
  const onlyFillers = (rest: string): boolean => wordsIn(rest).every((word) => isFiller(word.text))
  let isPart = false
  for (const { index } of clause.matchAll(/(?<![\p{L}\p{N}/.,-])[\p{L}\p{N}]/gu)) {
    const written = withoutBrackets(clause.slice(index)).text
    const rest = words.words('part').at(written)?.rest ?? words.words('some').at(written)?.rest
    const vague = rest === undefined ? undefined : (vagueAmountAt(`${written} x`, words)?.rest.slice(0, -1) ?? rest)
    isPart ||= rest !== undefined && (onlyFillers(rest) || onlyFillers(vague ?? rest))
    // The "more" of "1 more tablespoon" hides the unit.
    const plain = written.split(' ').filter((word, at) => at === 0 || !words.words('part').get(word)).join(' ').replace(/ each\b/, '')
    const amount = amountAt(plain, words)
    if (!amount || !onlyFillers(amount.rest)) continue
    // "Half the onion" is a share, whatever the list's number.
    const isShare = !amount.unit && (amount.quantity?.high ?? 1) < 1 && wordsIn(amount.rest).length > 0
    if (isShare || plain !== written) return { isPart: true }
    return { said: { ...amount, from: start + index }, isPart }
  }
  return { isPart }
}
