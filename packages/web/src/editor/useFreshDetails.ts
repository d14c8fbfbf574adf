import { computed } from '@preact/signals'
import type { LiveDocument } from '@stockpot/editor'
import { useEffect } from 'preact/hooks'
import { files } from '../connection/files.ts'
import { isTyping } from '../connection/typing.ts'

const QUIET_MS = 700

/** Typing changes what a suggestion does, so details are loaded again once the document has stood still for a moment. */
export function useFreshDetails(live: LiveDocument): void {
  useEffect(() => {
    const revision = computed(() => files.value.get(live.id)?.revision)
    const opened = revision.peek()
    let timer: ReturnType<typeof setTimeout> | undefined
    const loadLater = (): void => {
      clearTimeout(timer)
      // The feed is seldom read while the person types, so a revision that stays does not mean that they have stopped.
      timer = setTimeout(() => (isTyping() ? loadLater() : live.details.load()), QUIET_MS)
    }
    const unsubscribe = revision.subscribe((now) => now !== opened && loadLater())
    return () => {
      unsubscribe()
      clearTimeout(timer)
    }
  }, [live])
}
