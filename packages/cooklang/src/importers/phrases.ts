import { groupsOf } from '../amounts.ts'
import { entriesOf } from '../languages/lexicon.ts'
import { english, type Vocabulary } from '../languages/vocabulary.ts'
import { wordKey } from '../products.ts'
import type { DraftIngredient } from './draft.ts'

export interface Word {
  text: string
  key: string
  from: number
  to: number
}

export interface Meaning {
  candidates: DraftIngredient[]
  /** The phrase leaves out a word that makes another thing of it, as `chili` does of `chili powder`. */
  isLoose: boolean
  /** With the less sure ones, which a plural such as `sugars` takes in too. */
  all: DraftIngredient[]
}

export const mostPhraseWords = 8
/** More than this many of one name cannot be told apart, and need not be searched. */
const mostNamesakes = 20
/** Where `phrasesFor` puts a name's last words. */
const shortenedRank = 2
const segmenter = new Intl.Segmenter('ja', { granularity: 'word' })

export function wordsIn(text: string): Word[] {
  return [...text.matchAll(/[\p{L}\p{M}\p{N}]+|&/gu)].flatMap(({ 0: run, index }) => {
    const unspaced = run.length < 1000 && /[\u3040-\u9FFF]/.test(run)
    return (unspaced ? [...segmenter.segment(run)] : [{ segment: run, index: 0 }]).map(({ segment, index: at }) => {
      const key =
        segment === '&'
          ? 'and'
          : wordKey(segment)
              .normalize('NFD')
              .replace(/[\u0300-\u036F]/g, '')
      return { text: segment, key, from: index + at, to: index + at + segment.length }
    })
  })
}

const keysIn = (text: string): string[] => wordsIn(text).map(({ key }) => key)

/** The words that a step may use for an ingredient, from the surest to the least sure. */
export class Phrases {
  private readonly lineKeys = new Map<DraftIngredient, Set<string>>()
  private readonly firstWords: Set<string>
  private readonly omitted: Set<string>
  private readonly kinds: { general: string; members: string[] }[]
  private readonly meanings: Map<string, Meaning>

  constructor(
    ingredients: DraftIngredient[],
    private readonly words: Vocabulary,
  ) {
    const { omitted, kinds = {} } = words.languages[0] ?? {}
    this.omitted = new Set(keysIn(omitted ?? ''))
    this.kinds = Object.entries(kinds).map(([general, list]) => ({
      general: keysIn(general).join(' '),
      members: entriesOf(list).map(([member = '']) => keysIn(member).join(' ')),
    }))
    const ranked = ingredients.flatMap((ingredient) =>
      this.phrasesFor(ingredient.name).flatMap((phrases, rank) =>
        phrases.map((phrase) => ({ ingredient, phrase, rank })),
      ),
    )
    // A surer phrase outranks a less sure one: "sugar" is not "brown sugar" where there is plain sugar too.
    this.meanings = new Map(
      groupsOf(ranked, ({ phrase }) => phrase).map((group) => {
        const best = group.reduce((least, { rank }) => Math.min(least, rank), Infinity)
        const meant = new Set(group.flatMap(({ ingredient, rank }) => (rank === best ? ingredient : [])))
        const [{ phrase }] = group
        const candidates = meant.size > mostNamesakes ? [] : [...meant]
        const lastWords = candidates.map(({ name }) => name.split(' ').at(-1) ?? '')
        const isLoose = lastWords.some((last) => words.words('products').get(last) && !phrase.endsWith(wordKey(last)))
        const all = [
          ...new Set(
            group.flatMap(({ ingredient, rank }) => (rank <= Math.max(best, shortenedRank) ? ingredient : [])),
          ),
        ]
        return [phrase, { candidates, isLoose, all: all.length > mostNamesakes ? [] : all }]
      }),
    )
    this.firstWords = new Set([...this.meanings.keys()].map((phrase) => phrase.split(' ', 1)[0] ?? ''))
  }

  canStartWith({ key }: Word): boolean {
    return this.firstWords.has(key)
  }

  /** The ingredients that these words could mean. */
  meaningOf(run: Word[]): Meaning | undefined {
    return this.meanings.get(run.map(({ key }) => key).join(' '))
  }

