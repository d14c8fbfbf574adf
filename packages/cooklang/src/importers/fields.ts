// Exports differ between an app's versions, and web pages follow no schema strictly. So a field of an unexpected
// type reads as empty, where a validator would refuse the whole recipe.
import { labelled } from './draft.ts'

export type Fields = Record<string, unknown>

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {}
}

/** One value counts as a list of one. */
export function listOf(value: unknown): unknown[] {
  if (value === undefined || value === null) return []
  return Array.isArray(value) ? value : [value]
}

/** A string or a number, or the name of an object such as a tag or an author. */
export function textOf(value: unknown): string {
  const plain = isFields(value) ? (value.name ?? value['@value'] ?? value.text) : value
  return typeof plain === 'string' || typeof plain === 'number' ? String(plain).trim() : ''
}

export function textsOf(value: unknown): string[] {
  return listOf(value).flatMap((each) => textOf(each) || [])
}

/** Apps store a number that nobody gave as 0. */
export function positive(value: unknown): number | undefined {
  const number = Number(textOf(value))
  return number > 0 && number < 1e15 ? number : undefined
}

/** `Nutrition: calories 320, fat 12 g`, from keys such as `fatContent` or `fat_content`. */
export function nutritionNote(value: unknown): string {
  const facts = Object.entries(fieldsOf(value)).flatMap(([key, each]) => {
    if (/^@|^id$|_id$|_at$/.test(key) || textOf(each) === '') return []
    const words = key.replace(/[A-Z]/g, ' $&').replaceAll('_', ' ')
    return `${words.toLowerCase().replace(/ content$/, '')} ${textOf(each)}`
  })
  return labelled('Nutrition', facts.join(', '))
}

const secondsPer: Record<string, number> = { W: 604_800, D: 86_400, H: 3600, M: 60, S: 1 }

/**
 * `PT1H30M` as `1 hour 30 minutes`. Words are kept as they were written. Sites fill the form in carelessly, so
 * `PT0D0H30M` and `PTH30MS` are read too, and `PTNaNM` or a time below zero is no time.
 */
export function durationOf(text: string): string {
  if (!/^-?P(?:T|\d|$)|^pt\d/.test(text)) return text
  const form = text.toUpperCase().replace(/^P(?:0Y0M|0Y)/, 'P')
  // "PT1 hour" and "PT20-25M" hold words of their own.
  const range = /^PT(\d+ ?[-–] ?\d+)([HM])$/.exec(form)
  if (range) return `${range[1]} ${range[2] === 'H' ? 'hours' : 'minutes'}`
  if (/^PT ?\d.*[a-z]{3}/.test(text) && !/undefined|null/.test(text))
    return text
      .slice(2)
      .replace(/(?<=[a-z])M$/, '')
      .trim()
  if (form.includes('-')) return ''
  const parts = [...form.slice(0, 60).matchAll(/(\d{1,9}(?:[.,]\d+)?) ?([WDHMS])/g)]
  return spelledTime(
    parts.reduce(
      (sum, [, count = '', unit = '']) => sum + Number(count.replace(',', '.')) * (secondsPer[unit] ?? 0),
      0,
    ),
  )
}

/** 5400 as `1 hour 30 minutes`, and no time as the empty string. */
export function spelledTime(seconds = 0): string {
  const total = Math.round(seconds)
  const counts = { hour: Math.floor(total / 3600), minute: Math.floor((total % 3600) / 60), second: total % 60 }
  return Object.entries(counts)
    .flatMap(([unit, count]) => (count > 0 ? `${count} ${unit}${count === 1 ? '' : 's'}` : []))
    .join(' ')
}

/** A step's text with the time that its app keeps beside it, unless the text says the same. */
export function withTime(text: string, seconds: number | undefined): string {
  const time = spelledTime(seconds)
  return time === '' || new RegExp(`(?<![\\d.,/])${time}`).test(text) ? text : `${text} (${time})`.trim()
}
