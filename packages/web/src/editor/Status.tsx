// Who is here, and whether the text is saved.
import './status.css'
import { type Collaborator, collaboratorsOf, type LiveDocument, SAVE_LABELS, type SaveState } from '@stockpot/editor'
import { Check, CloudOff, CloudUpload, LoaderCircle, type LucideIcon, Sparkles, TriangleAlert } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { may } from '../connection/session.ts'
import { useSettled } from '../design/useSettled.ts'

const MOST_NAMED = 4

const WORDING: Record<SaveState, [icon: LucideIcon, detail: string]> = {
  connecting: [LoaderCircle, 'This is the copy on this device.'],
  // Nothing spins here: it would be repainted in every frame for as long as someone types.
  saving: [CloudUpload, 'The server has not confirmed your last edits yet.'],
  saved: [Check, 'The server has stored all your edits.'],
  offline: [CloudOff, 'This is the copy on this device. Others may have changed the document since.'],
  kept: [CloudOff, 'Your edits go to the server once it can be reached.'],
  unsaved: [TriangleAlert, 'The server is out of reach, and storage has failed.'],
  refused: [TriangleAlert, 'Change it or undo it.'],
}

export function SaveIndicator({ live }: { live: LiveDocument }): VNode {
  const now = live.saveState.value
  // "Saved" comes a moment late, so that it does not flicker between keystrokes. It goes at once.
  const state = useSettled(now) === 'saving' && now === 'saved' ? 'saving' : now
  const [Icon, detail] = WORDING[state]
  const passing = state === 'saving' || state === 'saved'
  return (
    <p
      class={`editor-save ${state}`}
      role="status"
      aria-live={passing ? 'off' : 'polite'}
      title={state === 'refused' ? `${live.outbox.refusal.value} ${detail}` : detail}
    >
      <Icon class={Icon === LoaderCircle ? 'spinner' : undefined} />
      {state === 'saved' && !may('recipes:suggest') ? 'Up to date' : SAVE_LABELS[state]}
    </p>
  )
}

export function Collaborators({ live: { awareness } }: { live: LiveDocument }): VNode | null {
  const [collaborators, setCollaborators] = useState<Omit<Collaborator, 'client' | 'cursor'>[]>([])
  useEffect(() => {
    const update = (): void => {
      // One person may have several tabs open.
      const byName = new Map(
        collaboratorsOf(awareness).map(({ name, color, agent }) => [`${agent} ${name}`, { name, color, agent }]),
      )
      const next = [...byName.values()]
      setCollaborators((before) => (JSON.stringify(before) === JSON.stringify(next) ? before : next))
    }
    update()
    awareness.on('change', update)
    return () => awareness.off('change', update)
  }, [awareness])
  if (collaborators.length === 0) return null
  const rest = collaborators.slice(MOST_NAMED).map(({ name }) => name)
  return (
    <ul
      class={collaborators.length > 2 ? 'editor-collaborators crowded' : 'editor-collaborators'}
      aria-label="Also here"
    >
      {collaborators.slice(0, MOST_NAMED).map(({ name, color, agent }) => (
        <li key={`${agent} ${name}`} title={agent ? `${name}, an agent` : name} style={{ '--collaborator': color }}>
          <span class="editor-avatar" aria-hidden="true">
            {agent ? <Sparkles /> : [...name][0]?.toUpperCase()}
          </span>
          <span class="editor-collaborator clipped">{name}</span>
          {agent && <span class="visually-hidden">(agent)</span>}
        </li>
      ))}
      {rest.length > 0 && <li title={rest.join(', ')}>+{rest.length}</li>}
    </ul>
  )
}
