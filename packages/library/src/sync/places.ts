import {
  anchorsAt,
  countWhile,
  type Mark,
  type MarkedText,
  planDecision,
  planPlaces,
  project,
  startsAt,
} from '@stockpot/core'
import type { Draft } from '@stockpot/documents'
import type { SuggestionRow } from '@stockpot/store'

/** After a save, moves the marks that its writer did not see to where their words are. The authored view stays as it is. */
export function followWords(draft: Draft, earlier: MarkedText, hidden: readonly Mark[]): void {
  const { removed, added, places } = planPlaces(earlier, hidden, draft.marked, draft.records)
  const update = (id: string, fields: Partial<SuggestionRow>): void =>
    draft.keep({ ...(draft.records.get(id) as SuggestionRow), ...fields })
  draft.splice(planDecision(removed, 'reject'))
  for (const { id } of removed) update(id, { anchors: [] })
  // A copy: as slices, it would keep the whole text in memory.
  for (const [id, former] of places) update(id, { places: structuredClone(former) })

  const { marks } = draft.marked
  const authored = project(draft.marked, 'authored')
  const placed = added.map((mark) => {
    const at = authored.toStored(mark)[0]?.from ?? authored.after(mark.from)
    const around = marks[countWhile(marks, ({ to }) => to <= at)]
    return { ...mark, at: around && around.from < at ? around.to : at }
  })
  draft.splice(
    placed.flatMap((mark) => [
      { at: mark.at, insert: '{--' },
      { at: mark.at + mark.old.length, insert: `--}{++${mark.new}++}` },
    ]),
  )
  let shift = 0
  for (const mark of placed) {
    update(mark.id, { anchors: anchorsAt(draft.characters, startsAt(mark.at + shift, mark)) })
    shift += `{----}{++${mark.new}++}`.length
  }
}
