// Which stored events someone may be given. It is decided when they are read, since rights change and files move.
import { canSee, type EventInfo, type Principal } from '@stockpot/core'
import type { EventRow, FileRow, Place, Tables } from '@stockpot/store'
import { standingOf } from '../access/makers.ts'
import { mayWake } from '../threads/readers.ts'

export interface VisibleEvent {
  info: EventInfo
  recipient: string
  place: Place
}

/** For a comment's event: the agent that it would wake, if it would wake one. */
type Woken = (row: EventRow) => Principal | undefined | Promise<Principal | undefined>

export async function* visibleEvents(
  tables: Tables,
  reader: Principal,
  rows: AsyncIterable<EventRow>,
  woken: Woken,
): AsyncGenerator<VisibleEvent> {
  let file: FileRow | undefined
  for await (const row of rows) {
    if (file?.id !== row.document_id) file = await tables.files.byId(row.document_id)
    // A rejected new file is in the trash, and its author must still learn why.
    if (!file || !canSee(reader, file.path) || (file.deletedAt !== null && row.type !== 'decision')) continue
    const agent = row.thread_id && (await woken(row))
    if (agent && !(await wakes(tables, row, agent))) continue
    const { id, type, recipient, sender: _sender, makers: _makers, place, at, ...rest } = row
    yield { info: { id, type, path: file.path, at: new Date(at).toISOString(), ...rest }, recipient, place }
  }
}

async function wakes(tables: Tables, { agent: byAgent, sender, makers }: EventRow, agent: Principal): Promise<boolean> {
  const writer = byAgent ? undefined : await standingOf(tables, { id: sender, makers })
  return writer !== undefined && mayWake(writer.principal, agent)
}

export function isAfter(a: Place, b: Place): boolean {
  return a.sequence > b.sequence || (a.sequence === b.sequence && a.id > b.id)
}
