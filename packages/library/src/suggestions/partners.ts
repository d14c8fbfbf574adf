// A whole text that moves lines is several suggestions with one group. Deciding them apart would lose or double the lines.
import { StockpotError } from '@stockpot/core'
import type { Outcome, Planned } from './settle.ts'

/** The plan, and the rest of each group in it. What comes along was not sent as seen, so it must be as first made. */
export function withPartners(plan: readonly Planned[], status: Outcome): Planned[] {
  const all = new Map(plan.map((planned) => [planned.id, planned]))
  const done = new Set<string>()
  for (const { id, draft } of plan) {
    const group = draft.records.get(id)?.group
    if (!group || done.has(group)) continue
    done.add(group)
    const marks = new Map(draft.marked.marks.map((mark) => [mark.id, mark]))
    for (const partner of draft.records.values()) {
      if (partner.group !== group) continue
      const state = marks.get(partner.id)?.state ?? 'gone'
      const refuse = (cause: string): never => {
        throw new StockpotError(
          'conflict',
          `Suggestion ${id} is part of a move of text, which is decided as one. ${cause}`,
        )
      }
      if (status === 'accepted' && (state === 'gone' || state === 'broken'))
        refuse(`Someone has typed over its part ${partner.id}. Undo that, or reject it.`)
      if (all.has(partner.id)) continue
      if (state === 'edited') refuse(`Someone has typed in its part ${partner.id}. Review the whole change set.`)
      if (status === 'accepted' && partner.revised)
        refuse(`Its author has revised its part ${partner.id}. Review the whole change set.`)
      all.set(partner.id, { id: partner.id, draft })
    }
  }
  return [...all.values()]
}
