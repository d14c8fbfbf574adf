import { normalize } from '@stockpot/core'
import type { Problem } from './recipe.ts'

/** A problem at a place in the clean text. */
export interface Finding extends Pick<Problem, 'severity' | 'message' | 'subject'> {
  /** The line's index, and offsets into that line. */
  row: number
  start: number
  end: number
}

/** One spelling for what editors save in many: line ends, a BOM, no-break spaces, accents. No line moves. */
export function cleanText(text: string): string {
  const spaced = text
    .toWellFormed()
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/[\t\v\f\u0085\u00A0\u2000-\u200A\u2028\u2029\u202F]/g, ' ')
  return normalize(spaced)
}

/** The same text with spaces for its comments and escapes, so that every sign left in it is syntax. */
export function maskText(text: string): string {
  return text.replace(/\\[^\n]|--[^\n]*|\[-[\s\S]*?(?:-\]|$)/g, (found) =>
    found.startsWith('\\') ? '__' : found.replace(/[^\n]+/g, (run) => ' '.repeat(run.length)),
  )
}

/** Places findings in the text as it was given, in reading order. */
export function locate(text: string, findings: Finding[]): Problem[] {
  const lines = /([^\r\n]*)(?:\r\n?|\n|$)/g
  lines.lastIndex = text.startsWith('\uFEFF') ? 1 : 0
  let row = -1
  let line = { at: 0, text: '' }
  return findings
    .toSorted((a, b) => a.row - b.row || a.start - b.start)
    .map(({ severity, message, subject, ...place }) => {
      for (; row < place.row; row++) {
        const next = lines.exec(text)
        if (next) line = { at: next.index, text: next[1] ?? '' }
      }
      const [start, end] = [offsetAsWritten(line.text, place.start), offsetAsWritten(line.text, place.end)]
      return { severity, message, subject, line: row + 1, column: start + 1, from: line.at + start, to: line.at + end }
    })
}

/** A letter and its accent may be two characters in the file, and are one in the clean text. */
function offsetAsWritten(line: string, offset: number): number {
  if (normalize(line) === line) return Math.min(offset, line.length)
  let clean = 0
  for (const letter of line.matchAll(/.[\p{M}\u1160-\u11FF]*/gsu)) {
    if (clean >= offset) return letter.index
    clean += normalize(letter[0]).length
  }
  return line.length
}
