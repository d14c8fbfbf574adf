import { english, type Vocabulary } from '../languages/vocabulary.ts'
import { descriptionAt } from '../products.ts'
import { measureOf } from '../units.ts'
import { withoutBrackets } from './brackets.ts'
import type { DraftIngredient } from './draft.ts'
import { amountAt, type LineAmount, vagueAmountAt } from './line-amounts.ts'
import { type Meaning, mostPhraseWords, type Phrases, type Word, wordsIn } from './phrases.ts'

/** Words of a step that name a food of the list. */
export interface Mention {
  candidates: DraftIngredient[]
  from: number
  to: number
  /** The amount that the step gives it, and where that starts. */
  said?: LineAmount & { from: number }
  /** The step takes only some of it, or more of it. */
  isPart: boolean
  /** It takes this share, as in `half the onion`, or all that is left. `from` is where those words start. */
  share?: { of: number | 'rest'; from: number }
}

const mostLeadChars = 60

export function mentionsIn(text: string, phrases: Phrases, words: Vocabulary): Mention[] {
  const all = wordsIn(text)
  const touches = (a?: Word, b?: Word): boolean => !!a && !!b && /^[ '’%-]*$/.test(text.slice(a.to, b.from))
  const mentions: Mention[] = []
  let sure = 0
  for (let at = 0; at < all.length; at++) {
    const run = all.slice(at, at + mostPhraseWords)
    // "Lemon, juice" and "olive. Oil" are not one name.
    const gap = run.findIndex((word, index) => index > 0 && !touches(run[index - 1], word))
    if (gap > 0) run.length = gap
    while (run.length > 0 && !phrases.meaningOf(run)) run.pop()
    if (run.length === 0) continue
    let [first, last] = [at, at + run.length - 1]
    at = last
    const floor = mentions.at(-1)?.to ?? 0
    let { candidates, isLoose } = phrases.meaningOf(run) as Meaning
    // The step may repeat more of the line, as in "melted butter" or "garlic cloves", and that tells which is meant.
    const narrow = (word: Word | undefined): boolean => {
      const isFiller =
        word &&
        (['and', 'or', 'of', 'the', 'one', 'remarks', 'part'] as const).some((list) => words.words(list).get(word.text))
      if (!word || isFiller || word.from < floor || word.text.length < 3) return false
      const having = candidates.filter((each) =>
        wordsIn(`${each.name} ${each.note ?? ''} ${measureOf(each.unit ?? null) ? '' : (each.unit ?? '')}`).some(
          ({ key }) => key === word.key,
        ),
      )
      if (having.length > 0) candidates = having
      return having.length > 0
    }
    const describes = (word?: Word): boolean =>
      !!word &&
      (!!descriptionAt(word.text, words) ||
        candidates.some(({ name }) => name.toLowerCase().includes(word.text.toLowerCase())))
    while (touches(all[first - 1], all[first]) && describes(all[first - 1]) && narrow(all[first - 1])) first--
    const isOwn = (word?: Word): boolean =>
      !!word && (['countsAfter', 'extracts'] as const).some((list) => words.words(list).get(word.text))
    if (touches(all[last], all[last + 1]) && isOwn(all[last + 1]) && narrow(all[last + 1])) at = ++last

    const [before, after] = [all[first - 1], all[last + 1]]
    const [from, to] = [all[first]?.from ?? 0, all[last]?.to ?? 0]
    const isOtherFood =
      (touches(all[last], after) && words.words('products').get(after?.text ?? '')) ||
      (touches(before, all[first]) &&
        words.words('varieties').get(before?.text ?? '') &&
        (before?.from ?? 0) >= floor &&
        !narrow(before))
    // In "butter the dish" it is a verb, and in "butter-soaked" no noun either.
    const isNoNoun =
      /^(?: (?:the|an?|your|it|them) |-\p{L}|['’]s )/u.test(text.slice(to, to + 7)) ||
      /^(?:cream|oil|salt|flour|butter|pepper) (?:together|both|each|generously|well)/i.test(text.slice(from, to + 12))
    // Beside salt, pepper is the spice.
    if (words === english && /salt,? (?:and |& )?pepper$/i.test(text.slice(Math.max(0, from - 10), to))) {
      candidates = candidates.filter(({ name }) => !/bell|chil|red|green|jalap|flakes|peppers/i.test(name))
    }
    if (isOtherFood || isNoNoun) continue
    const lead = leadOf(text, Math.max(floor, from - mostLeadChars), from, words)
    // "Butter (2 tbsp)" gives its amount afterwards.
    const bracket = /^ ?\(([^()]{1,30})\)/.exec(text.slice(to, to + 40))
    const said = !lead.said && bracket && amountAt(bracket[1] ?? '', words)
    const afterwards = bracket && said && said.rest === '' && { said: { ...said, from }, to: to + bracket[0].length }
    if (afterwards) while ((all[at + 1]?.from ?? Infinity) < afterwards.to) at++
    mentions.push({ candidates, from, to, ...lead, ...afterwards })
    if (!isLoose) sure++
  }
  // "Let the chili rest" means the dish. Among other foods it means the powder.
  return sure > 0 ? mentions : []
}

/** What the words before a mention say of how much is taken. */
function leadOf(
  text: string,
  floor: number,
  end: number,
  words: Vocabulary,
): Pick<Mention, 'said' | 'isPart' | 'share'> {
  const clause =
    /(?:[^.,;:!]|(?<=\d)[.,](?=\d)|(?<=\b\p{L}{1,4})\.(?= [\p{Ll}(]))*$/u.exec(text.slice(floor, end))?.[0] ?? ''
  const start = end - clause.length
  const isFiller = (word: string): boolean =>
    (['of', 'the', 'adjectives', 'sizes', 'states', 'part'] as const).some(
      (list) => words.words(list).get(word) ?? words.words(list).get(`${word}'`),
    )
  const onlyFillers = (rest: string): boolean => wordsIn(rest).every((word) => isFiller(word.text))
  let isPart = false
  let share: Mention['share']
  for (const { index } of clause.matchAll(/(?<![\p{L}\p{N}/.,-])[\p{L}\p{N}]/gu)) {
    const written = withoutBrackets(clause.slice(index)).text
    const rest = words.words('part').at(written)?.rest ?? words.words('some').at(written)?.rest
    const vague = rest === undefined ? undefined : (vagueAmountAt(`${written} x`, words)?.rest.slice(0, -1) ?? rest)
    isPart ||= rest !== undefined && (onlyFillers(rest) || onlyFillers(vague ?? rest))
    if (words.words('rest').at(written) && onlyFillers(rest ?? '')) share = { of: 'rest', from: end }
    // The "more" of "1 more tablespoon" hides the unit.
    const plain = written
      .split(' ')
      .filter((word, at) => at === 0 || !words.words('part').get(word))
      .join(' ')
    const more = plain !== written && !words.words('rest').at(written.split(' ').at(-1) ?? '')
    const amount = amountAt(plain, words)
    // "1 tsp each of salt and cumin" is an amount for both, so neither may take its place.
    if (amount && /^each\b/.test(amount.rest)) return { isPart: true }
    if (!amount || !onlyFillers(amount.rest)) continue
    // "Half the onion" is a share, whatever the list's number.
    const isShare = !amount.unit && (amount.quantity?.high ?? 1) < 1 && wordsIn(amount.rest).length > 0
    if (isShare && !share) return { isPart: true, share: { of: amount.quantity?.low ?? 1, from: start + index } }
    if (isShare || more) return { isPart: true }
    return { said: { ...amount, from: start + index }, isPart }
  }
  return { isPart, share }
}
