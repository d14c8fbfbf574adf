// How threads, and the comments that people typed as CriticMarkup, read in the tools' answers.
import type { CommentInfo, SuggestionInfo, ThreadInfo } from '@stockpot/core'
import { firstOf, startOf } from './paging.ts'
import { excerpt } from './suggestion-lines.ts'

const MOST_NAMED = 20
const LONGEST_QUOTE = 200
const LONGEST_SUMMARY = 200

export function subjectOf({ quote, suggestion_id, line, detached }: ThreadInfo): string {
  const place = line ? `, line ${line}` : ''
  if (suggestion_id) return `on suggestion ${suggestion_id}${place}`
  if (quote === null) return 'on the whole document'
  return `on ${excerpt(quote, LONGEST_QUOTE)}${detached ? ', which has been deleted' : place}`
}

/** Quoted, so that no comment can pass for another line of the answer. */
function commentLine({ author, mine, agent, text }: CommentInfo, most: number): string {
  return `${startOf(author, 100)}${mine ? ' (you)' : agent ? ' (agent)' : ''}: ${excerpt(text, most)}`
}

/** A heading, and a line for each comment. */
export function threadLines(thread: ThreadInfo): string[] {
  const status = thread.status === 'open' ? 'open' : `resolved by ${thread.resolved_by}`
  const comments = thread.comments.map((comment) => `  ${commentLine(comment, comment.text.length)}`)
  return [`${thread.id}: ${status}. In ${thread.path}, ${subjectOf(thread)}`, ...comments]
}

export function openThreadLines(threads: readonly ThreadInfo[]): string[] {
  if (threads.length === 0) return []
  const lines = threads.map((thread) => {
    const { comments } = thread
    const said = [...new Set([comments[0], comments.at(-1)])].flatMap((one) =>
      one ? commentLine(one, LONGEST_SUMMARY) : [],
    )
    return `- ${thread.id} ${subjectOf(thread)}. ${said.join(comments.length > 2 ? ` (${comments.length - 2} more) ` : ' ')}`
  })
  return [`Open threads (${lines.length}):`, ...firstOf(lines, MOST_NAMED, 'Call threads for all of them.')]
}

export function typedCommentLine({ id, author, quote, line, note }: SuggestionInfo, most = LONGEST_SUMMARY): string {
  const by = author === null ? '' : ` by ${startOf(author, 100)}`
  const subject = `${quote ? ` on ${excerpt(quote, LONGEST_QUOTE)}` : ''}${line ? `, line ${line}` : ''}`
  return `${id}: comment${by}${subject}: ${excerpt(note ?? '', most)}`
}

export function typedCommentLines(marks: readonly SuggestionInfo[]): string[] {
  const lines = marks.filter(({ kind }) => kind === 'comment').map((one) => `- ${typedCommentLine(one)}`)
  if (lines.length === 0) return []
  return [`Comments typed in the text (${lines.length}):`, ...firstOf(lines, MOST_NAMED, 'Call suggestions for all.')]
}

/** A comment's line quotes its highlight already. */
export function withoutCommentedHighlights(marks: readonly SuggestionInfo[]): SuggestionInfo[] {
  return marks.filter(({ kind }, index) => kind !== 'highlight' || !marks[index + 1]?.quote)
}

export function withoutComments(marks: readonly SuggestionInfo[]): SuggestionInfo[] {
  return withoutCommentedHighlights(marks).filter(({ kind }) => kind !== 'comment')
}
