import { daysAfter, newMenu } from '@stockpot/cooklang'
import { joinPath, normalizeFolder } from '@stockpot/core'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { fileAt } from '../connection/files.ts'
import { currentSession } from '../connection/session.ts'
import { FormDialog, openDialog } from '../design/Dialog.tsx'
import { createAndOpen } from '../library/create.tsx'
import { FolderField } from '../library/FolderField.tsx'
import { navigate } from '../shell/router.ts'
import { today } from './today.ts'

function NewPlan({ first: suggested, onClose }: { first: string; onClose(): void }): VNode {
  const [first, setFirst] = useState(suggested)
  const [folder, setFolder] = useState(currentSession().principal.folders?.[0] ?? 'plans')
  const submit = async (): Promise<void> => {
    const path = joinPath(normalizeFolder(folder.trim()), `Week of ${first}.menu`)
    const made = fileAt(path)
    if (made) navigate(`/plan/${made.id}`)
    else await createAndOpen(path, newMenu(first))
  }
  return (
    <FormDialog title="Plan a week" action="Create" onSubmit={submit} onClose={onClose}>
      <label class="field">
        <span class="field-label">First day</span>
        <input
          class="input"
          type="date"
          max="9999-01-01"
          required
          value={first}
          onInput={(event) => setFirst(event.currentTarget.value)}
        />
      </label>
      <FolderField value={folder} onValue={setFolder} />
    </FormDialog>
  )
}

/** It starts today, or after `last` if that is still to come. */
export function newPlan(last?: string | null): void {
  const first = last && last >= today() && Date.parse(last) ? daysAfter(last, 1) : today()
  openDialog((close) => <NewPlan first={first} onClose={close} />)
}
