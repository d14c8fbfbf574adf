import { realpathSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Logger } from '@stockpot/core'
import { isRefusal, messageOf } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { localClient } from './library-client.ts'
import type { Reporter, SyncAction } from './reporter.ts'
import { type SyncOptions, syncLive } from './sync.ts'

export interface FolderSyncOptions extends Pick<SyncOptions, 'marks' | 'poll'> {
  folder: string
  library: Library
  logger: Logger
  /** The server's data folder, which is left out if it lies inside `folder`. */
  data?: string
}

const RETRY_MS = 5000
/** Saving and typing would fill the log. */
const loggedActions: Partial<Record<SyncAction, string>> = {
  trashed: "A deleted file went to the library's trash",
  removed: "A deleted document went to the folder's .trash",
  suggested: 'A save became a suggestion',
}

/**
 * Keeps a folder in step with a Library in this process. Resolves once the first sync is done, and rejects if the
 * folder is missing or locked. Any other stop is logged and the server goes on: sync resumes when the cause is gone.
 */
export async function startFolderSync({
  folder,
  library,
  logger,
  data,
  marks,
  poll,
}: FolderSyncOptions): Promise<{ close(): Promise<void> }> {
  if (library.isNew) library.expectWrites()
  const client = localClient(library, await library.saves.principalOf(realpathSync(folder)))
  const stopping = new AbortController()
  const { signal } = stopping
  let running: Promise<void> | undefined
  await new Promise<void>((started, failed) => {
    let trouble: string | undefined = 'starting'
    const troubled = (message: string, error?: unknown): void => {
      if (message !== trouble) logger.error({ folder, err: isRefusal(error) ? undefined : error }, message)
      trouble = message
      started()
    }
    const reporter: Reporter = {
      did: (action, path) => loggedActions[action] && logger.info({ path }, loggedActions[action]),
      problem: ({ name, message }) => logger.warn({ path: name }, `${name}: ${message}`),
      notice: (message) => logger.warn({ folder }, message),
      offline: (message) => troubled(message),
      settled: (files) => {
        if (trouble) logger.info({ folder, files }, 'The folder is in sync')
        trouble = undefined
        started()
      },
      unsettled: () => {
        if (trouble === 'starting') trouble = 'restless'
        started()
      },
    }
    running = (async () => {
      while (!signal.aborted) {
        try {
          await syncLive({ folder, client, reporter, exclude: data, marks, poll, signal })
        } catch (error) {
          if (trouble === 'starting' && !(isRefusal(error) && error.details?.stops)) return failed(error)
          troubled(messageOf(error), error)
          await sleep(RETRY_MS, undefined, { signal }).catch(() => {})
        }
      }
    })()
  })
  return {
    close: async () => {
      stopping.abort()
      await running
    },
  }
}
