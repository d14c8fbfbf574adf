import { printNumber } from './print-number.ts'

const COMPONENT =
  /\\.|([@#~])([@&?+-]{0,4})(?:\([^()\n]{0,20}\))?(?:([^\n@#~{}]{0,200})\{([^\n{}]*)\}|([^\s\p{P}\p{S}]+))(?:\(([^()\n]*)\))?/gu
/** Metadata, notes and section names, in which the signs mean nothing. */
const NOT_A_STEP = /^\s*(?:[>=]|[\w .]+:[^{]*$)/

function phraseOf(match: string, ...groups: (string | undefined)[]): string {
  const [sign, modifiers = '', phrase, quantity = '', word, note] = groups
  if (!sign) return match.slice(1)
  const name = (phrase ?? word ?? '').replace(/^.*\|/, '').replace(/^\.{1,2}\/(?:.*\/)?/, '')
  const amount = quantity
    .replace(/^\s*=/, '')
    .replace(/\s*%\s*/, ' ')
    .trim()
    .replace(/^(?:(\d+) )?(\d)\/([2-48])\b/, (_, whole = 0, above, below) =>
      printNumber(Number(whole) + above / below, false),
    )
  if (sign === '~')
    return [amount || name, amount && name && `(${name})`, note && `(${note})`].filter(Boolean).join(' ')
  const counted = /^\p{N}/u.test(amount)
  const aside = [!counted && amount, note, modifiers.includes('?') && 'optional'].filter(Boolean).join(', ')
  return [counted && amount, name, aside && `(${aside})`].filter(Boolean).join(' ')
}

/**
 * A piece of a recipe as a cook reads it: `@butter{50%g}` becomes `50 g butter`. The parser needs a whole recipe and
 * drops comments; this takes any piece, and leaves all that is no ingredient, cookware or timer as it was typed.
 */
export function plainText(cooklang: string): string {
  return cooklang.replace(/.+/g, (line) => (NOT_A_STEP.test(line) ? line : line.replace(COMPONENT, phraseOf)))
}
