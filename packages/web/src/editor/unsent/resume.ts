// A module of its own, so that Yjs is loaded only when something is left to send.
import { deliver, recoverText, type Unsent } from '@stockpot/editor'
import type { Session } from '../../connection/session.ts'
import { server } from '../server.ts'

export async function resume(session: Session, unsent: Unsent): Promise<void> {
  const [store, epoch] = unsent.name
  if (store === session.store.id && epoch === session.store.epoch) deliver(server, unsent)
  else await recoverText(unsent)
}
