import type { PostedThread, ThreadInfo, ThreadStatus } from '@stockpot/core'
import { quote, StockpotError } from '@stockpot/core'
import type { Target } from '../target.ts'
import { oneLine, painter, plain } from '../terminal/text.ts'

export interface ThreadQuery {
  path?: string
  suggestion_id?: string
  status?: ThreadStatus | 'all'
}

export type CommentTarget = { thread: string } | { suggestion_id: string } | { document_id: number; quote?: string }

/** Lists and answers threads over HTTP. */
export class ThreadClient {
  constructor(private readonly target: Target) {}

  list({ path, suggestion_id, status }: ThreadQuery = {}): Promise<ThreadInfo[]> {
    return this.target.list('/api/threads', 'threads', { path, suggestion_id, status })
  }

  async comment(on: CommentTarget, text: string): Promise<void> {
    const [route, body] = 'thread' in on ? [`${routeOf(on.thread)}/comments`, {}] : ['/api/threads', on]
    const { id, path, notices } = await this.target.call<PostedThread>('POST', route, { ...body, text })
    console.log(oneLine(`Commented in thread ${id} (${path}).`))
    for (const notice of notices) console.log(painter()('yellow', oneLine(notice)))
  }

  async set(id: string, action: 'resolve' | 'reopen'): Promise<void> {
    const { path } = await this.target.call<ThreadInfo>('POST', `${routeOf(id)}/${action}`)
    console.log(oneLine(`${action === 'resolve' ? 'Resolved' : 'Reopened'} ${id} (${path}).`))
  }

  /** What a word on the command line names: a document by its path, or else a thread or a suggestion by its id. */
  async targetOf(word: string, passage: string | undefined): Promise<CommentTarget> {
    const [document] = await this.target.list<{ id: number }>('/api/documents', 'documents', { path: word })
    if (document) return { document_id: document.id, quote: passage }
    if (passage === undefined && /^[\w-]+$/.test(word))
      return word.startsWith('t') ? { thread: word } : { suggestion_id: word }
    const advice = 'Give its whole path in the library, with its extension.'
    throw new StockpotError('not_found', `There is no document ${quote(word, 200)} in ${this.target.name}. ${advice}`)
  }
}

function routeOf(id: string): string {
  return `/api/threads/${encodeURIComponent(id)}`
}

/** Every line after the first is indented, so that nobody's text can pass for a heading or for another's comment. */
export function renderThread(thread: ThreadInfo): string {
  const paint = painter()
  const { id, path, line, suggestion_id, detached, status, resolved_by } = thread
  const subject = suggestion_id ?? (thread.quote === null ? 'the whole document' : quote(thread.quote))
  const state = `${detached ? ', since deleted' : ''}${status === 'resolved' ? `, resolved by ${resolved_by}` : ''}`
  const place = line === null ? path : `${path}:${line}`
  return [
    `${paint('yellow', oneLine(id))}  ${paint('bold', oneLine(place))}  ${paint('dim', oneLine(`a thread on ${subject}${state}`))}`,
    ...thread.comments.map(
      ({ author, text }) => `  ${paint('bold', oneLine(author))}: ${plain(text).replaceAll('\n', '\n    ')}`,
    ),
    ...(thread.answering ? [paint('dim', '  The assistant has yet to answer.')] : []),
  ].join('\n')
}
