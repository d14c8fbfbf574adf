import { readSpan } from '../numbers.ts'
import { isKitchenUnit } from '../units.ts'
import { type DraftIngredient, headingIn } from './draft.ts'

/** Reads a list of ingredients as people write it, headings included. */
export function ingredientsIn(lines: string[], language?: string): DraftIngredient[] {
  let group: string | undefined
  return lines
    .flatMap((line) => line.split(/[\r\n]/))
    .flatMap((written, index, all) => {
      const line = written.trim()
      // A heading is kept through the ingredients under it, so one with none is kept as a line of its own.
      const next = all[index + 1]?.trim() || all[index + 2]?.trim()
      const heading = next && !headingIn(next) ? headingIn(line) : undefined
      if (heading) group = heading
      return line === '' || heading ? [] : [{ ...ingredientIn(line, language), line, group }]
    })
}

/** Takes `2 (15 oz) cans of tomatoes, drained` apart. What is neither amount nor name goes into the note. */
export function ingredientIn(written: string, _language?: string): DraftIngredient {
  const line = written
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(?:[-*] |[•▢□·] ?)/, '')
  const { quantity, unit, asides, rest } = amountIn(line)
  const cut = rest.search(/, |\(| (?:to taste|for (?:serving|garnish|frying|dusting|greasing))\b/i)
  const name = (cut > 0 ? rest.slice(0, cut) : rest).trim()
  if (!/\p{L}/u.test(name)) return { name: line }
  const after = cut > 0 ? rest.slice(cut).replace(/^, /, '').trim() : ''
  const note = [...asides, after.replace(/^\(([^()]*)\)/, '$1')].filter(Boolean).join(', ')
  return { name, quantity, unit, note }
}

function amountIn(line: string): Pick<DraftIngredient, 'quantity' | 'unit'> & { asides: string[]; rest: string } {
  const none = { asides: [], rest: line }
  const article = /^an? /i.test(line)
  const read = article ? { low: 1, high: 1, rest: line.slice(line.indexOf(' ') + 1) } : readSpan(line)
  if (!read) return none
  let { rest } = read
  const asides: string[] = []
  const setAside = (pattern: RegExp): void => {
    const found = pattern.exec(rest)
    if (!found) return
    asides.push(found[1]?.trim() ?? '')
    rest = rest.slice(found[0].length).trim()
  }
  // The size of a tin: "2 (15 oz) cans", "2 x 400g tins", "1 15-ounce can".
  setAside(/^\(([^()]{1,40})\)/)
  setAside(/^(?:[x×] ?)?(\d[\d.,]{0,8}[- ]?(?:g|kg|ml|oz|ounces?|lbs?|pounds?|inch|cm)\b\.?)/i)
  const words = rest.split(/[ /(]/, 2)
  const unit = [words.join(' '), words[0] ?? ''].find((each) => rest.startsWith(each) && isKitchenUnit(each))
  const spaced = line.endsWith(` ${read.rest}`)
  // "3 cloves" are the spice, and "7up", "5-spice" and "2% milk" are names.
  if (unit === undefined || rest === unit) {
    return article || !spaced || rest.startsWith('%') ? none : { quantity: spanIn(read), asides, rest }
  }
  rest = rest.slice(unit.length).trim()
  if (rest.startsWith(',')) return { quantity: spanIn(read), asides, rest: unit + rest }
  // The same amount in other units, or a little more: "200g/7oz", "1 cup (240 ml)", "1 cup plus 2 tbsp".
  setAside(/^\/ ?(\p{N}[\p{N}./]{0,8} ?(?:fl ?)?\p{L}{1,12})/u)
  setAside(/^\(([^()]{1,40})\)/)
  setAside(/^((?:plus|\+) \p{N}[\p{N}./]{0,8} ?\p{L}{1,12})/u)
  return { quantity: spanIn(read), unit: unit.replace(/\.$/, ''), asides, rest: rest.replace(/^of /i, '') }
}

function spanIn({ low, high }: { low: number; high: number }): DraftIngredient['quantity'] {
  return { low, high }
}
