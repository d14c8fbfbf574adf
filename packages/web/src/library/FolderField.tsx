import './folder-field.css'
import { pathKey } from '@stockpot/core'
import type { VNode } from 'preact'
import { Field } from '../design/Field.tsx'
import { folderPaths } from './folders.ts'

interface FolderFieldProps {
  value: string
  onValue(folder: string): void
  label?: string
  /** Offered in place of the library's folders. */
  choices?: string[]
}

const MOST_CHIPS = 200

/** Picks a folder with a tap, or takes the name of a new one. */
export function FolderField({
  value,
  onValue,
  label = 'Folder',
  choices = folderPaths.value,
}: FolderFieldProps): VNode {
  const key = pathKey(value)
  const chosen = choices.some((choice) => pathKey(choice) === key)
  const matching = chosen ? choices : choices.filter((choice) => pathKey(choice).includes(key))
  return (
    <div class="folder-field">
      <Field
        label={label}
        hint="Pick one, or type a name to start a new one."
        placeholder="None"
        value={value}
        onValue={onValue}
      />
      <div class="row">
        {matching.slice(0, MOST_CHIPS).map((choice) => (
          <button
            key={choice}
            type="button"
            class="chip"
            aria-pressed={pathKey(choice) === key}
            onClick={() => onValue(choice)}
          >
            <span class="clipped">{choice}</span>
          </button>
        ))}
      </div>
    </div>
  )
}
