import {
  narrowed,
  type Principal,
  placeThread,
  quote,
  requireScope,
  StockpotError,
  type ThreadInfo,
} from '@stockpot/core'
import type { Writer } from '@stockpot/documents'
import type { ThreadRow } from '@stockpot/store'
import { describeThread } from '../threads/describe.ts'
import { lockThread } from '../threads/start.ts'
import { touchesMarkup } from './flag.ts'

/** Edits that met in one word. */
export class Collisions {
  constructor(private readonly writer: Writer) {}

  /** Puts one person's version in place of the mixture, and resolves its thread. Choosing the same again changes nothing. */
  async choose(principal: Principal, id: string, version: number): Promise<ThreadInfo> {
    requireScope(principal, 'recipes:write')
    return this.writer.run(principal, async (transaction) => {
      const { draft, row } = await lockThread(transaction, { thread: id })
      const { collision } = row
      const chosen = collision?.versions[version]?.text
      if (!collision || chosen === undefined)
        throw new StockpotError('invalid', `The thread ${quote(id)} has no version ${version} to choose.`)
      const passage = placeThread(draft.characters, row)
      const now = passage && draft.characters.text.slice(passage.from, passage.to)
      if (now !== chosen) {
        if (!passage || now !== collision.text || touchesMarkup(draft, passage)) {
          const cause = now ? `It has been changed since, and reads ${quote(now)}` : 'It has been deleted since'
          throw new StockpotError('conflict', `${cause}. Edit the text itself, and resolve this.`)
        }
        draft.splice([narrowed(passage.from, now, chosen) ?? []].flat(), { cause: 'written' })
      }
      if (row.status === 'resolved' && now === chosen) return describeThread(principal, draft, row)
      // The splice has moved the thread to what is left of its passage.
      const thread: ThreadRow = {
        ...(draft.threads.open.get(id) ?? row),
        status: 'resolved',
        resolved_by: principal.name,
      }
      draft.threads.keep(thread)
      return describeThread(principal, draft, thread)
    })
  }
}
