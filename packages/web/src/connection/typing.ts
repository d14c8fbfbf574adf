const PAUSE_MS = 500
const LONGEST_WAIT_MS = 5000

let lastKey = -Infinity

export function noteTyping(): void {
  lastKey = performance.now()
}

/** Whether the person has typed within the last moment. */
export function isTyping(): boolean {
  return performance.now() < lastKey + PAUSE_MS
}

/** Resolves once the person has paused, at once if they are not typing, and after a few seconds if they never stop. */
export async function typingPause(): Promise<void> {
  const deadline = performance.now() + LONGEST_WAIT_MS
  const left = (): number => Math.min(lastKey + PAUSE_MS, deadline) - performance.now()
  while (left() > 0) await new Promise((resolve) => setTimeout(resolve, left()))
}
