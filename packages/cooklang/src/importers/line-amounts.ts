import { english, type Vocabulary } from '../languages/vocabulary.ts'
import { readSpan, readSpokenSpan, type Span, withoutRangeLead } from '../numbers.ts'
import { descriptionAt } from '../products.ts'
import { isCountAndSize, partAfterUnit, readMeasured, withSecondPart } from '../read-amount.ts'
import { measureOf, unitAt, unitKey } from '../units.ts'
import { bracketMark } from './brackets.ts'

/** The amount at the start of a text, as an ingredient list writes it. */
export interface LineAmount {
  quantity?: Span
  unit?: string
  /** What else stood among its words, in order: sizes, brackets, the same amount in other units. */
  asides: string[]
  rest: string
  doubt?: string
}

/**
 * Respells the numbers that only their language and unit explain, for the reader that stored recipes share.
 * `1.500 g` are 1500 g and `1,500 kg` are 1.5 kg, since no recipe weighs thousandths of a gram or tonnes.
 */
function respell(written: string, words: Vocabulary, unitBefore?: string): { text: string; doubt?: string } {
  const text = withHalfApart(withoutRangeLead(written, words), words)
    .replace(/^(\d+) (?=\.\d+ ?(?:kg|l|lbs?)\b)/, '$1')
    // `2+ cups`, `n. 3 uova`, and the ending of `2-х яиц`.
    .replace(/^(\d+)(?:\+|-х)(?= \p{L})/u, '$1')
    .replace(/^n[.°º] ?(?=\d)/, '')
  const [numbers = ''] = /^\d[\d., /–-]{0,24}/.exec(text) ?? []
  const after = unitAt(text.slice(numbers.length), words)
  const measure = measureOf(unitBefore ?? after?.text ?? null)
  const isSmall = measure?.metric && measure.size <= 1
  const isPack = after && unitAt(after.rest, words)
  let doubt: string | undefined
  const spelt = numbers
    .replace(/(?<![\d.,])([1-9]\d?)([., ])(\d{3})(?![\d/])/g, (found, whole: string, sign: string, digits: string) => {
      if (sign === ' ') return digits === '000' || (isSmall && !isPack && words !== english) ? whole + digits : found
      const isThousands = measure
        ? isSmall && (sign === ',' || words !== english || digits.endsWith('0'))
        : digits === '000' || (sign === ',') === (words === english)
      if (isSmall && !isThousands)
        doubt = `“${found}” was read as a little over ${whole}. Check that it is not ${whole}${digits}.`
      return isThousands ? whole + digits : `${whole}.${digits}`
    })
    .replace(/^([1-9]\d*) ?\/ ?(\d+)/, (found, above: string, below: string) => {
      if (/^[1-9](?:1\/[2348]|2\/3|3\/4)$/.test(found) && !isSmall) {
        doubt = `“${found}” was read as ${found[0]} ${found.slice(1)}. Check the amount.`
        return `${found[0]} ${found.slice(1)}`
      }
      if (+above > 1 && +below === +above + 1 && +below <= 4 && isChoiceOf(text.slice(found.length).trim(), words)) {
        doubt = `“${found}” was read as ${above} or ${below}. Check that it is not a fraction.`
        return `${above}-${below}`
      }
      const isFraction = above === '1' || ['2', '3', '4', '16', '32'].includes(below) || /^[357]\/8$/.test(found)
      return isFraction || +below < +above ? found : `${above}-${below}`
    })
    .replace(/^(\d+)\/ (?=\d)/, '$1/')
    .replace(/^0(?=[1-9] )/, '')
  return { text: spelt + text.slice(numbers.length), doubt }
}

/** `2/3 uova` are two or three eggs, where `2/3 di tazza` and `3/4 tasse` are fractions. */
function isChoiceOf(text: string, words: Vocabulary): boolean {
  if (!words.languages[0]?.slashForRange || words.words('of').at(text)) return false
  const unit = unitAt(text, words)
  return unit ? unit.value.forms.indexOf(unit.text) > 0 : /^\p{L}/u.test(text)
}

/** `un demi-litre` and `a half-cup` start with a half, and `half-and-half` does not. */
function withHalfApart(text: string, words: Vocabulary): string {
  const [, one, half = '', rest = ''] = /^(?:(\S+) )?(\p{L}+)-(\p{L}.*)/u.exec(text) ?? []
  if (words.numbers.get(half) !== 0.5 || (one && one !== '1' && !words.words('one').get(one))) return text
  const isHalf = words === english ? unitAt(rest, words) : !words.words('names').at(`${half}-${rest}`)
  return isHalf ? `${half} ${rest}` : text
}

