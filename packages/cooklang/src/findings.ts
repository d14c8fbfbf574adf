import { quote } from '@stockpot/core'
import { decodeXML } from 'entities/decode'
import { secondsOfText } from './durations.ts'
import type { Finding } from './source.ts'

/** The parser's other warnings are about style, or about signs that it rightly took as text. */
const worthShowing = /^(Invalid timer quantity|Empty quantity unit|A section block is invalid)/

function plain(html: string): string {
  return decodeXML(html.replace(/<[^<>]*>/g, ''))
}

/** Reads the parser's report, which is a drawing: a heading, the line quoted, a pointer under it, and a hint. */
export function findingsInReport(report: string, lines: string[]): Finding[] {
  return report.split(/\n(?=<span[^<>]*>(?:Error|Warning):)/).flatMap((block): Finding[] => {
    const drawing = block.split('\n')
    const [, kind, heading = ''] = /^(Error|Warning): (.*)/.exec(plain(drawing[0] ?? '')) ?? []
    if (kind !== 'Error' && !worthShowing.test(heading)) return []
    const hint = drawing.map(plain).find((line) => line.startsWith('Help: '))
    const { row, column } = pointerIn(drawing, lines)
    const message = hint ? `${heading}. ${hint.slice('Help: '.length)}.` : `${heading}.`
    const component = componentAt(lines[row] ?? '', column)
    // The parser wants a `%` in every timer, and `~{5 minutes}` is clear without one.
    const timer = /^~[^{]*\{(.*)\}$/.exec(lines[row]?.slice(component.start, component.end) ?? '')?.[1]
    if (kind !== 'Error' && timer && secondsOfText(timer.replace('%', ' ').trim()) !== undefined) return []
    return [{ severity: kind === 'Error' ? 'error' : 'warning', message, row, ...component }]
  })
}

function pointerIn(drawing: string[], lines: string[]): { row: number; column: number } {
  const quoted = /^ *(\d+) │ /
  // With several labels the first, which is magenta, is the fault, and the others are what it clashes with.
  const fault = "<span style='color:var(--bright-magenta"
  const pointed = drawing.findIndex((line, at) => quoted.test(line) && `${line}${drawing[at + 1]}`.includes(fault))
  const at = pointed >= 0 ? pointed : drawing.findIndex((line) => quoted.test(line))
  const [margin = '', number = '1'] = quoted.exec(drawing[at] ?? '') ?? []
  const row = Number(number) - 1
  const line = lines[row] ?? ''
  const html = drawing[at] ?? ''
  const gutter = plain(html).trimEnd().length - line.trimEnd().length
  const coloured = html.lastIndexOf(fault)
  if (coloured >= 0) return { row, column: Math.max(0, plain(html.slice(0, coloured)).length - gutter) }
  // Something that is missing has no text to colour. Its pointer counts screen cells, two for a wide character.
  let cells = plain(drawing[at + 1]?.split(fault, 1)[0] ?? '').length - Math.max(gutter, margin.length)
  let column = 0
  for (const character of line) {
    cells -= /\p{M}/u.test(character)
      ? 0
      : /[\u2E80-\uD7A3\uFF01-\uFF60\p{Emoji_Presentation}]/u.test(character)
        ? 2
        : 1
    if (cells < 0) break
    column += character.length
  }
  return { row, column }
}

/** The ingredient, cookware or timer around a column: a reader wants all of `@salt{%g}` underlined. */
function componentAt(line: string, column: number): Pick<Finding, 'subject' | 'start' | 'end'> {
  const signs = [...line.slice(0, column + 1).matchAll(/[@#~][-?&+@]*(?:\([^()]{0,20}\))?/g)]
  const start = signs.at(-1)?.index ?? 0
  const [whole = line, name = whole] =
    /^([@#~][-?&+@]*(?:\([^()]*\))?[^@#~{}]*)\{[^{}]*\}?|^[@#~][-?&+@]*[\p{L}\p{N}]*/u.exec(line.slice(start)) ?? []
  return { subject: name.trim(), start, end: start + whole.length }
}

/** The parser takes `@flour{200%g` for flour with no amount, or swallows the text up to the next `}`. */
export function unclosedBraces(masked: string[]): Finding[] {
  const findings: Finding[] = []
  let open: Finding | undefined
  let inNote = false
  const giveUp = (): void => {
    if (open) findings.push(open)
    open = undefined
  }
  for (const [row, line] of masked.entries()) {
    const parting = line.trim() === '' || line.startsWith('=')
    const first = row === 0 || masked[row - 1]?.trim() === '' || masked[row - 1]?.startsWith('=')
    if (parting) giveUp()
    if (first) inNote = line.startsWith('>')
    if (parting || inNote) continue
    for (const { 0: sign, index: start } of line.matchAll(/[@#~][^@#~{}]*\{|\}/g)) {
      if (sign === '}') open = undefined
      else {
        giveUp()
        const message = `${quote(sign)} is never closed. Add a "}" after the amount.`
        open = { severity: 'error', message, subject: sign.slice(0, -1), row, start, end: start + sign.length }
      }
    }
  }
  giveUp()
  return findings
}

/** Mentions such as `@&dough`, which the parser checks only once the syntax is right. */
export function backReferences(masked: string[]): string[] {
  return masked.flatMap((line) =>
    [...line.matchAll(/[@#][-?+]{0,3}&/g)].map(({ index }) => componentAt(line.slice(index, index + 200), 0).subject),
  )
}
