import type { Characters, MarkedText, Principal } from '@stockpot/core'
import type { FileRow, Store, SuggestionRow } from '@stockpot/store'
import type { Committer } from './committer.ts'
import { Draft } from './draft.ts'
import type { Replicas } from './replicas.ts'
import { type FileRef, findFile, isVisible, notFound } from './visibility.ts'

/** A document, its marks and its pending records, all at one committed revision. */
export interface Inspection {
  file: FileRow
  marked: MarkedText
  records: ReadonlyMap<string, SuggestionRow>
}

/** Reads documents as they are now. It writes nothing and waits for no writer, so it works on a full disk too. */
export class Inspector {
  constructor(
    private readonly store: Store,
    private readonly committer: Committer,
    private readonly replicas: Replicas,
  ) {}

  inspect(principal: Principal, ref: FileRef): Promise<Inspection> {
    return this.read(principal, ref, false)
  }

  /** As `inspect`, with the identity of each character. It always loads the Y.Doc. */
  inspectCharacters(principal: Principal, ref: FileRef): Promise<Inspection & { characters: Characters }> {
    return this.read(principal, ref, true) as Promise<Inspection & { characters: Characters }>
  }

  private async read(principal: Principal, ref: FileRef, withCharacters: boolean): Promise<Inspection> {
    const { store, replicas } = this
    const { id } = await findFile(store, principal, ref, 'document')
    await this.committer.settledIn(id)
    const buffered = store.bufferedUpdates(id)
    return store.snapshot(async (tables) => {
      const logged = await tables.files.byId(id)
      if (!isVisible(principal, logged)) throw notFound(ref)
      const file = {
        ...logged,
        revision: logged.revision + buffered.length,
        stale: logged.stale || buffered.length > 0,
      }
      if (!withCharacters && !file.stale && file.pending === 0) {
        const { stored } = await tables.contents.textsOf(id)
        return { file, marked: { path: file.path, text: stored, marks: [] }, records: new Map() }
      }
      const pending = await tables.suggestions.pendingIn(id)
      const replica = await replicas.take(tables, id, logged.revision)
      return replicas.preview(tables, id, replica, buffered, (current) => {
        const { marked, records, base, detached, characters, otherShapes } = new Draft(
          file,
          current,
          pending,
          replicas.clientIdIn(id),
        )
        return {
          file: {
            ...file,
            pending: marked.marks.length + detached.length,
            proposed: file.proposed && base === '',
            otherShapes,
          },
          marked,
          records,
          ...(withCharacters && { characters }),
        }
      })
    })
  }
}
