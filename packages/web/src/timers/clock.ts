import type { Place } from '../recipe/place.ts'

/** The button that started a timer: the `nth` of this length in its step. */
export interface Origin {
  recipe: number
  place: Place
  seconds: number
  nth: number
}

/** A timer runs towards a deadline, so it is right however long the tab slept. A paused one holds what is left. */
export type Timer = { key: string; label: string; recipe: string; origin?: Origin } & (
  | { deadline: number }
  | { left: number }
)

export function millisecondsLeft(timer: Timer, now: number): number {
  return 'deadline' in timer ? timer.deadline - now : timer.left
}

export function isDue(timer: Timer, now: number): boolean {
  return 'deadline' in timer && timer.deadline <= now
}

export function toggled(timer: Timer, now: number): Timer {
  const { key, label, recipe, origin } = timer
  const left = millisecondsLeft(timer, now)
  return 'deadline' in timer
    ? { key, label, recipe, origin, left }
    : { key, label, recipe, origin, deadline: now + left }
}

/** Adds time. A timer that has rung starts again from now. */
export function extended(timer: Timer, milliseconds: number, now: number): Timer {
  if ('deadline' in timer) return { ...timer, deadline: Math.max(timer.deadline, now) + milliseconds }
  return { ...timer, left: timer.left + milliseconds }
}

/** "4:05" or "1:04:05". It rounds up, so that 0:00 shows only when the time is over. */
export function clockFace(milliseconds: number): string {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000))
  const pad = (amount: number): string => String(amount).padStart(2, '0')
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60]
  return `${hours > 0 ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`
}
