// What is typed and not yet sent, for each conversation. It outlasts the page.
import { storedSignal } from '../offline/stored-signal.ts'

const drafts = storedSignal<Record<string, string>>('chat-drafts', {})

const keyOf = (conversation: string | undefined): string => `/${conversation ?? ''}`

export function draftOf(conversation: string | undefined): string {
  return drafts.value[keyOf(conversation)] ?? ''
}

export function setDraft(conversation: string | undefined, text: string): void {
  const { [keyOf(conversation)]: _, ...others } = drafts.peek()
  drafts.value = text === '' ? others : { ...others, [keyOf(conversation)]: text }
}
