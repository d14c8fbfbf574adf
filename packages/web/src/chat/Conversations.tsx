import { signal } from '@preact/signals'
import type { ConversationInfo } from '@stockpot/core'
import { MessageCircle, Trash2 } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button, IconButton } from '../design/Button.tsx'
import { Dialog } from '../design/Dialog.tsx'
import { Empty, Failed, Loading } from '../design/states.tsx'
import { toastFailure } from '../design/toasts.tsx'
import { timeAgo } from '../design/wording.ts'
import { navigate } from '../shell/router.ts'
import { setDraft } from './drafts.ts'

/** Counts the conversations deleted from this page, for whatever else names one. */
export const deletions = signal(0)

export function Conversations({ current, onClose }: { current?: string; onClose(): void }): VNode {
  const [doomed, setDoomed] = useState<string>()
  const { value, error, reload } = useAnswer(
    (signal) => api.list<ConversationInfo>('/api/conversations', 'conversations', {}, signal),
    [],
  )
  const remove = async (id: string): Promise<void> => {
    if (id === current) navigate('/chat', { replace: true })
    try {
      // An answer under way would hold it.
      await api.post(`/api/conversations/${id}/stop`)
      await api.delete(`/api/conversations/${id}`)
      setDraft(id, '')
    } catch (error) {
      toastFailure(error)
    }
    deletions.value++
    reload()
  }
  return (
    <Dialog title="Your conversations" onClose={onClose}>
      {!value && (error ? <Failed error={error} retry={reload} /> : <Loading />)}
      {value?.length === 0 && (
        <Empty icon={MessageCircle} title="None yet">
          Conversations are kept here, and only you can see them.
        </Empty>
      )}
      <ul class="chat-conversations">
        {value?.map(({ id, title, updated_at }) => (
          <li key={id}>
            <a href={`/chat/${id}`} aria-current={id === current ? 'page' : undefined} onClick={onClose}>
              <span class="clipped">{title}</span>
              <time class="soft small" dateTime={updated_at}>
                {timeAgo(updated_at)}
              </time>
            </a>
            {doomed === id ? (
              <Button look="danger" compact onClick={() => remove(id)}>
                Delete for good
              </Button>
            ) : (
              <IconButton icon={Trash2} label={`Delete “${title}”`} onClick={() => setDoomed(id)} />
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  )
}
