import { type ChatEvent, type Exchange, isFinal, type Suggested, stemOf } from '@stockpot/core'
import { BookOpen, Check, CircleSlash, LoaderCircle, RotateCcw } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { useFile } from '../connection/files.ts'
import { plainMessage } from '../connection/plain-message.ts'
import { may } from '../connection/session.ts'
import { Button } from '../design/Button.tsx'
import { Notice } from '../design/states.tsx'
import { capitalized } from '../design/wording.ts'
import { Markdown } from '../markdown/Markdown.tsx'
import { activityOf } from './activities.ts'
import { Cards } from './Cards.tsx'

interface TranscriptProps {
  exchanges: Exchange[]
  answering: boolean
  onRecipe(id: number): void
  onRetry(message: string): void
}

const SLOW_MS = 20_000
const ICONS = { running: <LoaderCircle class="spinner" />, done: <Check />, failed: <CircleSlash /> }

const nameOf = (suggested: Suggested): string => ('id' in suggested ? suggested.id : suggested.change_set)

function RecipeChip({ id, onClick }: { id: number; onClick(): void }): VNode {
  const file = useFile(id)
  return (
    <button type="button" class="chip chat-recipe" title="Show it in the panel" onClick={onClick}>
      <BookOpen />
      <span class="clipped">{file ? capitalized(stemOf(file.path).replaceAll('-', ' ')) : 'Recipe'}</span>
    </button>
  )
}

/** It starts again with each key. After text it shows only once the wait is long. */
function Waiting({ afterText }: { afterText: boolean }): VNode | null {
  const [slow, setSlow] = useState(false)
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_MS)
    return () => clearTimeout(timer)
  }, [])
  if (afterText && !slow) return null
  return (
    <p class="chat-aside">
      {ICONS.running}
      {slow ? 'The model is slow to answer. You can leave this page and come back, or stop it.' : 'Thinking'}
    </p>
  )
}

function Part({ part, live, onRecipe }: { part: ChatEvent; live: boolean; onRecipe(id: number): void }): VNode | null {
  const { event, data } = part
  switch (event) {
    case 'chunk':
      return data.text.trim() ? <Markdown text={data.text} /> : null
    case 'tool_use':
      return (
        <p class="chat-aside">
          {ICONS[data.status === 'running' && !live ? 'failed' : data.status]}
          {activityOf(data.tool, data.status)}
        </p>
      )
    case 'recipe_artifact':
      return <RecipeChip id={data.recipe_id} onClick={() => onRecipe(data.recipe_id)} />
    case 'suggestion':
      return <Cards key={nameOf(data)} suggested={data} />
    case 'error':
      // Whoever runs the server is told which setting to look at.
      return <Notice failure>{may('admin') ? data.message : plainMessage(data.message)}</Notice>
    default:
      return null
  }
}

export function Transcript({ exchanges, answering, onRecipe, onRetry }: TranscriptProps): VNode {
  // A revised suggestion has one card, where it was last made.
  const cards = new Map(
    exchanges.flatMap(({ events }) =>
      events.flatMap((part) => (part.event === 'suggestion' ? [[nameOf(part.data), part] as const] : [])),
    ),
  )
  const isShown = (part: ChatEvent): boolean => part.event !== 'suggestion' || cards.get(nameOf(part.data)) === part
  return (
    <div class="chat-transcript" role="log" aria-label="Conversation" aria-busy={answering}>
      {exchanges.map(({ message, events }, index) => {
        const isLast = index === exchanges.length - 1
        const live = isLast && answering
        const end = events.at(-1)
        const isInTool = end?.event === 'tool_use' && end.data.status === 'running'
        const said = end?.event === 'chunk' ? end.data.text.length : 0
        return (
          <div key={index} class="chat-exchange">
            <p class="chat-message">
              <span class="visually-hidden">You: </span>
              {message}
            </p>
            {events.map((part, at) => isShown(part) && <Part key={at} part={part} live={live} onRecipe={onRecipe} />)}
            {live && !isInTool && !isFinal(end) && <Waiting key={`${events.length} ${said}`} afterText={said > 0} />}
            {!live && !isFinal(end) && <p class="chat-aside">Stopped before the end.</p>}
            {isLast && !live && end?.event !== 'done' && (
              <Button icon={RotateCcw} compact onClick={() => onRetry(message)}>
                Ask again
              </Button>
            )}
          </div>
        )
      })}
    </div>
  )
}
