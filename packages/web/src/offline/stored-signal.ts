import { type Signal, signal } from '@preact/signals'

const PREFIX = 'stockpot:'

function parse<T>(json: string | null, initial: T): T {
  try {
    return json === null ? initial : JSON.parse(json)
  } catch {
    return initial
  }
}

/** A signal that this browser remembers until sign-out, and that its tabs share. The value must survive JSON. */
export function storedSignal<T>(name: string, initial: T): Signal<T> {
  const key = PREFIX + name
  let json: string | null = null
  try {
    json = localStorage.getItem(key)
  } catch {
    // Storage is blocked: the value lasts as long as the page.
  }
  let stored = parse(json, initial)
  const value = signal(stored)
  value.subscribe((current) => {
    if (current === stored) return
    stored = current
    try {
      localStorage.setItem(key, JSON.stringify(current))
    } catch {
      // Storage is blocked or full: as above.
    }
  })
  addEventListener('storage', (event) => {
    if (event.key !== key && event.key !== null) return
    stored = parse(event.newValue, initial)
    value.value = stored
  })
  return value
}
