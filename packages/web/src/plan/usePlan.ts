import { type MenuDay, readMenu } from '@stockpot/cooklang'
import { type FileEntry, type Splice, storedSplices, viewOf } from '@stockpot/core'
import { copyName, type LiveDocument, openDocument } from '@stockpot/editor'
import { useLayoutEffect, useState } from 'preact/hooks'
import { currentSession } from '../connection/session.ts'
import { toastFailure } from '../design/toasts.tsx'
import { server } from '../editor/server.ts'
import { followPlan } from '../shopping/list.ts'

/** A plan's base view, in which no suggestion is accepted. */
export interface Plan {
  path: string
  text: string
  days: MenuDay[]
  /** Reads it again, as it is now. */
  now(): Plan
  edit(splices: (plan: Plan) => Splice[], isUndo?: boolean): void
}

function open({ id, path }: Pick<FileEntry, 'id' | 'path'>): ReturnType<typeof openDocument> {
  return openDocument(server, copyName(currentSession(), id), path)
}

/** An Undo may come after the plan's page has closed, so each edit holds the document open for itself. */
function edit(shown: LiveDocument, splicesFor: (plan: Plan) => Splice[], isUndo = false): void {
  const { live, release } = open(shown)
  const apply = (): void => {
    try {
      const splices = storedSplices(live.read().marked, splicesFor(planOf(live)))
      live.doc.transact(() => {
        for (const { at, remove = 0, insert = '' } of splices.toReversed()) {
          live.contents.delete(at, remove)
          live.contents.insert(at, insert)
        }
      })
      if (splices.length > 0) followPlan(live.id, planOf(live).text, isUndo)
    } catch (error) {
      toastFailure(error)
    }
    release()
  }
  if (live.ready.peek()) apply()
  else {
    const stop = live.ready.subscribe((ready) => {
      if (!ready) return
      stop()
      queueMicrotask(apply)
    })
  }
}

export function planOf(live: LiveDocument): Plan {
  const text = viewOf(live.read().marked, 'base')
  return {
    path: live.path,
    text,
    days: readMenu(text),
    now: () => planOf(live),
    edit: (splices, isUndo) => edit(live, splices, isUndo),
  }
}

/** Renders again whenever its text changes. */
export function useLive({ id, path }: FileEntry): LiveDocument | undefined {
  const [state, setState] = useState<{ live: LiveDocument }>()
  useLayoutEffect(() => {
    const { live, release } = open({ id, path })
    const show = (): void => setState({ live })
    live.contents.observe(show)
    show()
    return () => {
      live.contents.unobserve(show)
      release()
    }
  }, [id])
  if (state) state.live.path = path
  return state?.live
}
