import { plainText } from '@stockpot/cooklang'
import type { RevertedChange } from '@stockpot/core'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { isRecipeAt } from '../connection/files.ts'
import { plainMessage } from '../connection/plain-message.ts'
import { More } from '../design/More.tsx'
import { timeAgo } from '../design/wording.ts'
import { Difference } from '../review/Difference.tsx'

const PAGE = 50

const kinds: Record<RevertedChange['kind'], string> = {
  accepted: 'Accepted suggestion',
  typed: 'Typed',
  written: 'Rewritten',
  created: 'New file',
  moved: 'Moved',
  deleted: 'Deleted',
  restored: 'Brought back from the trash',
}

/** As a cook reads them, where that still shows the change. */
function sidesOf({ path, old, new: added }: RevertedChange): { before: string; after: string } {
  const [before, after] = [plainText(old), plainText(added)]
  return isRecipeAt(path) && before !== after ? { before, after } : { before: old, after: added }
}

interface ChangeListProps {
  title: string
  changes: (RevertedChange & { message?: string })[]
}

/** Each change as it was made, not as it would be undone. */
export function ChangeList({ title, changes }: ChangeListProps): VNode | null {
  const [shown, setShown] = useState(PAGE)
  if (changes.length === 0) return null
  return (
    <section class="stack" aria-label={title}>
      <h2>{title}</h2>
      <ul class="listing card">
        {changes.slice(0, shown).map((change, index) => (
          <li key={index}>
            <span class="listing-text take-back-change">
              <strong>{change.path}</strong>
              <span class="soft small">
                {kinds[change.kind]} · {timeAgo(change.at)}
              </span>
              {change.kind === 'moved' && change.old !== '' && <span>From {change.old}</span>}
              {change.kind !== 'moved' && change.old !== change.new && <Difference {...sidesOf(change)} />}
              {change.message && <span class="small take-back-obstacle">{plainMessage(change.message)}</span>}
            </span>
          </li>
        ))}
      </ul>
      {changes.length > shown && <More shown={shown} onMore={() => setShown(shown + PAGE)} />}
    </section>
  )
}
