// Finds or makes the thread that a new comment goes in.
import type { Range } from '@stockpot/core'
import { anchorOf, canSee, cutShort, documentOfLoose, findOnce, quote, quoteAt, StockpotError } from '@stockpot/core'
import { type Draft, type FileRef, lockFile, type Transaction } from '@stockpot/documents'
import { randomName, type Tables, type ThreadRow } from '@stockpot/store'
import { ASSISTANT, isAssistant } from './readers.ts'

export type ThreadTarget = { file: FileRef; quote?: string; at?: Range } | { suggestion: string } | { thread: string }

export interface LockedThread {
  draft: Draft
  row: ThreadRow
}

export function missingThread(id: string): StockpotError {
  return new StockpotError('not_found', `The thread ${quote(id)} was not found. List the threads to see what there is.`)
}

/** The document that a target names by a thread or a suggestion. */
export async function documentOf(
  tables: Tables,
  target: Exclude<ThreadTarget, { file: FileRef }>,
): Promise<number | undefined> {
  if ('thread' in target) return (await tables.threads.byId(target.thread))?.document
  return documentOfLoose(target.suggestion) ?? (await tables.suggestions.byId(target.suggestion))?.document
}

/** A new thread is stored only once it is kept. */
export async function lockThread(transaction: Transaction, target: ThreadTarget): Promise<LockedThread> {
  if ('file' in target) {
    const draft = await transaction.open(await lockFile(transaction, target.file, 'document'))
    return { draft, row: { ...newThread(draft), ...anchored(draft, target) } }
  }
  const { tables, principal } = transaction
  const document = await documentOf(tables, target)
  const [file] = await transaction.lock(document === undefined ? [] : [document])
  const isThere = file?.kind === 'document' && file.deletedAt === null && canSee(principal, file.path)
  const draft = isThere ? await transaction.open(file) : undefined
  draft?.threads.refresh(draft)
  if ('thread' in target) {
    const row = draft && (draft.threads.open.get(target.thread) ?? (await tables.threads.byId(target.thread)))
    if (draft && row) return { draft, row }
    throw missingThread(target.thread)
  }
  const row = draft && (await threadOnSuggestion(tables, draft, target.suggestion))
  if (draft && row) return { draft, row }
  const advice = 'List the suggestions to see what is pending.'
  throw new StockpotError('not_found', `The suggestion ${quote(target.suggestion)} was not found. ${advice}`)
}

export function newThread({ file }: Draft): ThreadRow {
  return {
    id: `t${randomName(6)}`,
    document: file.id,
    number: file.revision,
    anchor: null,
    quote: null,
    suggestion_id: null,
    status: 'open',
    resolved_by: null,
    comments: [],
    participants: [],
  }
}

async function threadOnSuggestion(tables: Tables, draft: Draft, id: string): Promise<ThreadRow | undefined> {
  const known = await tables.threads.onSuggestion(id)
  if (known) return known
  const record = await tables.suggestions.byId(id)
  const suggestion = draft.marked.marks.find((mark) => mark.id === id) ?? record
  if (!suggestion) return undefined
  const author = record?.principal ? await tables.principals.byId(record.principal) : undefined
  const participants = author ? [author.id, ...(isAssistant(author) ? [ASSISTANT] : [])] : []
  return { ...newThread(draft), suggestion_id: id, quote: cutShort(suggestion.old || suggestion.new), participants }
}

function anchored(
  draft: Draft,
  target: { quote?: string; at?: Range },
): Pick<ThreadRow, 'anchor' | 'quote'> | undefined {
  const passage = passageIn(draft, target)
  if (!passage) return undefined
  const words = quoteAt(draft.marked, passage)
  if (words === '') throw new StockpotError('invalid', 'That passage holds no words. Choose some text to comment on.')
  return { anchor: anchorOf(draft.characters, passage), quote: words }
}

/** A quote finds the passage again if the text has moved on since `at` was measured. */
function passageIn({ file, marked }: Draft, { quote: words, at }: { quote?: string; at?: Range }): Range | undefined {
  const { text } = marked
  const fits = at && at.from <= at.to && at.to <= text.length
  if (fits && (!words || text.slice(at.from, at.to) === words)) return at
  if (words) return findOnce(file.path, text, words.replace(/\r\n?/g, '\n'))
  if (!at) return undefined
  const cause = `${file.path} has no passage from ${at.from} to ${at.to}`
  throw new StockpotError('conflict', `${cause}. Choose the place again, or give its words as "quote".`)
}
