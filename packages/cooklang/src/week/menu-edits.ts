// Changes to a `.menu`. Each insertion starts with its own line end, so two that are made at once never share a line.
import { quote, type Range, recipeStemOf, type Splice, StockpotError } from '@stockpot/core'
import { tidyNumber } from '../print-number.ts'
import { maskText } from '../source.ts'
import { escaped, oneLine } from './lines.ts'
import { MEALS, type MenuDay, type MenuEntry, type MenuRecipe, maskedLines, QUEUE } from './menu.ts'

/** Without a day, it is the queue, which the file does not have yet. */
type Place = MenuDay | undefined

export function recipeLine(path: string): string {
  const stem = recipeStemOf(path)
  if (!/[@#~{}|\\]|--|\[-/.test(stem)) return `@./${stem}{}`
  throw new StockpotError('invalid', `A plan cannot name ${quote(stem)}. Rename it without @ # ~ { } | or --.`)
}

/** Words that stay words: no ingredient, heading, note, bullet or label of a meal. */
export function freeLine(text: string): string {
  return escaped(oneLine(text)).replace(/[@#~]|^[=>*-]|:$/g, '\\$&')
}

/** Where the code of a line ends, before any comment. */
function codeEnd(text: string, { from, to }: Range): number {
  return from + maskText(text.slice(from, to)).trimEnd().length
}

/** The end of what stands above the day's first meal that is later than this one, if that starts a paragraph. */
function placeBeforeLaterMeal(text: string, { entries }: MenuDay, meal: string | null): number | undefined {
  const rankOf = (label: string | null): number =>
    MEALS.findIndex((each) => each.toLowerCase() === label?.toLowerCase())
  const later = rankOf(meal) === -1 ? undefined : entries.find((entry) => rankOf(entry.meal) > rankOf(meal))
  if (!later) return undefined
  const lines = maskedLines(text).filter(({ to }) => to < later.from)
  const isBlank = ({ from, to }: Range): boolean => text.slice(from, to).trim() === ''
  const [above, label] = lines.slice(-2)
  if (!above || !label?.text.includes(':') || !(isBlank(above) || above.text.startsWith('='))) return undefined
  return lines.slice(0, -1).findLast((line) => !isBlank(line))?.to
}

export function addToMenu(
  text: string,
  day: Place,
  source: string,
  meal: string | null = null,
  comment = '',
): Splice[] {
  const line = [source, comment].filter(Boolean).join(' ')
  const last =
    meal === null ? undefined : day?.entries.findLast((entry) => entry.meal?.toLowerCase() === meal.toLowerCase())
  if (last) {
    const at = codeEnd(text, last)
    const bullet = /^\s*(?:[-*] +)?/.exec(text.slice(last.from, last.to))?.[0] ?? ''
    // A backslash breaks the line only as its last character.
    const lineBreak = at === last.to && text[at - 1] !== '\\' ? ' \\' : ''
    return [{ at: last.to, insert: `${lineBreak}\n${bullet}${line}` }]
  }
  const paragraph = meal === null ? line : `${escaped(meal)}: \\\n- ${line}`
  const at = day ? (placeBeforeLaterMeal(text, day, meal) ?? day.end) : text.trimEnd().length
  const insert = day ? paragraph : `== ${QUEUE} ==\n\n${paragraph}`
  return [{ at, insert: at === 0 ? `${insert}\n\n` : `\n\n${insert}` }]
}

/** A meal's label goes with its last entry. */
export function removeFromMenu(text: string, entry: MenuEntry): Splice[] {
  const lines = maskedLines(text).map(({ from, to }) => ({ from, to, text: text.slice(from, to) }))
  let first = lines.findIndex(({ to }) => to >= entry.to)
  const code = (index: number): string => maskText(lines[index]?.text ?? '').trim()
  const isLast = !lines[first + 1]?.text.trim() || code(first + 1).startsWith('=')
  const above = lines[first - 1]
  if (isLast && entry.meal !== null && above && /^[^@=]+: *\\?$/.test(above.text.trim())) first--
  const before = lines[first - 1]
  if (!before) return [{ at: 0, remove: Math.min(text.length, entry.to + 1) }]
  let at = before.to
  if (isLast && before.text.trim() === '') at = lines[first - 2]?.to ?? 0
  else if (isLast && code(first - 1).endsWith('\\'))
    at = before.from + before.text.trimEnd().slice(0, -1).trimEnd().length
  return [{ at, remove: entry.to - at }]
}

export function moveInMenu(text: string, entry: MenuEntry, day: Place, meal = entry.meal): Splice[] {
  if (meal === entry.meal && day?.entries.some(({ from }) => from === entry.from)) return []
  const added = addToMenu(text, day, entry.source, meal, entry.comment)
  return [...added, ...removeFromMenu(text, entry)].sort((a, b) => a.at - b.at)
}

/** For a recipe that names no servings, the number counts batches. */
export function setMenuServings({ from, to }: MenuRecipe, servings: number, inBatches: boolean): Splice[] {
  return [{ at: from, remove: to - from, insert: `{${tidyNumber(servings)}${inBatches ? '' : '%servings'}}` }]
}
