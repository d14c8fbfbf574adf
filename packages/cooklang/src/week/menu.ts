// Reads a `.menu`: a section is a day, and each line in it something to eat.
import { frontMatterEnd, nameOf, type Range, recipeLinks, recipeStemOf } from '@stockpot/core'
import { type Amount, printAmount } from '../amounts.ts'
import { maskText } from '../source.ts'
import { type Line, linesOf, parseAmount, unescaped } from './lines.ts'

export interface MenuIngredient {
  name: string
  amount: Amount | null
  optional: boolean
}

/** Its range is that of its braces, or of the place for them. */
export interface MenuRecipe extends MenuIngredient, Range {
  target: string
}

export interface MenuEntry extends Range {
  /** The label above it in its paragraph, such as `Dinner`. */
  meal: string | null
  /** Words and recipes, in reading order. */
  parts: (string | MenuRecipe)[]
  ingredients: MenuIngredient[]
  /** The line without its bullet, closing backslash and comment; and the comment. */
  source: string
  comment: string
}

export interface MenuDay {
  /** The heading without its date. Empty for what stands above the first heading. */
  name: string
  date: string | null
  entries: MenuEntry[]
  /** Comments and notes on lines of their own. */
  notes: string[]
  /** The end of its last line that is not blank. */
  end: number
}

export const QUEUE = 'Queue'
/** In the order of a day. */
export const MEALS = ['Breakfast', 'Lunch', 'Dinner']