/** Walks along the words of an amount, and keeps what it passes over. */
class Cursor {
  readonly asides: string[] = []

  constructor(
    public rest: string,
    private readonly words: Vocabulary,
  ) {}

  setAside(rest: string | undefined): boolean {
    if (rest === undefined) return false
    this.asides.push(this.rest.slice(0, this.rest.length - rest.length).trim())
    this.rest = rest.trimStart()
    return true
  }

  bracket(): boolean {
    return this.rest.startsWith(bracketMark) && this.setAside(this.rest.slice(1))
  }

  /** `15-ounce`, `x 400g/14oz` or `9-inch`, before what it is the size of. */
  packSize(): boolean {
    const size = this.rest
      .replace(/^(?:[x×*,-]|à|of) ?(?=\p{N})/u, '')
      .replace(/^(\d+)- ?(?=(?:to|or) \d)/, (found) => found.replace('-', ' '))
    const inches = /^\p{N}[\p{N}./ x×-]{0,12}(?:["”″]|-?in\b\.?|-inch\b)(?:-\p{L}+)?/u.exec(size)?.[0]
    const rest = inches
      ? size.slice(inches.length)
      : readMeasured(size.replace(/^(\S+ ?-?\p{L}+)-(?=\p{L})/u, '$1 '), this.words)?.rest
    if (rest === undefined) return false
    this.rest = this.rest.replace(/^[x×*,-] ?/, '')
    this.setAside(rest)
    this.otherMeasures()
    return true
  }

  /** `/7oz`, `| 240 ml`, `or 1 stick`, `plus 1 tsp`. */
  otherMeasures(): void {
    const { words } = this
    for (let turn = 0; turn < 6; turn++) {
      if (this.bracket()) continue
      const joined = (['and', 'or', 'minus'] as const).map((list) => words.words(list).at(this.rest)).find(Boolean)
      const text = joined?.rest ?? this.rest.replace(/^[/|+=,~] ?/, '')
      const other = words.words('about').at(text)?.rest ?? text
      const inches = text !== this.rest && /^\p{N}[\p{N}./-]{0,8} ?(?:in\b|")/u.exec(other)?.[0]
      if (inches && this.setAside(other.slice(inches.length))) continue
      const measured = readMeasured(other, words)
      const counted = text !== this.rest && unitAt(readSpokenSpan(other, words)?.rest ?? '', words)
      const rest = measured ? withSecondPart(measured, words).rest : counted ? counted.rest : undefined
      this.rest = rest === undefined ? this.rest : this.rest.replace(/^[/|=] ?/, '')
      if (!this.setAside(rest)) return
    }
  }

  /** A unit, with the sizes before it. Without one, nothing is passed over. */
  unit(): string | undefined {
    const { words } = this
    let text = this.rest.replace(/^-(?=\p{L})/u, '')
    const start = text
    for (let turn = 0; turn < 4 && !unitAt(text, words); turn++) {
      text = descriptionAt(text, words)?.rest ?? text.replace(new RegExp(`^(?:${bracketMark}|whole|full|long) `), '')
    }
    const found = (words.words('names').at(text) ?? english.words('names').at(text)) ? undefined : unitAt(text, words)
    if (!found) return undefined
    this.rest = start
    this.setAside(text)
    // Some sites print the unit twice, or in both of its forms.
    const again = unitAt(found.rest.replace(/^\| ?/, ''), words)
    this.rest = again?.rest && unitKey(again.text) === unitKey(found.text) ? again.rest : found.rest
    return found.text.replace(/^([^.]+)\.$/, '$1')
  }
}

/** Japanese puts spoons and cups before their number, and Italian any metric unit: `大さじ1と1/2`, `g 200`. */
function unitFirst(written: string, words: Vocabulary): LineAmount | undefined {
  if (!words.languages[0]?.unitFirst) return undefined
  const isShortened = /^[大小](?=\p{N})/u.test(written)
  const text = isShortened ? `${written[0]}さじ${written.slice(1)}` : written
  const unit = /^(?:[\u3040-\u9FFF]|(?:[gG]r?|[kKh]g|[mcd]l|l)\.? ?\d)/.test(text) ? unitAt(text, words) : undefined
  if (!unit) return undefined
  // `大さじ1~大さじ2` is one range.
  const { text: number, doubt } = respell(unit.rest.replace(`~${unit.text}`, '~'), words, unit.text)
  const span = readSpokenSpan(number, words)
  const rest = span?.rest.replace(/^杯/, '') ?? ''
  // `大1個` is one large one.
  if (!span || (unitAt(rest, words) && (isShortened || /^[a-z]/i.test(text)))) return undefined
  const half = partAfterUnit(rest, undefined, words)
  const more = half?.value ?? 0
  return {
    quantity: { low: span.low + more, high: span.high + more },
    unit: unit.text.replace(/\.$/, ''),
    asides: [],
    rest: half?.rest ?? rest,
    doubt: isShortened ? `“${written[0]}” was read as ${unit.text}. Check that it is not a size.` : doubt,
  }
}

/** From this many millimetres on, a length is the size of a thing and not how much of it to cut off. */
const leastSize = 125

export function amountAt(written: string, words: Vocabulary): LineAmount | undefined {
  const amount = readAmountAt(written, words)
  if (!amount) return undefined
  // The names of many Japanese foods start with a number: 七味, 三つ葉, 八丁味噌.
  const runsOn = /^[\u3040-\u9FFF]/.test(amount.rest) && !written.endsWith(` ${amount.rest}`)
  const isName = runsOn && /^[\u3040-\u9FFF]\P{N}*$/u.test(written.slice(0, -amount.rest.length))
  return isName && !/^(?:[の分強弱]|程度|ほど|[くぐ]らい)/.test(amount.rest) ? undefined : amount
}

function readAmountAt(written: string, words: Vocabulary): LineAmount | undefined {
  const about =
    words.words('about').at(written) ??
    (/^[~≈]/.test(written) ? { text: 'about', rest: written.slice(1).trim() } : undefined)
  let { text, doubt } = respell(about?.rest ?? written, words)
  const vague = words.words('some').at(text)
  // `80/20` is the lean and the fat of minced meat.
  const isName = words.words('names').at(text) || /^(?:7[03]\/(?:30|27)|80\/20|85\/15|90\/10|93\/7)\b/.test(text)
  const span = vague || isName ? undefined : readSpokenSpan(text, words)
  if (!span) {
    const amount = unitFirst(text, words)
    return amount && about ? { ...amount, asides: [about.text] } : amount
  }

  let quantity = { low: span.low, high: span.high }
  const cursor = new Cursor(span.rest, words)
  if (isCountAndSize(span, words)) {
    quantity = { low: span.low, high: span.low }
    cursor.rest = text.replace(/^\d+ ?/, '')
  }
  // `6 large or 8 medium stalks`, `2/3 + 1/4 cup`
  const second = readSpan(/^\+ ?(.*)/.exec(cursor.rest)?.[1] ?? '', words)
  if (second) {
    quantity = { low: quantity.low + second.low, high: quantity.high + second.high }
    cursor.rest = second.rest
  }
  cursor.setAside(
    readSpan(words.words('or').at(words.words('sizes').at(cursor.rest)?.rest ?? '')?.rest ?? '', words)?.rest,
  )
  if (about) cursor.asides.push(about.text)
  const touches = /\p{N}$/u.test(text.slice(0, text.length - span.rest.length)) && span.rest !== ''
  if (!/^\p{N}/u.test(text) || !touches) cursor.rest = words.words('of').at(cursor.rest)?.rest ?? cursor.rest
  if (quantity.high < 1) cursor.rest = words.words('one').at(cursor.rest)?.rest || cursor.rest
  while (cursor.bracket());
  const isPack = cursor.packSize()
  const times = !isPack && /^[x×] /i.test(cursor.rest)
  if (times) cursor.rest = cursor.rest.slice(2)
  let unit = cursor.unit()
  // `1 gr. Zwiebel` is a large onion.
  if (unit && quantity.high <= 4 && /^gr\./.test(span.rest) && words.words('sizes').get(unit)) {
    cursor.asides.push(`${unit}.`)
    unit = cursor.unit()
    if (!unit) doubt = '“gr.” was read as a size. Check that it is not a weight.'
  }
  // `7up`, `5-spice` and `2% milk` are names.
  if (!unit && !isPack && !times && (/^%/.test(span.rest) || (touches && !/^[\u3040-\u9FFF,]/.test(span.rest))))
    return undefined

  const { asides } = cursor
  const measure = measureOf(unit ?? null)
  const half = unit && partAfterUnit(cursor.rest, measure, words)
  if (half) {
    quantity = { low: quantity.low + half.value, high: quantity.high + half.value }
    cursor.rest = half.rest
  }
  if (!unit || !measure) {
    if (unit && /^(?:[/|]|\p{N})/u.test(cursor.rest)) cursor.otherMeasures()
    // `1 boîte de 400 g de tomates`, `2 puszki po 400 g pomidorów`
    const lead = words.words('of').at(cursor.rest) ?? words.words('each').at(cursor.rest)
    const size = unit && (lead?.rest ?? /^[àá] (.*)/.exec(cursor.rest)?.[1])
    if (size && readMeasured(size, words)) {
      cursor.rest = size
      cursor.packSize()
    }
    while (cursor.bracket());
    return { quantity, unit, asides, rest: cursor.rest, doubt }
  }
  // `400 g x 2 tins`
  const packs = measure.kind !== 'length' && readSpan(/^[x×*] ?(.*)/.exec(cursor.rest)?.[1] ?? '', words)
  if (packs && !measureOf(unitAt(packs.rest, words)?.text ?? null)) {
    const counted = new Cursor(packs.rest, words)
    const [size, pack] = [text.slice(0, -cursor.rest.length).trim(), counted.unit()]
    const { low, high } = packs
    return { quantity: { low, high }, unit: pack, asides: [size, ...counted.asides], rest: counted.rest, doubt }
  }
  // `200 g - 250 g`
  const upper = readMeasured(
    words.words('to').at(cursor.rest)?.rest ?? /^[-–] ?(.*)/.exec(cursor.rest)?.[1] ?? '',
    words,
  )
  const isRange = upper?.measure.kind === measure.kind && upper.high * upper.measure.size > quantity.high * measure.size
  const sum = isRange
    ? {
        low: quantity.low,
        high: Number(((upper.high * upper.measure.size) / measure.size).toPrecision(9)),
        unit,
        rest: upper.rest,
      }
    : withSecondPart({ ...quantity, unit, measure, rest: cursor.rest }, words)
  cursor.rest = sum.rest
  cursor.otherMeasures()
  // The tin of `400 g tin of beans`, and the piece of `5 cm piece of ginger`.
  const holder = new Cursor(cursor.rest, words)
  const held = holder.unit()
  const food = holder.rest.replace(/^[\uFFFC ]+/, '')
  if (held && !measureOf(held) && /^\p{L}/u.test(food) && !words.words('remarks').at(food)) cursor.setAside(holder.rest)
  else if (measure.kind === 'length' && sum.low * measure.size >= leastSize && /^\p{L}/u.test(food)) {
    const size = text.slice(0, -cursor.rest.length).trim()
    const doubt = `“${size}” was read as the size of one. Check how many are needed.`
    return { quantity: { low: 1, high: 1 }, asides: [size], rest: cursor.rest, doubt }
  }
  return { quantity: { low: sum.low, high: sum.high }, unit: sum.unit, asides, rest: cursor.rest, doubt }
}

/** `Pinch of salt` is one pinch. `A few sprigs of thyme` and `etwas Salz` have no amount. */
export function vagueAmountAt(text: string, words: Vocabulary): LineAmount | undefined {
  const cursor = new Cursor(text, words)
  const vague = cursor.setAside(words.words('some').at(text)?.rest)
  if (vague) cursor.rest = words.words('of').at(cursor.rest)?.rest ?? cursor.rest
  const start = cursor.rest
  const unit = cursor.unit()
  const word = words.unit(unit ?? '')
  if (!unit || !word || unit.length < 3 || !/^\p{L}/u.test(cursor.rest)) {
    return vague ? { asides: cursor.asides.slice(0, 1), rest: start } : undefined
  }
  const isOne = !vague && (word.forms.length === 1 || unit.toLowerCase() === word.forms[0]?.toLowerCase())
  const { asides, rest } = cursor
  if (!isOne) return { asides: [[...asides, unit].join(' ')], rest }
  // `kilo y medio`
  const half = partAfterUnit(rest, undefined, words)
  const value = 1 + (half?.value ?? 0)
  return { quantity: { low: value, high: value }, unit, asides, rest: half?.rest ?? rest }
}
