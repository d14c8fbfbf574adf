import { encodeFile } from '@stockpot/core'
import { hashOf } from '../../src/disk.ts'
import { SyncState } from '../../src/state.ts'

/** Leaves a synced folder and its state as the release of format 1 did, with these files holding these texts. */
export async function asReleased(folder, files = {}) {
  const state = await SyncState.open(folder.root)
  state.bind({ ...state.binding, view: undefined })
  for (const tracked of state.tracked.values()) {
    if (!files[tracked.name]) continue
    const { text, format = {} } = files[tracked.name]
    const bytes = encodeFile(text, format)
    folder.write(tracked.name, bytes)
    state.track(tracked, { content: hashOf(bytes), size: bytes.length, stamp: '', format })
    state.set('recents', tracked.id, [{ text, at: Date.now() }])
  }
  await state.commit()
  state.close()
}
