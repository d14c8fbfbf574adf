import { english, type ListName, type Vocabulary } from '../languages/vocabulary.ts'
import { readSpokenSpan } from '../numbers.ts'
import { descriptionAt } from '../products.ts'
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
  /** It is a plural where the list has singulars: `the sugars`. */
  isPlural: boolean
  /** It is the juice or zest of a fruit that is listed whole. */
  isExtract: boolean
  /** The step does not add it here: it stands in a heading, greases a tin, or is water to rinse with. */
  aside?: 'heading' | 'greasing' | 'rinsing'
  /** It takes this share, as in `half the onion`, or all that is left. `from` is where those words start. */
  share?: { of: number | 'rest'; from: number }
}

/** Words of a step, by their places, that stand for an ingredient. */
type Run = Omit<Meaning, 'all'> & { isPlural: boolean; first: number; last: number }

const mostLeadChars = 60

/** Finds the foods of a list in one step. */
class StepReader {
  private readonly all: Word[]
  /** The first word that no phrase has taken yet. */
  private passed = 0

  constructor(
    private readonly text: string,
    private readonly phrases: Phrases,
    private readonly words: Vocabulary,
  ) {
    this.all = wordsIn(text)
  }

  mentions(): Mention[] {
    const mentions: Mention[] = []
    let isSure = false
    for (const [at, word] of this.all.entries()) {
      const floor = mentions.at(-1)?.to ?? 0
      const run =
        word.from >= floor && at >= this.passed && this.phrases.canStartWith(word) ? this.phraseAt(at) : undefined
      if (!run) continue
      this.passed = run.last + 1
      const mention = this.mentionOf(this.widened(run, floor), floor)
      if (mention) mentions.push(mention)
      isSure ||= !!mention && !run.isLoose
    }
    // "Let the chili rest" means the dish. Among other foods it means the powder.
    return isSure ? mentions : []
  }

