import { isKitchenUnit } from '../units.ts'

/** Stands in a line where a bracket was taken out. */
export const bracketMark = '\uFFFC'

export interface Unbracketed {
  text: string
  /** What each mark stands for, in order, with commas for the brackets that it held in turn. */
  brackets: string[]
}

/** Joins the parts of a note, without the empty ones and the punctuation that cutting leaves. */
export function joinNote(parts: string[]): string {
  const joined = parts.join(', ').replace(/\s+/g, ' ')
  return joined
    .replace(/ ?[,;:](?:[ ,;:]*[,;:])+| [,;]/g, ',')
    .replace(/^(?:[ ,;:/*–—]|-(?!\d))+|[ ,;:/–—-]+$/g, '')
    .replace(/, ?\.$/, '')
}

/** Takes the brackets out of a line, however they are nested or left open. Those of `colher (sopa)` are the unit's. */
export function withoutBrackets(line: string): Unbracketed {
  const brackets: string[] = []
  let [text, inside, depth] = ['', '', 0]
  const close = (): void => {
    const unit = `${/\p{L}+\.? ?$/u.exec(text.slice(-20))?.[0]}(${inside})`
    if (/^(?:col|c\b|xícara)/i.test(unit) && isKitchenUnit(unit)) text += `(${inside})`
    else if (joinNote([inside]) !== '') {
      brackets.push(joinNote([inside]))
      text += ` ${bracketMark} `
    }
    inside = ''
  }
  for (const character of line) {
    const step = '([{【'.includes(character) ? 1 : ')]}】'.includes(character) ? -1 : 0
    if (step === 0 && depth === 0) text += character
    else if (step === 0) inside += character
    else if (depth + step >= 0) {
      depth += step
      if (depth === 0) close()
      else if (depth - step > 0) inside += ', '
    }
  }
  if (depth > 0) close()
  return { text: text.replace(/ +/g, ' ').replaceAll(' ,', ',').trim(), brackets }
}
