import { SUGGESTED, type Suggested } from '@stockpot/core'
import type { VNode } from 'preact'
import { Loading, Notice } from '../design/states.tsx'
import { refusedLink, type ToolResult, textOf, toolInput, toolResult, webUrl } from './host.ts'
import { RecipeCard } from './RecipeCard.tsx'
import { SuggestionsCard } from './SuggestionsCard.tsx'

function Result({ result }: { result: ToolResult }): VNode {
  const suggested = result._meta?.[SUGGESTED] as Suggested | undefined
  const { id, error } = Object(result.structuredContent) as { id?: unknown; error?: string }
  // The rest of a refusal is advice for the model, which will act on it.
  if (result.isError) return <p class="host-card-aside">Not done: {error ?? textOf(result).split(/(?<=\.)\s/)[0]}</p>
  if (suggested) return <SuggestionsCard key={JSON.stringify(suggested)} suggested={suggested} />
  if (typeof id !== 'number') return <p class="host-card-aside">{textOf(result)}</p>
  return (
    <RecipeCard
      key={id}
      id={id}
      servings={Number(toolInput.value.servings) || undefined}
      units={toolInput.value.units}
    />
  )
}

/** What one of the model's tool calls came to. */
export function Card(): VNode {
  const result = toolResult.value
  if (result === undefined) return <Loading />
  if (result === 'cancelled') return <p class="host-card-aside">Stopped before the end.</p>
  return (
    <div class={webUrl.value ? 'host-card' : 'host-card unlinked'}>
      <Result result={result} />
      {refusedLink.value && (
        <Notice>
          The link was not opened. Its address is <code>{refusedLink.value}</code>
        </Notice>
      )}
    </div>
  )
}
