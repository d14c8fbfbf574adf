// Who else is in a document. Awareness is whatever other clients chose to send, so each field is checked here.
import type { Principal } from '@stockpot/core'
import type { Awareness } from 'y-protocols/awareness'

const COLORS = ['#d1603d', '#2f8f83', '#c48a1a', '#4a7fc9', '#c2548a', '#6a994e', '#2b9bbf']
const LONGEST_NAME = 60

export interface Collaborator {
  client: number
  name: string
  /** Always `#rrggbb`. */
  color: string
  agent: boolean
  /** Unchecked: two relative positions, if the client is well behaved. */
  cursor: { anchor?: unknown; head?: unknown } | null | undefined
}

function colorFor(key: string): string {
  const hash = [...key].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) >>> 0, 0)
  return COLORS[hash % COLORS.length] as string
}

export function announce(awareness: Awareness, { id, name }: Principal): void {
  awareness.setLocalState({ user: { name, color: colorFor(id) } })
}

export function collaboratorsOf(awareness: Awareness): Collaborator[] {
  return [...awareness.getStates()].flatMap(([client, state]) => {
    if (client === awareness.clientID) return []
    const { name: given, color, agent } = state.user ?? {}
    const name = (typeof given === 'string' && given.trim().slice(0, LONGEST_NAME).toWellFormed()) || 'Someone'
    const valid = typeof color === 'string' && /^#[0-9a-f]{6}$/i.test(color)
    return { client, name, color: valid ? color : colorFor(name), agent: agent === true, cursor: state.cursor }
  })
}
