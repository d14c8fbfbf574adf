import { signal } from '@preact/signals'

const dateNow = (): string => new Date().toLocaleDateString('sv')
const date = signal(dateNow())
const look = (): void => {
  date.value = dateNow()
}

// A tablet in the kitchen shows one page for days.
setInterval(look, 60_000)
document.addEventListener('visibilitychange', look)

/** Such as `2026-03-07`, where this device is. */
export function today(): string {
  return date.value
}
