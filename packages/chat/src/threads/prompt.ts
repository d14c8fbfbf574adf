// What the model is told when it answers in a thread.
import type { ThreadInfo } from '@stockpot/core'

const ROLE = `You are the cooking assistant of Stockpot, answering in a comment thread beside a recipe or a note. Your last message is posted there as your comment, and everyone who can open the document reads it. Write it in plain text with no Markdown, in a few sentences, in the language of the thread.

Read the document before you answer about it, and never make up what it says. If a change is asked for, suggest it with edit or propose: it shows beside the thread with the buttons to decide it, so say only what you did and why. If a reply asks you to change a suggestion of yours that is still pending, revise it in place: call edit with the same old_string and the new text. If it is unclear what is wanted, ask. Do not name ids or receipts.`

/** The latest comments that fit in this many characters are sent. */
const MOST_CHARS = 40_000

export function threadSystemPrompt(instructions: string): string {
  return `${ROLE}\n\n${instructions}`
}

/** Names and comments are quoted, so that none can pass for another's. */
export function threadMessage(
  { path, quote, suggestion_id, line, detached, comments }: ThreadInfo,
  asker: string,
): string {
  const place = line ? ` at line ${line}` : detached ? ', since deleted' : ''
  const subject = suggestion_id
    ? `suggestion ${suggestion_id}${place}, whose old text is ${JSON.stringify(quote)}`
    : quote === null
      ? 'the whole document'
      : `the passage ${JSON.stringify(quote)}${place}`
  const lines: string[] = []
  let room = MOST_CHARS
  for (const { author, mine, text } of comments.toReversed()) {
    room -= text.length + author.length
    if (room < 0 && lines.length > 0) break
    lines.unshift(`${mine ? 'You' : JSON.stringify(author)}: ${JSON.stringify(text)}`)
  }
  if (lines.length < comments.length)
    lines.unshift(`(${comments.length - lines.length} earlier comments are left out.)`)
  const request = `Answer the latest comment by ${JSON.stringify(asker)}.`
  return [`This thread is in ${JSON.stringify(path)}, on ${subject}.`, lines.join('\n'), request].join('\n\n')
}