const mention = /@[@&?+-]{0,4}(?:([^@#~{}]{1,500})((?:\{[^{}]*\})+)|([^\s@#~{},;:!?()]*[^\s@#~{},;:!?().]))/g

/** The lines, masked. A comment that runs over several belongs to the line where it starts. */
export function maskedLines(text: string): Line[] {
  const start = frontMatterEnd(text)
  const joined = text.slice(start).replace(/\\.|--.*|\[-[\s\S]*?-\]/g, (found) => found.replaceAll('\n', ' '))
  return linesOf(text.slice(0, start).replace(/./g, ' ') + maskText(joined))
}

/** The first day has no heading, and is there even if it holds nothing. */
export function readMenu(text: string): MenuDay[] {
  const start = frontMatterEnd(text)
  let day: MenuDay = { name: '', date: null, entries: [], notes: [], end: text.slice(0, start).trimEnd().length }
  const days = [day]
  let meal: string | null = null
  for (const masked of maskedLines(text)) {
    if (masked.to < start) continue
    const from = Math.max(start, masked.from)
    const line = { from, to: masked.to, text: text.slice(from, masked.to) }
    const code = masked.text.slice(from - masked.from).trimEnd()
    const content = code.replace(/\\$/, '').trim()
    if (line.text.trim() === '' || content.startsWith('=')) meal = null
    if (line.text.trim() === '') continue
    if (content.startsWith('=')) {
      day = headingOf(line.text.slice(0, code.length))
      days.push(day)
    } else if (content === '' || content.startsWith('>')) {
      const note = line.text.replace(/^\s*(?:--|\[-|>)|-\]\s*$|\\$/g, '').trim()
      if (note && !content.startsWith('>>')) day.notes.push(note)
    } else if (/^[^@]+:$/.test(content)) meal = unescaped(line.text.slice(0, code.lastIndexOf(':')).trim())
    else day.entries.push(entryOf(line, code, meal))
    day.end = line.to
  }
  return days
}

function headingOf(line: string): MenuDay {
  // Servings that someone set on a meal while another moved it away are left at the end of the line above.
  const title = unescaped(
    line
      .replace(/(?<==)\{.*/, '')
      .replace(/^[\s=]+/, '')
      .replace(/(?<![\s=])[\s=]+$/, ''),
  )
  const date = /\d{4}-\d\d-\d\d/.exec(title)?.[0] ?? null
  const name = title.replace(/\(?\d{4}-\d\d-\d\d\)?/, '').trim()
  return { name: name || (date ?? 'Untitled'), date, entries: [], notes: [], end: 0 }
}

function entryOf({ from, to, text }: Line, code: string, meal: string | null): MenuEntry {
  const start = /^\s*(?:[-*] +)?/.exec(code)?.[0].length ?? 0
  const end = code.replace(/\\$/, '').trimEnd().length
  const [parts, ingredients]: [MenuEntry['parts'], MenuIngredient[]] = [[], []]
  let done = start
  for (const { 0: whole, 1: long, 2: braces = '', 3: short = '', index } of code.slice(0, end).matchAll(mention)) {
    const after = index + whole.length
    const written = text.slice(after - braces.length - (long ?? short).length, after - braces.length)
    // Two people who set the servings at once leave two pairs of braces.
    const amount = parseAmount(braces.slice(1, braces.indexOf('}')))
    const optional = /^@[@&+-]*\?/.test(whole)
    const [link] = recipeLinks(text.slice(index, after))
    parts.push(unescaped(text.slice(done, index)))
    if (link) {
      const range = { from: from + after - braces.length, to: from + after }
      parts.push({ name: nameOf(recipeStemOf(link.target)), target: link.target, amount, optional, ...range })
    } else {
      const name = unescaped(written.split('|')[0] ?? '').trim()
      ingredients.push({ name, amount, optional })
      parts.push(amount ? `${printAmount(amount)} ${name}` : name)
    }
    if (text[after] === '(') parts.push(' ')
    done = after
  }
  parts.push(unescaped(text.slice(done, end)))
  const [source, comment] = [text.slice(start, end), text.slice(code.length).trim()]
  return { from, to, meal, parts: parts.filter(Boolean), ingredients, source, comment }
}

export function recipesIn(entries: readonly MenuEntry[]): MenuRecipe[] {
  return entries.flatMap(({ parts }) => parts.filter((part) => typeof part !== 'string'))
}

/** As a cook says it: `Dinner: dal (4 servings) with rice`. */
export function describeEntry({ meal, parts }: MenuEntry, titleOf = ({ name }: MenuRecipe): string => name): string {
  const words = parts.map((part) => {
    if (typeof part === 'string') return part
    const { amount } = part
    return titleOf(part) + (amount ? ` (${amount.unit ? '' : '×'}${printAmount(amount)})` : '')
  })
  return (meal ? `${meal}: ` : '') + words.join('')
}

export interface DayChange {
  day: MenuDay
  removed: MenuEntry[]
  added: MenuEntry[]
}

/** What is eaten differently, day by day. */
export function compareMenus(before: string, after: string): DayChange[] {
  const byDay = (text: string): Map<string, MenuDay[]> => {
    const days = new Map<string, MenuDay[]>()
    for (const day of readMenu(text)) days.set(day.name + day.date, [...(days.get(day.name + day.date) ?? []), day])
    return days
  }
  const [old, next] = [byDay(before), byDay(after)]
  const without = (days: MenuDay[] = [], others: MenuDay[] = []): MenuEntry[] => {
    const left = others.flatMap(({ entries }) => entries.map(({ meal, source }) => `${meal} ${source}`))
    return days
      .flatMap(({ entries }) => entries)
      .filter(({ meal, source }) => {
        const at = left.indexOf(`${meal} ${source}`)
        return at === -1 || !left.splice(at, 1)
      })
  }
  return [...new Map([...next, ...old])].flatMap(([key, [day]]) => {
    const [removed, added] = [without(old.get(key), next.get(key)), without(next.get(key), old.get(key))]
    return day && removed.length + added.length > 0 ? { day, removed, added } : []
  })
}

/** For a date such as `2026-03-07`. */
export function weekdayOf(date: string, locale = 'en'): string {
  return new Date(`${date}T12:00Z`).toLocaleDateString(locale, { weekday: 'long', timeZone: 'UTC' })
}

/** A day with no date counts by the weekday that its heading starts with: `Monday`, `Mon.` or `Monday, at Gran’s`. */
export function isOn({ name, date }: MenuDay, today: string, locale?: string): boolean {
  if (date) return date === today
  const word = /^[\p{L}\p{M}-]+/u.exec(name.toLowerCase())?.[0] ?? ''
  return [weekdayOf(today), weekdayOf(today, locale)]
    .map((weekday) => weekday.toLowerCase())
    .some((weekday) => weekday === name.toLowerCase() || (word.length >= 3 && weekday.startsWith(word)))
}

export function daysAfter(date: string, days: number): string {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10)
}

/** Seven empty days from `first`, and a queue. */
export function newMenu(first: string): string {
  const dates = Array.from({ length: 7 }, (_, index) => daysAfter(first, index))
  return [...dates.map((date) => `${weekdayOf(date)} (${date})`), QUEUE].map((name) => `== ${name} ==\n`).join('\n')
}
