// `.shopping-checked`: a log of `+ name` and `- name`, in which the last line for a name counts.
// Comments, which other programs skip, say how much was bought, and how many lists have been finished.
import { type Amount, amountKey, subtractAmounts } from '../amounts.ts'
import { escaped, oneLine, parseAmount, unescaped, withLines, writeAmount } from './lines.ts'

export interface Tick {
  name: string
  /** Empty if it does not say, and then it was all that is needed. */
  amounts: Amount[]
  /** What had been bought before this tick, if it was for the rest. */
  earlier: Amount[]
}

export function readTicks(text: string, keyOf: (name: string) => string): Map<string, Tick> {
  const ticks = new Map<string, Tick>()
  let last: Tick | undefined
  for (const line of text.split('\n').map((each) => each.trim())) {
    const [, sign, name = ''] = /^([+-]) +(.+)/.exec(line) ?? []
    const bought = /^-- bought: (.+)/.exec(line)?.[1]
    if (last && bought) last.amounts = bought.split(' + ').flatMap((part) => parseAmount(unescaped(part)) ?? [])
    last = sign === '+' ? { name, amounts: [], earlier: ticks.get(keyOf(name))?.amounts ?? [] } : undefined
    if (last) ticks.set(keyOf(name), last)
    else if (sign) ticks.delete(keyOf(name))
  }
  return ticks
}

export function tickLines(name: string, checked: boolean, amounts: readonly string[] = []): string[] {
  // The name stays as other programs spell it, but must not open a suggestion's mark.
  const line = `${checked ? '+' : '-'} ${oneLine(name).replace(/\{(?=[-+~=>]{2})/g, '{ ')}`
  return checked && amounts.length > 0 ? [line, `-- bought: ${escaped(oneLine(amounts.join(' + ')))}`] : [line]
}

/** A tick never lowers what was bought: it may come from a phone that had not heard that more was needed. */
export function withTick(
  text: string,
  { name, checked, amounts }: { name: string; checked: boolean; amounts: readonly string[] },
  keyOf: (name: string) => string,
): string {
  const old = readTicks(text, keyOf).get(keyOf(name))
  if (!old) return checked ? withLines(text, tickLines(name, true, amounts)) : text
  if (!checked) {
    // Other programs match by spelling, so each spelling that was ticked has to be unticked.
    const spellings = old.name.toLowerCase() === name.toLowerCase() ? [name] : [old.name, name]
    const still = amounts.length > 0 ? tickLines(name, true, amounts) : []
    return withLines(text, [...spellings.flatMap((each) => tickLines(each, false)), ...still])
  }
  if (old.amounts.length === 0 || amounts.length === 0) return withLines(text, tickLines(name, true, amounts))
  const isCounted = ({ value }: Amount): boolean => typeof value !== 'string'
  const given = amounts.flatMap((amount) => parseAmount(amount) ?? []).filter(isCounted)
  const more = given.filter((amount) => subtractAmounts([amount], old.amounts).length > 0)
  const others = old.amounts.filter((had) => isCounted(had) && !more.some((now) => amountKey(now) === amountKey(had)))
  return more.length > 0 ? withLines(text, tickLines(name, true, [...more, ...others].map(writeAmount))) : text
}

/** Which list the ticks are for. It counts up, so that a tick which arrives late is not taken for one on the next. */
export function listNumberOf(text: string): number {
  return Number(/^-- list (\d{1,9})$/m.exec(text)?.[1] ?? 1)
}

export function emptyTicks(listNumber: number): string {
  return `-- list ${listNumber}\n`
}