  isInLine({ key }: Word, ingredient: DraftIngredient): boolean {
    const { name, note = '', unit = '' } = ingredient
    const keys = this.lineKeys.get(ingredient) ?? new Set(keysIn(`${name} ${note} ${unit}`))
    this.lineKeys.set(ingredient, keys)
    return keys.has(key)
  }

  private phrasesFor(name: string): string[][] {
    const { words } = this
    const all = wordsIn(name)
    const whole = all.map(({ key }) => key).join(' ')
    if (all.length > 2 * mostPhraseWords) return []
    const isA = (list: 'or' | 'and' | 'of' | 'the' | 'adjectives', { text }: Word): boolean =>
      words.words(list).get(text) !== undefined
    // Either half of "butter or oil" stands for it. The last word of "salt and pepper" does not.
    const choices: Word[][] = [[]]
    for (const word of all) isA('or', word) ? choices.push([]) : choices.at(-1)?.push(word)
    const clause = all.find((word, at) => at > 0 && /^(?:with|in|on)$/.test(word.text))
    if (clause && words === english) return [[whole], ...this.phrasesFor(name.slice(0, clause.from)).slice(1)]
    if (all.some((word) => isA('and', word) || word.text === '&')) return [[whole], [], this.pairIn(all)]
    // The "chicken" of "chicken or beef stock" is no chicken.
    const sharesNoun = (choice: Word[]): boolean =>
      choice.length === 1 &&
      choice !== choices.at(-1) &&
      (choices.at(-1)?.length ?? 0) > 1 &&
      !/^(?:butter|ghee|water|honey)$/.test(choice[0]?.key ?? '')
    const names = choices.filter((choice) => !sharesNoun(choice))
    const { nounFirst } = words.languages[0] ?? {}
    const shortened = (choice: Word[]): string[] =>
      choice.flatMap((_, at) => {
        const part = nounFirst ? choice.slice(0, at + 1) : choice.slice(at)
        const edge = part.at(nounFirst ? -1 : 0) as Word
        const isEmpty = part.every((word) => isA('adjectives', word) || /^\P{L}*$|^.$/u.test(word.text))
        return isEmpty || isA('of', edge) || isA('the', edge) ? [] : part.map(({ key }) => key).join(' ')
      })
    const stems = names.flatMap((choice) =>
      [1, 2].flatMap((cut) =>
        choice.slice(-cut).every(({ key }) => this.omitted.has(key)) ? [choice.slice(0, -cut)] : [],
      ),
    )
    const short = names.flatMap(shortened)
    // "Pork chops" for "pork rib chops".
    const outer = names.flatMap((choice) =>
      nounFirst ? [] : choice.slice(0, -2).map(({ key }) => `${key} ${choice.at(-1)?.key}`),
    )
    const stemmed = [...stems.flatMap(shortened), ...outer]
    const general = this.kinds.flatMap(({ general, members }) =>
      members.some((member) => short.includes(member) || stemmed.includes(member)) ? general : [],
    )
    const isVague = (phrase: string): boolean =>
      /^(?:half|piece|chunk|cube|slice|strip|wedge|ring|stick|mix|blend|roast|chop|mince|white|top|sauce|powder|paste|seed|seasoning|dough|topping|filling|meal|baking|cooking)$/.test(
        phrase,
      )
    // Some write "corn starch" in the list and "cornstarch" in the step.
    const joined = short.filter((phrase) => phrase.split(' ').length === 2).map((phrase) => phrase.replace(' ', ''))
    const usual = names.map((choice) =>
      choice
        .filter(({ text }) => !words.words('usual').get(text))
        .map(({ key }) => key)
        .join(' '),
    )
    return [
      [whole],
      usual,
      [...short, ...joined].filter((phrase) => !isVague(phrase)),
      [...stemmed.filter((phrase) => !isVague(phrase)), ...general],
    ]
  }

  /** "Salt and pepper" for "kosher salt and black pepper". */
  private pairIn(all: Word[]): string[] {
    const at = all.findIndex(({ key }) => key === 'and')
    return at > 0 ? [[all[at - 1], all[at], all.at(-1)].map((word) => word?.key).join(' ')] : []
  }
}
