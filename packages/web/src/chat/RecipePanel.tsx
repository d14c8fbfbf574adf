import { isImagePath, isRefusal } from '@stockpot/core'
import { Inbox, Maximize2, SearchX, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { useChangesTo, useFile } from '../connection/files.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { IconButton, LinkButton } from '../design/Button.tsx'
import { Empty, Failed } from '../design/states.tsx'
import { RecipeSkeleton, RecipeView } from '../recipe/RecipeView.tsx'
import type { ShownRecipe } from '../recipe/shown.ts'

function Recipe({ id }: { id: number }): VNode {
  const file = useFile(id)
  const pictures = useChangesTo(({ path }) => isImagePath(path))
  const { value, error, reload } = useAnswer(
    (signal) => api.get<ShownRecipe>(`/api/recipes/${id}`, {}, signal),
    [],
    [file?.revision, file?.path, pictures],
  )
  if (file?.proposed) {
    return (
      <Empty icon={Inbox} title="Only suggested so far">
        This recipe shows here once someone accepts it.
      </Empty>
    )
  }
  if (isRefusal(error, 'not_found')) {
    return (
      <Empty icon={SearchX} title="Recipe not found">
        It may have been deleted, or is not shared with you. The conversation can go on.
      </Empty>
    )
  }
  if (value) return <RecipeView recipe={value} compact />
  return error ? <Failed error={error} retry={reload} /> : <RecipeSkeleton />
}

interface RecipePanelProps {
  id: number
  /** On a phone it lies over the chat, and so takes the focus. It is no modal: the timers under it must stay in reach. */
  covers: boolean
  onClose(): void
}

export function RecipePanel({ id, covers, onClose }: RecipePanelProps): VNode {
  const panel = useRef<HTMLElement>(null)
  const exists = useFile(id) !== undefined
  useLayoutEffect(() => {
    if (covers) panel.current?.focus({ preventScroll: true })
  }, [covers])
  return (
    <aside
      ref={panel}
      class="chat-panel"
      aria-label="Recipe"
      tabIndex={-1}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <div class="chat-bar">
        <span class="eyebrow">Recipe</span>
        {exists && (
          <LinkButton look="quiet" compact icon={Maximize2} href={`/r/${id}`}>
            Full page
          </LinkButton>
        )}
        <IconButton icon={X} label="Close the recipe" onClick={onClose} />
      </div>
      {/* The key gives each recipe its own skeleton, scroll position and request, so an older answer cannot show. */}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus */}
      <div key={id} class="chat-panel-body" tabIndex={0}>
        <Recipe id={id} />
      </div>
    </aside>
  )
}
