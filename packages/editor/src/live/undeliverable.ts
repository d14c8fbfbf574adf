import { signal } from '@preact/signals-core'
import type { CopyName, Unsent } from './copies.ts'

/** Edits that the server will not take. They are offered until their author discards them. */
export interface Undeliverable extends Unsent {
  reason: string
  /** The whole document, as this browser has it. */
  text: string
}

export const undeliverable = signal<Undeliverable[]>([])

export function isUndeliverable(name: CopyName): boolean {
  return undeliverable.value.some((edits) => edits.name.join() === name.join())
}

function without(name: CopyName): Undeliverable[] {
  return undeliverable.peek().filter((edits) => edits.name.join() !== name.join())
}

export function addUndeliverable(edits: Undeliverable): void {
  undeliverable.value = [...without(edits.name), edits]
}

export function removeUndeliverable(name: CopyName): void {
  const rest = without(name)
  if (rest.length < undeliverable.peek().length) undeliverable.value = rest
}
