import type { Language, MeasureName, TimeName } from './language.ts'
import { languages } from './languages.ts'
import { entriesOf, Lexicon } from './lexicon.ts'

export interface UnitWord {
  kind: MeasureName | TimeName | 'counts' | 'pieces' | 'portions'
  /** Its singular and plurals. */
  forms: string[]
  /** Null for a symbol that all languages share. */
  language: string | null
}

export type ListName = {
  [Key in keyof Language]-?: Language[Key] extends string | undefined ? Key : never
}[keyof Language]

const symbols: UnitWord['kind'][] = ['mg', 'g', 'hg', 'kg', 'ml', 'cl', 'dl', 'l', 'mm', 'cm']
const abbreviations = { gr: 'g', s: 'second', sec: 'second', m: 'minute', min: 'minute', h: 'hour', d: 'day' } as const
/** Not the pound and the ounce: a German `Pfund` is 500 g, and a Dutch `ons` 100 g. */
const knownToIntl = {
  g: 'gram',
  kg: 'kilogram',
  ml: 'milliliter',
  l: 'liter',
  second: 'second',
  minute: 'minute',
  hour: 'hour',
  day: 'day',
  week: 'week',
} as const
/** Reach the forms one, few, many and fraction. */
const pluralSamples = [1, 2, 5, 1.5]

function formsFromIntl(tag: string, unit: string): string[] {
  const format = new Intl.NumberFormat(tag, { style: 'unit', unit, unitDisplay: 'long' })
  return pluralSamples.map((count) => format.formatToParts(count).find(({ type }) => type === 'unit')?.value ?? unit)
}

function listedUnits({ tag, measures, counts, pieces, portions }: Language): UnitWord[] {
  return Object.entries({ ...measures, counts, pieces, portions }).flatMap(([kind, list]) =>
    entriesOf(list).map((forms) => ({ kind: kind as UnitWord['kind'], forms, language: tag })),
  )
}

function unitsFromIntl({ tag }: Language): UnitWord[] {
  return Object.entries(knownToIntl).map(([kind, unit]) => {
    return { kind: kind as UnitWord['kind'], forms: formsFromIntl(tag, unit), language: tag }
  })
}

function lexiconOf(units: UnitWord[]): Lexicon<UnitWord> {
  const entries = units.flatMap((unit) => unit.forms.map((form) => [form, unit] as const))
  // People leave accents out, and a long word is still itself without them.
  const plain = entries
    .filter(([form]) => form.length >= 6 && /[à-ž]/.test(form))
    .flatMap(([form, unit]) => [form.replace('à', 'a'), withoutAccents(form)].map((each) => [each, unit] as const))
  return new Lexicon([...entries, ...plain])
}

function withoutAccents(word: string): string {
  return word.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('ł', 'l').replaceAll('ı', 'i')
}

function valued(list: string | undefined, valueAt: (index: number) => number): (readonly [string, number])[] {
  return entriesOf(list).flatMap((forms, index) => forms.map((form) => [form, valueAt(index)] as const))
}

function numbersOf({ numbers, tens, hundreds, otherNumbers }: Language): (readonly [string, number])[] {
  return [
    ...valued(numbers, (index) => index + 2),
    ...valued(tens, (index) => 10 * index + 20),
    ...valued(hundreds, (index) => 100 * index + 100),
    ...Object.entries(otherNumbers).flatMap(([value, list]) => valued(list, () => +value)),
  ]
}

const partsOf = ({ parts }: Language): (readonly [string, number])[] => valued(parts, (index) => [3, 4, 8][index] ?? 1)

/** The words of some languages, ready to look up. Each table is built when it is first needed. */
export class Vocabulary {
  private readonly lists = new Map<ListName, Lexicon<string>>()
  private listed?: Lexicon<UnitWord>
  private allUnits?: Lexicon<UnitWord>
  private numberWords?: Lexicon<number>
  private partWords?: Lexicon<number>
  private prefixPattern?: RegExp

  constructor(readonly languages: Language[]) {}

  /** One of the languages' lists. A phrase means the first form of its entry. */
  words(name: ListName): Lexicon<string> {
    let lexicon = this.lists.get(name)
    if (!lexicon) {
      const entries = this.languages.flatMap((language) => entriesOf(language[name]))
      lexicon = new Lexicon(entries.flatMap((forms) => forms.map((form) => [form, forms[0] ?? form] as const)))
      this.lists.set(name, lexicon)
    }
    return lexicon
  }

  get units(): Lexicon<UnitWord> {
    this.allUnits ??= lexiconOf([...this.unitsInLists(), ...this.languages.flatMap(unitsFromIntl)])
    return this.allUnits
  }

  /** Asking `Intl` about every language is slow, and the lists hold the units of most recipes. */
  unit(word: string): UnitWord | undefined {
    this.listed ??= lexiconOf(this.unitsInLists())
    return this.listed.get(word) ?? (word === '' ? undefined : this.units.get(word))
  }

  /** Without the words for one. */
  get numbers(): Lexicon<number> {
    this.numberWords ??= new Lexicon(this.languages.flatMap(numbersOf))
    return this.numberWords
  }

  /** Words such as `thirds`, with how many of them make a whole. */
  get parts(): Lexicon<number> {
    this.partWords ??= new Lexicon(this.languages.flatMap(partsOf))
    return this.partWords
  }

  /** Finds a word for a fraction at the start of a longer word, as in `Viertelliter`. */
  get fractionPrefix(): RegExp {
    this.prefixPattern ??= new RegExp(
      `^(?:${this.languages
        .flatMap((language) => [...numbersOf(language).filter(([, value]) => value < 1), ...partsOf(language)])
        .flatMap(([form]) => (/^\p{L}{3,}$/u.test(form) ? form : []))
        .sort((a, b) => b.length - a.length)
        .join('|')})(?=\\p{L}{3})`,
      'iu',
    )
    return this.prefixPattern
  }

  private unitsInLists(): UnitWord[] {
    return [
      ...[...symbols.map((kind) => [kind, kind] as const), ...Object.entries(abbreviations)].map(([form, kind]) => {
        return { kind, forms: [form], language: null }
      }),
      ...this.languages.flatMap(listedUnits),
    ]
  }
}

/** For stored recipes, which name no language. */
export const anyLanguage: Vocabulary = new Vocabulary(languages)

export const vocabularies: Map<string, Vocabulary> = new Map(
  languages.map((language) => [language.tag, new Vocabulary([language])]),
)

export const english = vocabularies.get('en') as Vocabulary
