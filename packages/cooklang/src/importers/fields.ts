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

/** `PT1H30M` as `1 hour 30 minutes`. Anything else is kept as it was written. */
export function durationOf(text: string): string {
  const parts = /^P(?:0Y)?(?:0M)?(?:(\d{1,9})D)?(?:T(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:(\d{1,9})(?:\.\d+)?S)?)?$/i.exec(
    text,
  )
  if (!parts) return text
  const [days = 0, hours = 0, minutes = 0, seconds = 0] = parts.slice(1).map((part) => Number(part ?? 0))
  const total = ((days * 24 + hours) * 60 + minutes) * 60 + seconds
  const counts = { hour: Math.floor(total / 3600), minute: Math.floor((total % 3600) / 60), second: total % 60 }
  return Object.entries(counts)
    .flatMap(([unit, count]) => (count > 0 ? `${count} ${unit}${count === 1 ? '' : 's'}` : []))
    .join(' ')
}
