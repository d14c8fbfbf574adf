export { timeAgo } from '@stockpot/core'

/** `count(2, 'recipe')` is "2 recipes". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? noun : plural}`
}

export function capitalized(text: string): string {
  return text.replace(/^./u, (first) => first.toUpperCase())
}
