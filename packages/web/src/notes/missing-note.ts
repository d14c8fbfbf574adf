import { folderOf, joinPath } from '@stockpot/core'
import { may } from '../connection/session.ts'
import { confirmThen } from '../design/Dialog.tsx'
import { createAndOpen } from '../library/create.tsx'
import type { Target } from '../markdown/parts.ts'

/** Offers to make the note that a wikilink in `from` names. Undefined if it names no note, or the person may make none. */
export function noteMaker({ kind, target }: Target, from: string): (() => void) | undefined {
  const name = target.replace(/\.md$/i, '')
  if (!from || kind !== 'wiki' || !may('recipes:write') || /^$|^[./]|\.[a-z]\w{1,5}$/i.test(name)) return undefined
  const path = `${name.includes('/') ? name : joinPath(folderOf(from), name)}.md`
  return () =>
    confirmThen({
      title: 'Make this note?',
      text: `Nothing in the library has this name yet. The new note will be “${path}”.`,
      action: 'Create',
      onSubmit: () => createAndOpen(path, ''),
    })
}
