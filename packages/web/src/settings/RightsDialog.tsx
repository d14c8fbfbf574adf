import type { Principal, Rights, Scope } from '@stockpot/core'
import { StockpotError } from '@stockpot/core'
import type { ComponentChildren, VNode } from 'preact'
import { useState } from 'preact/hooks'
import { FormDialog } from '../design/Dialog.tsx'
import { Field } from '../design/Field.tsx'
import { folderPaths } from '../library/folders.ts'
import { roleOf, roles } from './roles.ts'

export type Grant = Rights & Pick<Principal, 'name'>

interface RightsDialogProps {
  title: string
  action: string
  nameHint: string
  initial: Grant
  /** Further questions. */
  children?: ComponentChildren
  onSubmit(grant: Grant): Promise<unknown>
  onClose(): void
}

/** Who someone is and what they may do: the same questions for a person and for a token. */
export function RightsDialog({ nameHint, initial, onSubmit, children, ...dialog }: RightsDialogProps): VNode {
  const [name, setName] = useState(initial.name)
  const [scope, setScope] = useState<Scope>(roleOf(initial).scope)
  const [folders, setFolders] = useState(initial.folders)
  const choices = [...new Set([...(initial.folders ?? []), ...folderPaths.value])]
  const submit = (): Promise<unknown> => {
    if (folders?.length === 0 && folders !== initial.folders)
      throw new StockpotError('invalid', 'Tick at least one folder, or share the whole library.')
    return onSubmit({ name: name.trim(), scopes: [scope], folders })
  }
  const toggle = (folder: string): void =>
    setFolders(folders?.includes(folder) ? folders.filter((other) => other !== folder) : [...(folders ?? []), folder])
  return (
    <FormDialog {...dialog} onSubmit={submit}>
      <Field label="Name" hint={nameHint} value={name} onValue={setName} required autofocus />
      <fieldset class="options">
        <legend class="field-label">Role</legend>
        {roles.map((role) => (
          <label key={role.scope}>
            <input type="radio" name="role" checked={role.scope === scope} onChange={() => setScope(role.scope)} />
            <span class="listing-text">
              <strong>{role.name}</strong> <span class="field-hint">{role.allows}</span>
            </span>
          </label>
        ))}
      </fieldset>
      {(choices.length > 0 || folders) && (
        <label class="row">
          <input type="checkbox" checked={folders !== null} onChange={() => setFolders(folders ? null : [])} />
          Only some folders
        </label>
      )}
      {folders && (
        <fieldset class="options folder-options" aria-label="Folders">
          {choices.map((folder) => (
            <label key={folder}>
              <input type="checkbox" checked={folders.includes(folder)} onChange={() => toggle(folder)} />
              <span class="clipped">{folder}</span>
            </label>
          ))}
        </fieldset>
      )}
      {children}
    </FormDialog>
  )
}
