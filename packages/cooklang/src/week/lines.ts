// What the files of the week share: they are read and changed a line at a time, and the rest stays as it was written.
import type { Range } from '@stockpot/core'
import type { Amount } from '../amounts.ts'
import { tidyNumber } from '../print-number.ts'
import { readAmount } from '../read-amount.ts'

/** Its range leaves out the line end. */
export interface Line extends Range {
  text: string
}

export function linesOf(text: string): Line[] {
  let from = 0
  return text.split('\n').map((line) => {
    const found = { text: line, from, to: from + line.length }
    from = found.to + 1
    return found
  })
}

export function withLines(text: string, lines: readonly string[]): string {
  if (lines.length === 0) return text
  return `${text}${text === '' || text.endsWith('\n') ? '' : '\n'}${lines.join('\n')}\n`
}

export function oneLine(text: string): string {
  return text
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
}

/** So that no sign in a name starts a comment, an amount or a suggestion's mark. */
export function escaped(text: string): string {
  return text.replace(/[\\{}]|(?<=[-[])-/g, '\\$&')
}

export function unescaped(text: string): string {
  return text.replace(/\\(.)/g, '$1')
}

/** From `400%g`, `2` or `400 g`. */
export function parseAmount(written: string): Amount | null {
  const [value = '', unit = ''] = written.split('%').map((part) => part.trim())
  return value === '' ? null : readAmount(value, unit || null, false).amount
}

/** As it stands between braces. A range counts to its upper end. */
export function writeAmount({ value, unit }: Amount): string {
  const number = typeof value === 'string' ? value : `${tidyNumber(value.high)}`
  return unit ? `${number}%${unit}` : number
}
