import { type CommentInfo, messageOf, type ThreadInfo, type ThreadRecord, timeAgo } from '@stockpot/core'
import element from 'crelt'
import { choices } from '../collisions/choices.ts'
import { Composer } from './Composer.ts'
import type { Conversations } from './Conversations.ts'
import { avatar, button } from './elements.ts'
import { splitAtMentions } from './mentions.ts'

export type ShownThread = Omit<ThreadRecord, 'anchor'> & { detached?: boolean }

export interface ThreadCardOptions {
  mayComment: boolean
  /** Choosing between edits that met changes the text. */
  mayChoose: boolean
  /** Hears the thread as the server has it after this person's reply, resolve or reopen. */
  onChange?(thread: ThreadInfo): void
  onLeave?(): void
}

/** A longer thread shows its first comment and its latest ones, until it is opened. */
const MOST_UNOPENED = 5

function commentElement({ author, agent, at, text, mentions }: CommentInfo): HTMLElement {
  const pieces = splitAtMentions(text, mentions).map((piece, index) => (index % 2 ? element('b', piece) : piece))
  const time = element('time', { datetime: at, title: new Date(at).toLocaleString() }, timeAgo(at))
  return element(
    'div',
    { class: 'stockpot-comment' },
    element('p', { class: 'stockpot-byline' }, avatar({ name: author, agent }), element('strong', author), time),
    element('p', { class: 'stockpot-text' }, pieces),
  )
}

export function quoteElement(quote: string | null, detached = false): HTMLElement {
  if (!quote) return element('p', { class: 'stockpot-subject' }, 'On the whole document')
  const words = element('blockquote', detached ? element('s', quote) : quote)
  return element('div', { class: 'stockpot-subject' }, words, detached ? 'This passage has been deleted.' : null)
}

/** One thread, with the ways to answer and resolve it. A new state of the thread never disturbs what is being typed. */
export class ThreadCard {
  readonly dom: HTMLElement
  readonly composer: Composer | undefined
  private readonly subject = element('div')
  private readonly comments = element('div', { class: 'stockpot-comments', role: 'log' })
  private readonly status = element('div', { class: 'stockpot-status', role: 'status' })
  private readonly toggle = button('', () => this.resolveOrReopen(), { class: 'stockpot-button stockpot-resolve' })
  private readonly drawn = new Map<string, HTMLElement>()
  private readonly earlier = button('', () => this.open())
  private readonly choices: HTMLElement | undefined
  private opened = false
  private failure = ''

  constructor(
    private readonly conversations: Conversations,
    private thread: ShownThread,
    private readonly options: ThreadCardOptions,
  ) {
    const { id } = thread
    const { mayComment, mayChoose, onLeave } = options
    const send = async (text: string): Promise<void> => this.changed(await conversations.reply(id, text))
    // A suggestion has one thread, which someone else may start while this person is writing.
    const draftKey = thread.suggestion_id ?? id
    this.composer = mayComment ? new Composer(conversations, { draftKey, action: 'Reply', send, onLeave }) : undefined
    const choose = (version: number): Promise<void> => this.attempt(conversations.choose(id, version))
    this.choices = mayChoose && thread.collision ? choices(thread.collision, choose) : undefined
    const attributes = {
      class: 'stockpot-thread',
      role: 'group',
      'aria-label': `Thread by ${thread.comments[0]?.author}`,
    }
    const body = element('div', { class: 'stockpot-body' }, mayComment ? this.toggle : null, this.comments)
    this.dom = element('div', attributes, this.subject, body, this.choices, this.status, this.composer?.dom)
    this.update(thread)
  }

  update(thread: ShownThread): void {
    // Comments are only ever added, so this is an answer that a later one has overtaken.
    if (thread.comments.length < this.thread.comments.length) return
    this.thread = thread
    const { quote, detached, suggestion_id, status, resolved_by, answering } = thread
    const subject = suggestion_id
      ? element('p', { class: 'stockpot-subject' }, `On a suggestion${quote ? `: “${quote}”` : ''}`)
      : quoteElement(quote, detached)
    if (!subject.isEqualNode(this.subject.firstChild)) this.subject.replaceChildren(subject)
    this.dom.classList.toggle('stockpot-resolved', status === 'resolved')
    this.toggle.textContent = status === 'open' ? 'Resolve' : 'Reopen'
    if (this.choices) this.choices.hidden = status !== 'open'
    this.drawComments()
    const lines = [
      ...this.conversations.noticesOf(thread.id).map((notice) => element('p', { class: 'stockpot-notice' }, notice)),
      answering && element('p', { class: 'stockpot-answering' }, 'The assistant is answering…'),
      status === 'resolved' && element('p', resolved_by ? `Resolved by ${resolved_by}` : 'Resolved'),
      this.failure && element('p', { class: 'stockpot-failure' }, this.failure),
    ].filter((line) => !!line) as HTMLElement[]
    if (lines.map((line) => line.textContent).join('') !== this.status.textContent)
      this.status.replaceChildren(...lines)
  }

  /** A comment that is on show stays in place, so that a screen reader announces only the new ones. */
  private drawComments(): void {
    const { comments } = this.thread
    const hidden = this.opened || comments.length <= MOST_UNOPENED ? 0 : comments.length - MOST_UNOPENED + 1
    const wanted: HTMLElement[] = comments.toSpliced(1, hidden).map((comment) => {
      const drawn = this.drawn.get(comment.id) ?? commentElement(comment)
      this.drawn.set(comment.id, drawn)
      return drawn
    })
    this.earlier.textContent = `Show ${hidden} earlier replies`
    if (hidden > 0) wanted.splice(1, 0, this.earlier)
    for (const child of [...this.comments.children]) if (!wanted.includes(child as HTMLElement)) child.remove()
    for (const [index, child] of wanted.entries())
      if (this.comments.children[index] !== child)
        this.comments.insertBefore(child, this.comments.children[index] ?? null)
  }

  private open(): void {
    this.opened = true
    this.drawComments()
  }

  private changed(thread: ThreadInfo): void {
    this.failure = ''
    this.update(thread)
    this.options.onChange?.(thread)
  }

  private resolveOrReopen(): Promise<void> {
    const { id, status } = this.thread
    return this.attempt(this.conversations.change(id, status === 'open' ? 'resolve' : 'reopen'))
  }

  private async attempt(change: Promise<ThreadInfo>): Promise<void> {
    try {
      this.changed(await change)
    } catch (error) {
      this.failure = messageOf(error)
      this.update(this.thread)
    }
  }
}