  /** Whether the word at this place and the next have only a space between them: "lemon, juice" is no name. */
  private touchesNext(at: number): boolean {
    const [word, next] = [this.all[at], this.all[at + 1]]
    return !!word && !!next && /^[ '’%-]*$/.test(this.text.slice(word.to, next.from))
  }

  private isIn(list: ListName, at: number): boolean {
    return this.words.words(list).get(this.all[at]?.text ?? '') !== undefined
  }

  /** The longest run of words from here that stands for an ingredient. */
  private phraseAt(first: number): Run | undefined {
    let last = first
    while (last - first + 1 < mostPhraseWords && this.touchesNext(last)) last++
    for (; last >= first; last--) {
      const meaning = this.phrases.meaningOf(this.all.slice(first, last + 1))
      if (!meaning) continue
      const isPlural =
        this.words === english &&
        /[^s]s$/.test(this.all[last]?.text ?? '') &&
        meaning.all.every(({ name }) => !name.endsWith('s'))
      // "The peppers" are those that are counted, and not the spice.
      const counted = meaning.all.filter(({ quantity, unit }) => quantity && !unit)
      const candidates = !isPlural ? meaning.candidates : counted.length > 0 ? counted : meaning.all
      return { candidates, isLoose: meaning.isLoose, isPlural, first, last }
    }
    return undefined
  }

  /** Those whose lines hold the word at this place. */
  private having(candidates: DraftIngredient[], at: number): DraftIngredient[] {
    const isFiller = (['and', 'or', 'of', 'the', 'one', 'remarks', 'part'] as const).some((list) => this.isIn(list, at))
    const word = this.all[at]
    if (!word || isFiller || word.text.length < 3) return []
    return candidates.filter((each) => this.phrases.isInLine(word, each))
  }

  /** The step may repeat more of the line, as in "melted butter" or "garlic cloves", and that tells which is meant. */
  private widened(run: Run, floor: number): Run {
    let { candidates, first, last } = run
    for (
      let word = this.all[first - 1];
      word && word.from >= floor && this.touchesNext(first - 1);
      word = this.all[first - 1]
    ) {
      const lower = word.text.toLowerCase()
      const describes =
        descriptionAt(lower, this.words) || candidates.some(({ name }) => name.toLowerCase().includes(lower))
      const having = describes ? this.having(candidates, first - 1) : []
      if (having.length === 0) break
      candidates = having
      first--
    }
    const isOwn = this.touchesNext(last) && (this.isIn('countsAfter', last + 1) || this.isIn('extracts', last + 1))
    const having = isOwn ? this.having(candidates, last + 1) : []
    return having.length > 0
      ? { ...run, candidates: having, first, last: last + 1 }
      : { ...run, candidates, first, last }
  }

  /** Undefined where the words around the run give it another meaning. */
  private mentionOf({ candidates, isPlural, first, last }: Run, floor: number): Mention | undefined {
    const { text, all, words } = this
    const isExtract =
      this.touchesNext(last) &&
      /^(?:juice|zest)$/i.test(all[last + 1]?.text ?? '') &&
      candidates.every(({ unit }) => !unit)
    const [from, to] = [all[first]?.from ?? 0, all[isExtract ? last + 1 : last]?.to ?? 0]
    const isProduct = !isExtract && this.touchesNext(last) && this.isIn('products', last + 1)
    const isVariety =
      this.touchesNext(first - 1) && this.isIn('varieties', first - 1) && (all[first - 1]?.from ?? 0) >= floor
    if (isProduct || (isVariety && this.having(candidates, first - 1).length === 0) || isNoNoun(text, from, to))
      return undefined

    // Beside salt, pepper is the spice.
    const isSpice = /salt,? (?:and |& )?pepper$/i.test(text.slice(Math.max(0, from - 10), to))
    const lead = leadOf(text, Math.max(floor, from - mostLeadChars), from, words)
    // "Butter (2 tbsp)" gives its amount afterwards.
    const bracket = lead.said ? null : /^ ?\(([^()]{1,30})\)/.exec(text.slice(to, to + 40))
    const said = bracket && amountAt(bracket[1] ?? '', words)
    return {
      candidates: candidates.filter(({ name }) => !isSpice || !/bell|chil|red|green|jalap|flakes|peppers/i.test(name)),
      from,
      to,
      isExtract,
      isPlural,
      aside: asideAt(text, from, to),
      ...lead,
      ...(bracket && said?.rest === '' && { said: { ...said, from }, to: to + bracket[0].length }),
    }
  }
}

const adds =
  /\b(?:add|pour|cover|soak|fill|return|place|put|combine|stir|bring|mix|whisk|beat|cream|melt|heat|spread|layer|arrange|sprinkle|press|transfer|cook|boil|toss|then)\b/i

function asideAt(text: string, from: number, to: number): Mention['aside'] {
  const heading = from < 80 && /^(?:to (?:make|prepare)|for the|make the|prepare the) [^.:,]{1,60}:/i.exec(text)?.[0]
  if (heading && to < heading.length) return 'heading'
  const before = text.slice(Math.max(0, from - 150), from)
  const [, verb = '', since = ''] = /\b(grease|rinse|wash|drain)\b([^.;!]*)$/i.exec(before) ?? []
  if (verb === '' || adds.test(since)) return undefined
  if (/grease/i.test(verb)) return 'greasing'
  return /water$/i.test(text.slice(from, to)) ? 'rinsing' : undefined
}

/** In "butter the dish" and "cream together" the word is a verb, and in "butter-soaked" no noun either. */
function isNoNoun(text: string, from: number, to: number): boolean {
  const isVerb = /^(?:cream|oil|salt|flour|butter|pepper) (?:together|both|each|generously|well)/i.test(
    text.slice(from, to + 12),
  )
  const isSecondVerb = /(?:\bgrease|(?:^|[.:] |ly )(?:butter|oil)) (?:and|&) flour$/i.test(
    text.slice(Math.max(0, from - 20), to),
  )
  return isVerb || isSecondVerb || /^(?: (?:the|an?|your|it|them) |-\p{L}|['’]s )/u.test(text.slice(to, to + 7))
}

export function mentionsIn(text: string, phrases: Phrases, words: Vocabulary): Mention[] {
  return new StepReader(text, phrases, words).mentions()
}

/** What the words before a mention say of how much is taken. */
function leadOf(
  text: string,
  floor: number,
  end: number,
  words: Vocabulary,
): Pick<Mention, 'said' | 'isPart' | 'share'> {
  const clause =
    /(?:[^.,;:!]|(?<=\d)[.,](?=\d)|(?<=\p{N} ?\p{L}{1,4})\.(?= (?:of )?$)|(?<=\b\p{L}{1,4})\.(?= [\p{Ll}(]))*$/u.exec(
      text.slice(floor, end),
    )?.[0] ?? ''
  const start = end - clause.length
  const isFiller = (word: string): boolean =>
    (['of', 'the', 'adjectives', 'sizes', 'states', 'part'] as const).some(
      (list) => words.words(list).get(word) ?? words.words(list).get(`${word}'`),
    )
  const onlyFillers = (rest: string): boolean => wordsIn(rest).every((word) => isFiller(word.text))
  let isPart = false
  let share: Mention['share']
  for (const { index } of clause.matchAll(/(?<![\p{L}\p{N}/.,-])[\p{L}\p{N}]/gu)) {
    const written = clause.includes('(') ? withoutBrackets(clause.slice(index)).text : clause.slice(index).trimEnd()
    const rest = words.words('part').at(written)?.rest ?? words.words('some').at(written)?.rest
    const vague = rest === undefined ? undefined : (vagueAmountAt(`${written} x`, words)?.rest.slice(0, -1) ?? rest)
    isPart ||= rest !== undefined && (onlyFillers(rest) || onlyFillers(vague ?? rest))
    if (words.words('rest').at(written) && onlyFillers(rest ?? '')) share = { of: 'rest', from: end }
    if (!readSpokenSpan(words.words('about').at(written)?.rest ?? written, words)) continue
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
