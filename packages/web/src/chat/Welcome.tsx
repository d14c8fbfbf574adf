import type { ConversationInfo } from '@stockpot/core'
import { ChefHat, KeyRound } from 'lucide-preact'
import type { VNode } from 'preact'
import { api } from '../connection/api.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Empty } from '../design/states.tsx'
import { deletions } from './Conversations.tsx'

const STARTERS = [
  'What can I cook in half an hour?',
  'Plan three dinners, with a shopping list',
  'Show me something to bake',
]

export function Welcome({ onPick }: { onPick(message: string): void }): VNode {
  const { value } = useAnswer(
    (signal) => api.get<{ conversations: ConversationInfo[] }>('/api/conversations', { limit: 1 }, signal),
    [deletions.value],
  )
  const latest = value?.conversations[0]
  const starters = STARTERS.map((message) => (
    <button key={message} type="button" class="chip" onClick={() => onPick(message)}>
      {message}
    </button>
  ))
  return (
    <>
      <Empty icon={ChefHat} title="What shall we cook?" actions={starters}>
        The assistant knows your recipes and notes. It finds them, explains them
        {may('recipes:suggest') ? ' and suggests changes.' : ' and scales them.'}
      </Empty>
      {latest && (
        <a class="chat-resume clipped" href={`/chat/${latest.id}`}>
          Go on with “{latest.title}”
        </a>
      )}
    </>
  )
}

export function NoModel(): VNode {
  return (
    <Empty icon={KeyRound} title="The assistant needs a model">
      {may('admin') ? 'Set' : 'Ask whoever runs this Stockpot to set'} <code>ANTHROPIC_API_KEY</code> where the server
      runs, and start it again. For a local model, also set <code>ANTHROPIC_BASE_URL</code> and{' '}
      <code>STOCKPOT_MODEL</code>.
    </Empty>
  )
}
