export { count, timeAgo } from '@stockpot/core'

export function capitalized(text: string): string {
  return text.replace(/^./u, (first) => first.toUpperCase())
}
