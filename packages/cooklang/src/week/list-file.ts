// `.shopping-list`: recipes and plans as `./path{multiplier}`, with what they hold indented, and free items.
import { isInside, type Range, recipeStemOf, type Splice } from '@stockpot/core'
import { type Amount, multiplyAmount } from '../amounts.ts'
import { anyLanguage } from '../languages/vocabulary.ts'
import { readSpan } from '../numbers.ts'
import { maskText } from '../source.ts'
import { unitAt } from '../units.ts'
import { escaped, linesOf, oneLine, parseAmount, unescaped, writeAmount } from './lines.ts'

/** Its range takes in the lines that are nested in it, and the last line end. */
export interface ListLine extends Range {
  /** A free item's name, or a reference such as `./mains/Dal`. */
  name: string
  isReference: boolean
  amount: Amount | null
  /** Where its braces are, or would be. */
  braces: Range
  /** The references one level down. */
  children: ListLine[]
  /** All that is nested in it, at any depth. */
  nested: ListLine[]
}

export function readList(text: string): ListLine[] {
  const top: ListLine[] = []
  let childIndent = Infinity
  for (const { text: masked, from, to } of linesOf(maskText(text))) {
    const code = masked.trimEnd()
    const indent = code.length - code.trimStart().length
    if (code === '') continue
    const open = code.endsWith('}') && code.includes('{') ? code.lastIndexOf('{') : code.length
    const written = text.slice(from + indent, from + open).trim()
    const line: ListLine = {
      from,
      to: Math.min(text.length, to + 1),
      name: unescaped(written),
      isReference: written.startsWith('./'),
      amount: parseAmount(unescaped(text.slice(from + open + 1, from + Math.max(open + 1, code.length - 1)))),
      braces: { from: from + open, to: from + code.length },
      children: [],
      nested: [],
    }
    const parent = top.at(-1)
    if (indent > 0 && parent?.isReference) {
      parent.to = line.to
      parent.nested.push(line)
      childIndent = Math.min(childIndent, indent)
      if (line.isReference && indent === childIndent) parent.children.push(line)
    } else if (line.name !== '') {
      top.push(line)
      childIndent = Infinity
    }
  }
  return top
}

export function multiplierOf({ amount }: ListLine): number {
  const value = amount?.value
  return typeof value === 'object' && value.high > 0 ? value.high : 1
}

export function writeMultiplier(multiplier: number): string {
  const rounded = Number(multiplier.toPrecision(8))
  return Math.abs(rounded - 1) < 1e-6 ? '' : `{${rounded}}`
}

/** Gives a recipe's line another multiplier. What is nested in it is written at its final size, and so follows. */
export function rescale(line: ListLine, multiplier: number): Splice[] {
  const ratio = multiplier / multiplierOf(line)
  if (ratio === 1) return []
  return [line, ...line.nested].flatMap((each) => {
    const { braces, name, amount } = each
    const place = { at: braces.from, remove: braces.to - braces.from }
    if (each === line) return { ...place, insert: writeMultiplier(multiplier) }
    if (/^(\? )?\.\//.test(name)) return { ...place, insert: writeMultiplier(multiplierOf(each) * ratio) }
    if (typeof amount?.value !== 'object') return []
    return { ...place, insert: `{${escaped(writeAmount(multiplyAmount(amount, ratio)))}}` }
  })
}

/** The line for a recipe or a plan, in the list of `folder`. */
export function referenceLine(folder: string, path: string, multiplier: number): string {
  const inner = folder !== '' && isInside(path, folder) ? path.slice(folder.length + 1) : path
  return `./${escaped(recipeStemOf(inner))}${writeMultiplier(multiplier)}`
}

/** The line for what someone typed: `milk{2%l}` for `2 l milk` and for `milk{2%l}`, and `bin bags` as it is. */
export function itemLine(typed: string): string {
  const text = oneLine(typed)
  const braced = /^([^{}]+)\{([^{}]+)\}$/.exec(text)
  const span = /^[\p{N}.,/]+(?: |\p{L}+ )/u.test(text) ? readSpan(text) : undefined
  const unit = span && unitAt(span.rest, anyLanguage)
  const rest = (unit?.rest || span?.rest)?.replace(/^of /, '')
  const isCounted = span && rest && (unit?.rest || text.includes(` ${span.rest}`))
  const counted = isCounted ? { value: span, unit: unit?.rest ? unit.text : null, fixed: false } : null
  const [name, amount] = braced ? [braced[1] ?? '', parseAmount(braced[2] ?? '')] : [counted ? rest : text, counted]
  const braces = amount ? `{${escaped(writeAmount(amount)).replace(/^[-+~=>]/, ' $&')}}` : ''
  return escaped(name?.trim() ?? '').replace(/^\.\//, '\\./') + braces
}
