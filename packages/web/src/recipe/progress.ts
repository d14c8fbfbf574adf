import { storedSignal } from '../offline/stored-signal.ts'
import type { Place } from './place.ts'

/** How far the cook has got with one recipe. */
export interface Progress extends Place {
  ticked: string[]
  servings?: number
}

/** Long enough for a dough that rests overnight; the next time the dish is cooked, it starts clean. */
const KEPT_FOR = 36 * 3600_000
const FRESH: Progress = { ticked: [], step: 0 }

const all = storedSignal<Record<number, Progress & { at: number }>>('progress', {})

export function progressOf(id: number): Progress {
  const progress = all.value[id]
  return progress && Date.now() - progress.at < KEPT_FOR ? progress : FRESH
}

export function recordProgress(id: number, change: Partial<Progress>): void {
  const recent = Object.entries(all.value).filter(([, { at }]) => Date.now() - at < KEPT_FOR)
  all.value = { ...Object.fromEntries(recent), [id]: { ...progressOf(id), ...change, at: Date.now() } }
}
