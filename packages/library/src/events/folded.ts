import type { EventInfo } from '@stockpot/core'
import type { VisibleEvent } from './visible.ts'

function areDecidedAlike(a: EventInfo, b: EventInfo): boolean {
  const fields = ['type', 'change_set', 'status', 'reason', 'author'] as const
  return a.type === 'decision' && Boolean(a.change_set) && fields.every((field) => a[field] === b[field])
}

/** A run of like decisions in one change set becomes its first, which counts the others and takes the last one's place. */
export async function* foldedBySet(events: AsyncIterable<VisibleEvent>): AsyncGenerator<VisibleEvent> {
  let held: VisibleEvent | undefined
  for await (const event of events) {
    if (held && areDecidedAlike(held.info, event.info)) {
      held = { ...event, info: { ...held.info, others: (held.info.others ?? 0) + 1 } }
      continue
    }
    if (held) yield held
    held = event
  }
  if (held) yield held
}
