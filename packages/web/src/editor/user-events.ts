import type { ViewUpdate } from '@codemirror/view'

export function hasUserEvent({ transactions }: ViewUpdate, events: readonly string[]): boolean {
  return transactions.some((made) => events.some((event) => made.isUserEvent(event)))
}
