import { anyLanguage } from './languages/vocabulary.ts'
import { readSpan } from './numbers.ts'
import type { UnitSystem } from './unit-systems.ts'

type Scale = 'C' | 'F'

interface Temperature {
  from: number
  to: number
  degrees: number[]
  scale: Scale
  /** Whether the text names the scale. */
  named: boolean
  /** It is how much hotter or cooler, as in `by 25°F`. */
  isDifference: boolean
}

/** An oven at this many degrees is in Fahrenheit. */
const pastCelsius = 300
/** A temperature this near to one in the other scale says the same. */
const mostCharsApart = 30
/** `350°F lower rack` is no difference. */
const mostDifference = 75

function temperatureAt(text: string, from: number): Temperature | undefined {
  const piece = text.slice(from, from + 50).trimEnd()
  const sign = /^[-−]/.test(piece) ? -1 : 1
  const span = readSpan(piece.slice(sign < 0 ? 1 : 0).replace(/^(\d+)[°º](?= ?(?:[-–]|to) ?\d)/, '$1 '))
  if (!span || span.high > 999 || (sign < 0 && span.low !== span.high)) return undefined
  const word = anyLanguage.words('degrees').at(span.rest.replace(/^-/, ''))
  const marked = word?.rest ?? span.rest.replace(/^[°º˚] ?/, '')
  const [letter = ''] =
    /^(?:celsius|centigrade|fahrenheit|[℃℉]|[CFС])(?![\p{sc=Latin}\p{sc=Cyrillic}])/iu.exec(marked) ?? []
  // `2 C flour` are cups.
  if (marked === span.rest && (letter === '' || (/^[cf]$/i.test(letter) && span.low < 90))) return undefined
  const isEnglish = !word || /^deg(?:rees?)?$/.test(word.value)
  const guess = span.low >= pastCelsius && isEnglish ? 'F' : !isEnglish && span.low >= 100 ? 'C' : undefined
  const scale = letter ? (/^[f℉]/i.test(letter) ? 'F' : 'C') : guess
  const length = piece.slice(0, piece.length - marked.length + letter.length).replace(/[ .]+$/, '').length
  const degrees = [...new Set([span.low * sign, span.high * sign])]
  const to = from + length
  const before = /(\p{L}+) (?:about |ca\. )?$/u.exec(text.slice(Math.max(0, from - 20), from))?.[1] ?? ''
  const says =
    anyLanguage.words('by').get(before) ?? anyLanguage.words('warmerOrCooler').at(text.slice(to + 1, to + 20))
  const isDifference = says !== undefined && span.high <= mostDifference
  return scale && { from, to, degrees, scale, named: letter !== '', isDifference }
}

/** Oven settings go to the nearest mark on a dial. Others, as for sugar or meat, go to the nearest degree. */
function converted(degrees: number, { scale: from, isDifference }: Temperature): number {
  if (isDifference) return Math.round(from === 'F' ? degrees / 1.8 : degrees * 1.8)
  const nearest = (value: number, step: number): number => Math.round(value / step) * step
  if (from === 'F') return nearest((degrees - 32) / 1.8, degrees >= 250 && degrees % 25 === 0 ? 5 : 1)
  const exact = degrees * 1.8 + 32
  if (degrees < 120 || degrees % 5 !== 0) return nearest(exact, 1)
  return Math.abs(nearest(exact, 25) - exact) < 9 ? nearest(exact, 25) : nearest(exact, 5)
}

/** The text with its temperatures in that system's scale. Where the scale is only inferred, both stand. */
export function withTemperaturesIn(text: string, system: UnitSystem): string {
  const wanted = system === 'metric' ? 'C' : 'F'
  const found: Temperature[] = []
  for (const { index } of text.matchAll(/(?<!\S)[-−]\d|(?<!\d[.,/]?)\d/g)) {
    const each = index >= (found.at(-1)?.to ?? 0) && temperatureAt(text, index)
    if (each) found.push(each)
  }
  let [at, result] = [0, '']
  for (const [place, temperature] of found.entries()) {
    const { from, to, degrees, scale, named } = temperature
    const isSaid = found.slice(Math.max(0, place - 2), place + 3).some((other) => {
      const isSame =
        Math.abs(converted(degrees[0] ?? 0, temperature) - (other.degrees[0] ?? 0)) <= (wanted === 'C' ? 25 : 55)
      return other.scale === wanted && isSame && Math.max(other.from - to, from - other.to) <= mostCharsApart
    })
    if (scale === wanted || isSaid) continue
    const shown = `${degrees.map((each) => converted(each, temperature)).join('-')}°${wanted}`
    result += text.slice(at, from) + (named ? shown : `${text.slice(from, to)} (${shown})`)
    at = to
  }
  return result + text.slice(at)
}
