import { normalize } from '@stockpot/core'
import { likelyLanguages } from '../languages/detect.ts'
import { anyLanguage, english, type Vocabulary } from '../languages/vocabulary.ts'
import { descriptionAt } from '../products.ts'
import { inflectUnit, measureOf, unitAt } from '../units.ts'
import { bracketMark, joinNote, type Unbracketed, withoutBrackets } from './brackets.ts'
import { type DraftIngredient, headingIn } from './draft.ts'
import { amountAt, type LineAmount, vagueAmountAt } from './line-amounts.ts'
import { endOfName, nameIn } from './line-names.ts'
import { withoutRepeats } from './repeated-lists.ts'

/** A longer line is a paragraph, and is not taken apart. */
const mostLineChars = 500
const mostListChars = 3000
/** How many numbers after a name may be tried as its amount. */
const mostTries = 4

/** Reads a list of ingredients as people write it, headings included. `language` is the source's tag, if any. */
export function ingredientsIn(lines: string[], language?: string): DraftIngredient[] {
  const all = lines
    .flatMap((line) => line.split(/[\r\n]/))
    .filter((line) => /[\p{L}\p{N}\p{Emoji_Presentation}]/u.test(line))
    // Some pages give their whole list as one line.
    .flatMap((line, _, { length }) => (length === 1 && line.length <= mostListChars ? itemsIn(line) : line))
  const languages = likelyLanguages(all.join('\n'), language)
  const headingOf = (line: string): string | undefined => headingIn(line) ?? purposeIn(line, languages[0])
  let group: string | undefined
  const ingredients = all.flatMap((written, index) => {
    const line = written.trim()
    // A heading is kept through the ingredients under it, so one with none is kept as a line of its own.
    const next = all[index + 1]?.trim()
    const heading = next && !headingOf(next) ? headingOf(line) : undefined
    if (heading) group = heading
    return heading ? [] : [{ ...readLine(line, languages), group }]
  })
  return withoutRepeats(ingredients)
}

/** `2 eggs, 100 g flour, salt` is three ingredients, and `2 onions, cut into 8` is one. */
export function itemsIn(line: string): string[] {
  const pieces = line.replace(/\.$/, '').split(/[,;] (?![^()]*\))(?:and )?|、/)
  const counted = pieces.filter(
    (piece) =>
      /^\p{N}/u.test(piece) &&
      piece.length <= 200 &&
      ingredientIn(piece).quantity &&
      !/\b(?:each|total|cm|inch(?:es)?|thick)\b/.test(piece),
  )
  if (
    counted.length < 2 ||
    (pieces.length === 2 && !/\p{L} \p{L}/u.test(pieces[1] ?? '') && /\d ?(?:g|ml|oz|lb)$/.test(line))
  )
    return [line]
  const items: string[] = []
  for (const piece of pieces.flatMap((each) => each.split(/ (?:and|&) (?=\p{N}+ ?\p{L})/u))) {
    const isAside =
      items.length > 0 &&
      /^(?:(?:\p{L}+ly )?\p{L}+(?:ed|ten)(?: and \p{L}+ed)?$|to |for |at |cut |plus |optional)/u.test(piece)
    items.push(isAside ? `${items.pop()}, ${piece}` : piece.trim())
  }
  return items
}

