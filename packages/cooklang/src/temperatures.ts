import { anyLanguage, english } from './languages/vocabulary.ts'
import { readSpan } from './numbers.ts'
import type { UnitSystem } from './unit-systems.ts'

type Scale = 'C' | 'F'

interface Temperature {
  from: number
  to: number
  degrees: number[]
  /** What stands between two degrees. */
  joint: string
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

const scaleName =
  /^(?:(?:по )?(?:cels[ij]\p{L}+|centigrade|cent[ií]grad[io]s?|fahrenheita?|цельси[яю]|фаренгейт[ау])|[℃℉]|[CFС]°?)(?![\p{sc=Latin}\p{sc=Cyrillic}])/iu

/** Whether degrees say how much hotter or cooler, by the words around them. */
function saysDifference(before: string, after: string): boolean {
  const words =
    /(?:\p{L}+ ){1,6}$/u
      .exec(before.replace(/(?:about|ca\.) $/, ''))?.[0]
      .trim()
      .split(' ') ?? []
  const last = words.at(-1) ?? ''
  const verb = words.findLast((word) => !/^(?:the|oven|heat|temperature|temp|it)$/i.test(word)) ?? ''
  const changes = english.words('changes').get(verb) !== undefined
  return changes || !!(anyLanguage.words('by').get(last) ?? anyLanguage.words('warmerOrCooler').at(after))
}

function temperatureAt(text: string, from: number): Temperature | undefined {
  const piece = text.slice(from, from + 50).trimEnd()
  const before = text.slice(Math.max(0, from - 50), from)
  const sign = /^[-−]/.test(piece) ? -1 : 1
  const unsigned = piece.slice(sign < 0 ? 1 : 0)
  // `350/375°F` and `between 350 and 375°F` are two temperatures, and neither a fraction nor a range.
  const [pair = '', first, joint] = /^(\d{2,3})°?( ?\/ ?| and )(?=\d{2,3}(?!\d))/.exec(unsigned) ?? []
  const span = readSpan(unsigned.slice(pair.length).replace(/^(\d+)[°º](?= ?(?:[-–]|to) ?\d)/, '$1 '))
  if (!span || span.high > 999 || (sign < 0 && span.low !== span.high)) return undefined
  // The 30 of `for 30 and 350°F` is something else.
  if (first && (span.low !== span.high || Math.abs(+first - span.low) > span.low / 4)) return undefined
  const word = anyLanguage.words('degrees').at(span.rest.replace(/^-/, ''))
  const marked = word?.rest ?? span.rest.replace(/^[°º˚] ?|^[o*](?=[CF])/, '')
  const [letter = ''] = scaleName.exec(marked) ?? []
  // `2 C flour` are cups.
  if (marked === span.rest && (letter === '' || (/^[cf]$/i.test(letter) && span.low < 90))) return undefined
  const isEnglish = !word || /^deg(?:rees?)?$/.test(word.value)
  const isTurn = span.low === 360 && /\b(?:rotat|spin)/i.test(before)
  const isCelsius = !isEnglish && span.low >= 100 && span.high <= pastCelsius
  const guess = span.low >= pastCelsius && isEnglish && !isTurn ? 'F' : isCelsius ? 'C' : undefined
  const scale = letter ? (/^[f℉]|фарен/i.test(letter) ? 'F' : 'C') : guess
  const length = piece.slice(0, piece.length - marked.length + letter.length).replace(/[ .]+$/, '').length
  const degrees = [...new Set([first ? +first : span.low, span.high].map((each) => each * sign))]
  const to = from + length
  const isDifference = span.high <= mostDifference && saysDifference(before, text.slice(to + 1, to + 20))
  return scale && { from, to, degrees, joint: joint ?? '-', scale, named: letter !== '', isDifference }
}

/** The 180 of `200°C (fan 180)` is in the scale of the temperature before it. */
function fanSettingAt(text: string, from: number, last: Temperature | undefined): Temperature | undefined {
  const [found] = /^\d{3}[°º]?(?![\p{L}\p{N}])/u.exec(text.slice(from, from + 5)) ?? []
  if (!found || !last || from - last.to > mostCharsApart) return undefined
  const [to, fan] = [from + found.length, anyLanguage.words('fan')]
  const isFan =
    fan.at(text.slice(to + 1, to + 25)) ?? fan.get(/[\p{L} -]*(?=:? ?$)/u.exec(text.slice(last.to, from))?.[0] ?? '')
  const degrees = Number.parseInt(found, 10)
  const isNear = Math.abs(degrees - (last.degrees[0] ?? 0)) <= 50
  return isFan && isNear ? { ...last, from, to, degrees: [degrees], isDifference: false } : undefined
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
    const each =
      index >= (found.at(-1)?.to ?? 0) && (temperatureAt(text, index) ?? fanSettingAt(text, index, found.at(-1)))
    if (each) found.push(each)
  }
  let [at, result] = [0, '']
  for (const [place, temperature] of found.entries()) {
    const { from, to, degrees, joint, scale, named } = temperature
    const isSaid = found.slice(Math.max(0, place - 2), place + 3).some((other) => {
      const isSame =
        Math.abs(converted(degrees[0] ?? 0, temperature) - (other.degrees[0] ?? 0)) <= (wanted === 'C' ? 25 : 55)
      return other.scale === wanted && isSame && Math.max(other.from - to, from - other.to) <= mostCharsApart
    })
    if (scale === wanted || isSaid) continue
    const shown = `${degrees.map((each) => converted(each, temperature)).join(joint)}°${wanted}`
    result += text.slice(at, from) + (named ? shown : `${text.slice(from, to)} (${shown})`)
    at = to
  }
  return result + text.slice(at)
}
