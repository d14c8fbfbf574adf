import type { Mentionable, PostedThread, Range, ThreadInfo } from '@stockpot/core'
import type { CopyName } from '../live/copies.ts'
import type { Server } from '../live/server.ts'

/** What a new thread is on. With nothing in it, the whole document. */
export type Subject = { suggestion_id: string } | { quote?: string; at?: Range }

/** By thread: whom this page's last comment there did not reach. Any card of the thread shows it. */
const notices = new Map<string, string[]>()

/** One person's part in the threads of one document: what they send, and what they have yet to. */
export class Conversations {
  private readonly document: number

  constructor(
    private readonly server: Pick<Server, 'get' | 'post'>,
    private readonly name: CopyName,
  ) {
    this.document = name[3]
  }

  start(subject: Subject, text: string): Promise<ThreadInfo> {
    const place = 'suggestion_id' in subject ? subject : { document_id: this.document, ...subject }
    return this.post('/api/threads', { ...place, text })
  }

  reply(thread: string, text: string): Promise<ThreadInfo> {
    return this.post(`/api/threads/${encodeURIComponent(thread)}/comments`, { text })
  }

  change(thread: string, action: 'resolve' | 'reopen'): Promise<ThreadInfo> {
    return this.server.post(`/api/threads/${encodeURIComponent(thread)}/${action}`)
  }

  choose(thread: string, version: number): Promise<ThreadInfo> {
    return this.server.post(`/api/threads/${encodeURIComponent(thread)}/choose`, { version })
  }

  noticesOf(thread: string): string[] {
    return notices.get(thread) ?? []
  }

  async mentionable(): Promise<Mentionable[]> {
    const answer = await this.server.get<{ mentionable: Mentionable[] }>(`/api/documents/${this.document}/mentionable`)
    return answer.mentionable
  }

  /** What was typed under this key and not sent, in any tab of this browser. */
  draft(key: string): string {
    try {
      return localStorage.getItem(this.storageKey(key)) ?? ''
    } catch {
      return ''
    }
  }

  keepDraft(key: string, text: string): void {
    try {
      if (text) localStorage.setItem(this.storageKey(key), text)
      else localStorage.removeItem(this.storageKey(key))
    } catch {
      // Storage is blocked or full: the draft lasts as long as its box.
    }
  }

  private storageKey(key: string): string {
    return `stockpot:draft:${JSON.stringify([...this.name, key])}`
  }

  private async post(path: string, body: unknown): Promise<ThreadInfo> {
    const { notices: unreached, ...thread } = await this.server.post<PostedThread>(path, body)
    notices.set(thread.id, unreached)
    return thread
  }
}
