import { plainText } from '@stockpot/cooklang'
import type { ThreadInfo } from '@stockpot/core'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { withQuery } from '../connection/api.ts'
import { isRecipeAt } from '../connection/files.ts'
import { displayName } from '../library/tree.ts'
import { Few } from '../review/Few.tsx'
import { Thread } from './Thread.tsx'

export function threadHref({ id, document_id }: Pick<ThreadInfo, 'id' | 'document_id'>): string {
  return withQuery(`/d/${document_id}`, { thread: id })
}

/** A thread away from its text, where a recipe's passage is quoted as a cook reads it. */
export function ListedThread({ thread }: { thread: ThreadInfo }): VNode {
  const { quote, path, document_id } = thread
  const shown = useMemo(() => (quote && isRecipeAt(path) ? { ...thread, quote: plainText(quote) } : thread), [thread])
  return <Thread document={document_id} thread={shown} />
}

export function ThreadList({ threads, showPath }: { threads: ThreadInfo[]; showPath?: boolean }): VNode {
  return (
    <Few items={threads} first={20}>
      {(thread) => (
        <div key={thread.id} class="thread card">
          {showPath && (
            <h2>
              <a href={threadHref(thread)}>{displayName(thread.path)}</a>
            </h2>
          )}
          <ListedThread thread={thread} />
        </div>
      )}
    </Few>
  )
}
