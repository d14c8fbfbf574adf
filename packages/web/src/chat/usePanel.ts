import type { ChatEvent } from '@stockpot/core'
import { useEffect, useRef, useState } from 'preact/hooks'
import { address, navigate } from '../shell/router.ts'
import type { Chat } from './useConversation.ts'

interface Panel {
  id: number | undefined
  open: boolean
  show(id?: number): void
  close(): void
}

type Display = Extract<ChatEvent, { event: 'recipe_artifact' }>

/** The recipe that the assistant showed last, or that the person has chosen since. */
export function usePanel({ exchanges, answering }: Chat, covers: boolean): Panel {
  const displays = exchanges?.flatMap(({ events }) => events.filter((part) => part.event === 'recipe_artifact'))
  const beside = useSidePanel(displays ?? [])
  const over = useCoveringPanel(displays, covers, answering)
  return covers ? over : beside
}

function useSidePanel(displays: Display[]): Panel {
  // By count, since a conversation that is loaded again has new objects for the same events.
  const after = `${address.value.pathname} ${displays.length}`
  const [choice, setChoice] = useState<{ after: string; id?: number; open: boolean }>()
  const { id = displays.at(-1)?.data.recipe_id, open = true } = choice?.after === after ? choice : {}
  return {
    id,
    open: open && id !== undefined,
    show: (chosen = id) => setChoice({ after, id: chosen, open: true }),
    close: () => setChoice({ after, id, open: false }),
  }
}

/** Over the chat, the panel is a page with an address of its own, so that Back closes it. */
function useCoveringPanel(displays: Display[] | undefined, covers: boolean, answering: boolean): Panel {
  const { pathname, searchParams } = address.value
  const shown = Number(searchParams.get('recipe')) || undefined
  const latest = displays?.at(-1)?.data.recipe_id
  const show = (id = latest): void => {
    const isOverChat = shown === undefined || history.state?.isOverChat
    navigate(`${pathname}?recipe=${id}`, { replace: shown !== undefined })
    history.replaceState({ isOverChat }, '')
  }
  // Only a recipe that comes while the person waits opens it, and not one in a conversation that they return to.
  const before = useRef({ count: displays?.length, answering })
  useEffect(() => {
    const { count = Infinity, answering: wasAnswering } = before.current
    if (covers && (answering || wasAnswering) && (displays?.length ?? 0) > count) show()
    before.current = { count: displays?.length, answering }
  }, [displays?.length, answering])
  return {
    id: shown ?? latest,
    open: shown !== undefined,
    show,
    close: () => {
      if (!history.state?.isOverChat) return navigate(pathname, { replace: true })
      // Going back takes a moment, in which a second tap would go back again.
      history.replaceState(null, '')
      history.back()
    },
  }
}
