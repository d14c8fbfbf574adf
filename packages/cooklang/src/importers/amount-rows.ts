// A table of ingredients, when it is copied from a page, has each amount on a line of its own.
import { anyLanguage } from '../languages/vocabulary.ts'
import { amountAt } from './line-amounts.ts'
import { bullet, hasAmount } from './line-shapes.ts'
import type { TextLine } from './text-lines.ts'

interface Cell extends TextLine {
  isAmount: boolean
}

/** Puts each amount with the name before or after it. The ends of the list tell which, or else the lines are marked. */
export function withAmountsJoined(lines: TextLine[]): TextLine[] {
  const cells = cellsOf(lines)
  const listed = cells.filter(({ role }) => role === 'ingredient')
  const amounts = listed.filter(({ isAmount }) => isAmount)
  // `3 cloves` may be a whole line, and a list with more whole lines than amounts is no table.
  const whole = listed.filter(({ isAmount, text }) => !isAmount && /^\p{N}/u.test(text))
  if (amounts.length === 0 || amounts.length < whole.length) return lines
  if (amounts.length === 1 && anyLanguage.unit(amounts[0]?.text.replace(/^\P{L}+/u, '') ?? '')?.kind === 'counts')
    return lines
  const nameAt = (at: number): Cell | undefined => {
    const cell = cells[at]
    return cell?.role === 'ingredient' && !cell.isAmount && !hasAmount(cell.text) ? cell : undefined
  }
  const places = cells.flatMap(({ isAmount }, at) => (isAmount ? at : []))
  const [side, other] = [1, -1].filter((each) => places.every((at) => nameAt(at + each)))
  if (!side || other) {
    const doubt = 'This amount stands alone. Put it on the line of its ingredient.'
    return cells.map((cell) => (cell.isAmount ? { ...cell, doubt } : cell))
  }
  return cells.flatMap((cell, at) => {
    const amount = cells[at - side]
    if (cell.isAmount) return []
    if (!amount?.isAmount) return cell
    const name = cell.text.replace(bullet, '')
    return { ...cell, text: side > 0 ? `${amount.text} ${name}` : `${name}: ${amount.text}` }
  })
}

/** A number and its unit may have a line each, too. */
function cellsOf(lines: TextLine[]): Cell[] {
  const cells: Cell[] = []
  for (const line of lines) {
    const last = cells.at(-1)
    const text = line.text.replace(bullet, '')
    const isListed = line.role === 'ingredient' && text.length <= 30
    if (isListed && last?.isAmount && !/\p{L}/u.test(last.text) && anyLanguage.unit(text)) last.text += ` ${text}`
    else if (isListed && isOnlyAmount(text)) cells.push({ ...line, text, isAmount: true })
    else cells.push({ ...line, isAmount: false })
  }
  return cells
}

function isOnlyAmount(text: string): boolean {
  const amount = /\p{N}/u.test(text) ? amountAt(text, anyLanguage) : undefined
  return amount?.rest === ''
}
