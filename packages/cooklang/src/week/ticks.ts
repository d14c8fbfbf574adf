// `.shopping-checked`: a log of `+ name` and `- name`, in which the last line for a name counts.
// Comments, which other programs skip, say how much was bought, and how many lists have been finished.
import type { Amount } from '../amounts.ts'
import { escaped, oneLine, parseAmount, unescaped } from './lines.ts'

export interface Tick {
  name: string
  /** Empty if it does not say, and then it was all that is needed. */
  amounts: Amount[]
}

export function readTicks(text: string, keyOf: (name: string) => string): Map<string, Tick> {
  const ticks = new Map<string, Tick>()
  let last: Tick | undefined
  for (const line of text.split('\n').map((each) => each.trim())) {
    const [, sign, name = ''] = /^([+-]) +(.+)/.exec(line) ?? []
    const bought = /^-- bought: (.+)/.exec(line)?.[1]
    if (last && bought) last.amounts = bought.split(' + ').flatMap((part) => parseAmount(unescaped(part)) ?? [])
    last = sign === '+' ? { name, amounts: [] } : undefined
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

/** Which list the ticks are for. It counts up, so that a tick which arrives late is not taken for one on the next. */
export function listNumberOf(text: string): number {
  return Number(/^-- list (\d{1,9})$/m.exec(text)?.[1] ?? 1)
}

export function emptyTicks(listNumber: number): string {
  return `-- list ${listNumber}\n`
}
