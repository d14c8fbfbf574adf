import type { Finding } from './source.ts'

// Parsing cannot be interrupted, and its time grows with the square of a paragraph's length when the paragraph is
// full of signs. These bounds keep the worst text near a tenth of a second, and lie far above any real recipe.
export const mostRecipeChars = 100_000
const mostLines = 4000
const mostSigns = 1500
/** Signs times characters, summed over lines: the report of each error draws its whole line. */
const mostLineWork = 400_000
/** The same over paragraphs: each sign looks ahead for its brace. */
const mostParagraphWork = 30_000_000

export function tooLarge(cause: string, row = 0): Finding {
  const message = `The recipe is too large to read as Cooklang, so it is shown as text: ${cause}.`
  return { severity: 'error', message, subject: '', row, start: 0, end: 1 }
}

/** Why the parser would take too long over these lines, if it would. */
export function tooMuchWork(lines: string[]): Finding | undefined {
  if (lines.length > mostLines) return tooLarge(`it has over ${mostLines} lines. Split it into several`)
  const total = { signs: 0, lines: 0, paragraphs: 0 }
  let paragraph = { signs: 0, length: 0 }
  for (const [row, line] of lines.entries()) {
    const signs = line.match(/[@#~]|^[=>]/g)?.length ?? 0
    if (line.trim() === '') {
      total.paragraphs += paragraph.signs * paragraph.length
      paragraph = { signs: 0, length: 0 }
    }
    paragraph.signs += signs
    paragraph.length += line.length
    total.signs += signs
    total.lines += signs * line.length
    if (total.signs > mostSigns) {
      return tooLarge(`it has over ${mostSigns} ingredients, cookware, timers and notes. Split it into several`)
    }
    if (total.lines > mostLineWork || total.paragraphs + paragraph.signs * paragraph.length > mostParagraphWork) {
      return tooLarge('it has very long steps with many ingredients. Break them into shorter lines and steps', row)
    }
  }
  return undefined
}