/** `For the sauce` is a heading even without its colon. */
function purposeIn(line: string, words: Vocabulary): string | undefined {
  const article = words.words('the').at(words.words('remarks').at(line)?.rest ?? '')
  return article && /^[\p{L}'’-]+(?: [\p{L}&-]+){0,2}$/u.test(article.rest) ? line : undefined
}

/** Takes `2 (15 oz) cans of tomatoes, drained` apart. What is neither amount nor name goes into the note. */
export function ingredientIn(line: string, language?: string): DraftIngredient {
  return readLine(line, likelyLanguages(line, language))
}

function cleanLine(line: string): string {
  return (
    normalize(line)
      .replace(/[\u00AD\u200B\uFEFF\uFFFC®™]/g, '')
      .replace(/[\uFF01-\uFF5E]/g, (wide) => wide.normalize('NFKC'))
      .replace(/[\s\p{Cc}]+|[.…۔・_]{3,}|…/gu, ' ')
      .replace(
        /^(?:\[[ x]?\]|[^\p{L}\p{N}([【.~≈#]|[.#](?!\d)|\d{1,2}[.)] (?=\p{N}[\p{N}/ ]{0,8}\p{L})|\d\uFE0F?\u20E3 (?=\p{N}))+/u,
        '',
      )
      .replace(/(?<=[\d ](?:ст|ч))\/(?=л(?!\p{L}))/u, '. ')
      // `2 colheres rasas de sopa` are `2 colheres de sopa rasas`.
      .replace(/(?<=colher(?:es)?)( (?:bem )?(?:rasa|cheia)s?)( de (?:sopa|chá)| \((?:sopa|chá)\))/, '$2$1')
      // Sites that scale their lists write each word for one and for many.
      .replace(/(?<=\p{L})(?:\((?:e?[sn]|e|er|x)\)|\/(?:e?n|e|s))(?!\p{L})/gu, '')
      .trim()
  )
}

function readLine(line: string, languages: [Vocabulary, ...Vocabulary[]]): DraftIngredient {
  const clean = cleanLine(line)
  const unread = { name: clean || line, note: '', line, doubt: 'This line could not be read as an amount and a food.' }
  if (clean.length > mostLineChars) return unread
  const unbracketed = withoutBrackets(clean)
  const readings = languages.map((words) => readIn(unbracketed, words)).filter(({ name }) => /\p{L}/u.test(name))
  // Of the languages that the list may be in, the one that explains most of the line.
  const worth = ({ quantity, unit = '' }: DraftIngredient): number => (quantity ? 1 + unit.length : 0)
  const best = readings.reduce((a, b) => (worth(b) > worth(a) ? b : a), readings[0] ?? unread)
  return { ...best, line, doubt: best.doubt ?? doubtAbout(best) }
}

function doubtAbout({ name, quantity, note = '' }: DraftIngredient): string | undefined {
  if (descriptionAt(name, english)?.rest === '') return 'No food was found in this line.'
  if (
    /(?<![\p{L}\p{N}])\p{N}[\p{N}.,/]*(?![\p{N}%-]|[.,]\d)/u.test(
      name.replace(/\b(?:type?|tipo|no\.?) ?\d+|\b0{1,4}\b|\bT \d+|[\d,.]+ %/gi, ''),
    )
  ) {
    return 'A number in this line was not read as its amount, and will not scale.'
  }
  if (name.split(' ').length > 9) return 'This reads like a sentence, not like an ingredient.'
  if (!quantity && /\p{N}/u.test(note)) return 'This line holds a number, but no amount was found in it.'
  const more = /(?:^|, )(?:plus|and|\+) \p{N}/u.test(note)
  return more ? 'This line holds a second amount, which the shopping list will not count.' : undefined
}

/** An amount, and the text before it that the line's name or note comes from. */
type Located = LineAmount & { before?: string; head?: string }

/** `Juice of 1 lime`, `Optional: 2 eggs`, `Heaped 1/2 cup oats`. */
function amountAfterLead(text: string, words: Vocabulary): Located | undefined {
  for (const { 0: gap, index } of text.slice(0, 50).matchAll(/ |(?<=\p{L})['’]/gu)) {
    const [lead, rest] = [text.slice(0, index + gap.length).trim(), text.slice(index + gap.length)]
    if (/[\p{N},]/u.test(lead)) return undefined
    const leadWords = lead.split(' ')
    const isExtract = leadWords.some((word) => words.words('extracts').get(word))
    const isLead =
      isExtract ||
      lead.endsWith(':') ||
      lead === bracketMark ||
      words.words('sizes').get(lead) ||
      words.words('some').get(lead)
    const amount = isLead ? amountAt(rest, words) : undefined
    if (!amount || !/^\p{L}/u.test(amount.rest) || words.words('remarks').at(amount.rest)) continue
    if (endsAfterSize(amount.rest, words)) continue
    const hasOf = words.words('of').get(leadWords.at(-1) ?? '')
    // `Lemon juice 2 tbsp` and `Flour: 200 g sifted` start with their names.
    if (amount.unit && !hasOf && (isExtract || nameFollows(lead, words))) return undefined
    return { ...amount, before: (hasOf ? leadWords.slice(0, -1) : leadWords).join(' ') }
  }
  return undefined
}

/** The `large` of `Eggs: 2 large` names no food. */
function endsAfterSize(text: string, words: Vocabulary): boolean {
  return /^(?:$|[,.;])/.test(words.words('sizes').at(text)?.rest ?? text)
}

function nameFollows(lead: string, words: Vocabulary): boolean {
  const label = lead.slice(0, -1)
  return lead.endsWith(':') && !words.words('remarks').at(label) && !words.words('some').at(label)
}

/** `Semolino 180 g`, `Crème : 25 cl`, `Eggs - 2`, `卵2個`. */
function amountAfterName(text: string, words: Vocabulary): Located | undefined {
  const starts =
    /(?<=[ :–—=,]|\p{L}-)[\p{L}\p{N}~]|(?<=[^\p{sc=Latin}\p{N} .,/-])(?:\p{N}|各?[大小]さじ|カップ|ひと|半分)/gu
  let tries = 0
  for (const { index } of text.slice(0, 120).matchAll(starts)) {
    const written = text.slice(index).replace(/^x ?(?=\d)/, '')
    const amount = amountAt(written, words)
    const head = text.slice(0, index).replace(/[ :–—=,-]+$/, '')
    if (!amount || !/\p{L}/u.test(head)) continue
    // The grades of `farina 0`, `tipo 1` and `яйца С1` are part of the name.
    const before = text.slice(0, index)
    if (/^0 [\d:–-]/.test(written) || (/^\d /.test(written) && /\b(?:type?|tipo) $| \p{Lu}$/u.test(before))) continue
    if (++tries > mostTries) return undefined
    const isParted = /[:–—=-]/.test(text.slice(head.length, index))
    const ends = endsAfterSize(amount.rest, words)
    const isNumeral = /\p{N}|半/u.test(written.slice(0, written.length - amount.rest.length))
    const isCount =
      isNumeral &&
      (isParted ||
        (ends &&
          (amount.quantity?.high ?? 0) <= 30 &&
          !/\b(?:type?|tipo|no\.?|size|note)$/i.test(head) &&
          !/^0\d/.test(written)))
    const isSize = measureOf(amount.unit ?? null)?.kind === 'length' && !ends && !isParted
    const isAmount = amount.unit ? !isSize && (isNumeral || ends) : isCount
    // In `ginger, cut into 5 pieces` the number belongs to a remark.
    const remark = head.slice(endOfName(head, words))
    // And in `saffron in 2 tbsp milk`, to another food.
    const isOthers =
      !ends &&
      !isParted &&
      words === english &&
      !/^\uFFFC/.test(amount.rest) &&
      !descriptionAt(amount.rest, words) &&
      !words.words('remarks').at(amount.rest)
    if (
      isAmount &&
      (isOthers || (!isParted && words === english && / (?:in|into|to|with|of|by|for|and|or)$/.test(head)))
    )
      return undefined
    if (isAmount && (isParted || remark === '' || (ends && measureOf(amount.unit ?? null) && !isSize)))
      return { ...amount, ...withoutSize(head, amount), doubt: amount.doubt ?? doubtAboutGrade(written) }
  }
  return undefined
}

/** The 中 of `玉ねぎ 中1個` is a size. */
function withoutSize(head: string, { asides }: LineAmount): { head: string; asides: string[] } {
  const size = / ([大中小])$/.exec(head)?.[1]
  return size ? { head: head.slice(0, -2), asides: [size, ...asides] } : { head, asides }
}

/** `Farina 1 200 g` may be 200 g of type 1. */
function doubtAboutGrade(amount: string): string | undefined {
  const [found] = /^[12] (?!000)\d{3}(?= ?[a-z])/.exec(amount) ?? []
  return found && `“${found}” was read as one number. Check that the first digit is not part of the name.`
}

/** `1 tsp each salt and pepper`, `75 g rice per person`. */
function doubtAboutShare(text: string, found: Located, words: Vocabulary): string | undefined {
  if (!found.quantity) return undefined
  const isEach = [...found.asides, found.rest].some((part) => words.words('each').at(part))
  const foods = (found.head ?? found.rest).split(' ')
  if (isEach && foods.some((word) => /・|\p{L},/u.test(word) || words.words('and').get(word)))
    return 'This amount is for each of several foods, and the shopping list will count it once.'
  const all = text.split(' ')
  const isRate = all.some((_, at) => {
    const whom = words.words('per').at(all.slice(at, at + 3).join(' '))?.rest
    return whom && (anyLanguage.words('servings').at(whom) ?? measureOf(unitAt(whom, words)?.text ?? null))
  })
  return isRate ? 'This amount is for one person or one measure. Give the amount for the whole recipe.' : undefined
}

function readIn({ text, brackets }: Unbracketed, words: Vocabulary): DraftIngredient {
  const fills = [...brackets]
  const inBracket = (): Located | undefined => {
    const amounts = brackets.map((each) => amountAt(each, words))
    const at = amounts.findIndex(
      (each) =>
        each &&
        /^(?:$|,)/.test(each.rest) &&
        /\p{N}/u.test(brackets[amounts.indexOf(each)] ?? '') &&
        measureOf(each.unit ?? null)?.kind !== 'length',
    )
    const amount = amounts[at]
    if (amount) fills[at] = joinNote([...amount.asides, amount.rest])
    return amount && { ...amount, asides: [], rest: text }
  }
  const found: Located = amountAt(text, words) ??
    amountAfterLead(text, words) ??
    amountAfterName(text, words) ??
    vagueAmountAt(text, words) ??
    inBracket() ?? { asides: [], rest: text }
  let { quantity, unit, rest } = found
  // `3 cloves` are the spice.
  const unitIsName =
    found.head === undefined &&
    unit &&
    !measureOf(unit) &&
    (!/\p{L}/u.test(rest) || rest.startsWith(',') || words.words('remarks').at(rest))
  if (unitIsName) [unit, rest] = [undefined, `${unit} ${rest}`.replace(' ,', ',')]
  const lead = /^[ :,.–—\uFFFC-]*/.exec(rest)?.[0] ?? ''
  const after = rest.slice(lead.length)
  const named = nameIn(
    found.head ?? (found.quantity || found.asides.length > 0 ? (words.words('of').at(after)?.rest ?? after) : after),
    words,
  )
  const leadMarks = lead.replace(/[^\uFFFC]/g, '')
  const asides =
    found.head === undefined
      ? [found.before ?? '', ...found.asides, leadMarks, ...named.asides]
      : [...named.asides, ...found.asides, rest]

  let { name } = named
  const [, food, last = ''] = /^(.+) (\p{L}+)$/u.exec(name) ?? []
  if (quantity && !unit && food && words.words('countsAfter').get(last) && !words.words('adjectives').get(food)) {
    ;[name, unit] = [food, inflectUnit(last, quantity.high)]
  }
  const note = joinNote(asides).replaceAll(bracketMark, () => `, ${fills.shift()}, `)
  return { name, quantity, unit, note: joinNote([note]), doubt: found.doubt ?? doubtAboutShare(text, found, words) }
}
