import { useEffect, useRef, useState } from 'preact/hooks'

const ARMING_MS = 400

/**
 * False for a moment after cards have moved or changed, since a click that comes then was meant for what was there
 * before. `shown` names the cards in order. One that is added at the end moves nothing.
 */
export function useArmed(shown: string[]): boolean {
  const last = useRef({ shown, shifts: 0 })
  const shifted = last.current.shown.some((name, index) => name !== shown[index])
  const shifts = last.current.shifts + Number(shifted)
  last.current = { shown, shifts }
  const [settled, setSettled] = useState(0)
  useEffect(() => {
    const handle = setTimeout(() => setSettled(shifts), ARMING_MS)
    return () => clearTimeout(handle)
  }, [shifts])
  return settled === shifts
}
