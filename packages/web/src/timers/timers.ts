import { signal } from '@preact/signals'
import { storedSignal } from '../offline/stored-signal.ts'
import { ring, unlockAudio } from './alarm.ts'
import { isDue, type Origin, type Timer } from './clock.ts'
import { distinct } from './naming.ts'

const RING_EVERY = 2000
/** An alarm that nobody answers falls silent after this long. The timer goes on showing that it is done. */
export const RING_FOR = 5 * 60_000
const LONGEST_TIMEOUT = 2 ** 31 - 1

export const timers = storedSignal<Timer[]>('timers', [])

/** The time, for as long as there is a timer to show. */
export const now = signal(Date.now())

export function startTimer(name: string, recipe: string, origin: Origin): void {
  unlockAudio()
  const label = distinct(
    name,
    timers.value.map(({ label }) => label),
  )
  timers.value = [...timers.value, { key: label, label, recipe, origin, deadline: Date.now() + origin.seconds * 1000 }]
}

export function replaceTimer(timer: Timer): void {
  timers.value = timers.value.map((other) => (other.key === timer.key ? timer : other))
}

export function removeTimer({ key }: Timer): void {
  timers.value = timers.value.filter((other) => other.key !== key)
}

/** Ticks and rings, whichever screen is showing. */
export function watchTimers(): void {
  let lastRing = 0
  // Counted from when the page noticed, so that a timer that ran out while the device slept still rings on waking.
  const noticed = new WeakMap<Timer, number>()
  const tick = (): void => {
    const time = Date.now()
    now.value = time
    const due = timers.peek().filter((timer) => isDue(timer, time))
    for (const timer of due) if (!noticed.has(timer)) noticed.set(timer, time)
    if (time - lastRing < RING_EVERY || !due.some((timer) => time - (noticed.get(timer) ?? 0) < RING_FOR)) return
    lastRing = time
    ring()
  }
  let handles: ReturnType<typeof setTimeout>[] = []
  timers.subscribe((all) => {
    for (const handle of handles) clearTimeout(handle)
    // A background tab may run an interval only once a minute, but it keeps a single timeout to the second.
    const deadlines = all.flatMap((timer) => ('deadline' in timer ? [timer.deadline - Date.now()] : []))
    handles = deadlines.map((delay) => setTimeout(tick, Math.min(delay + 10, LONGEST_TIMEOUT)))
    if (deadlines.length > 0) handles.push(setInterval(tick, 250))
    tick()
  })
  document.addEventListener('visibilitychange', tick)
  // After a reload the timers are still there, but the leave to make a sound may not be.
  timers.subscribe((all) => all.length > 0 && unlockAudio())
  for (const type of ['click', 'keydown']) addEventListener(type, () => timers.peek().length > 0 && unlockAudio())
}
