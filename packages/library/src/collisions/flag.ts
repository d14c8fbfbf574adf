// Starts a thread wherever an edit that was made offline has met another in one word.
import { plainText } from '@stockpot/cooklang'
import {
  anchorOf,
  type Collision,
  contentsOf,
  findCollisions,
  isAgent,
  isRecipe,
  overlaps,
  type Principal,
  quote,
  quoteAt,
  type Range,
  runsOf,
} from '@stockpot/core'
import { Authorship, type Draft, eventBy, parseSender, type Transaction } from '@stockpot/documents'
import { randomName, type ThreadRow } from '@stockpot/store'
import * as Y from 'yjs'
import { readersOf } from '../threads/readers.ts'
import { newThread } from '../threads/start.ts'

const AUTHOR = 'Stockpot'
/** Open in one document. Every socket is sent them all. */
const MOST_FLAGS = 100
/** Characters on each side of a flagged word, in its comment. */
const MOST_AROUND = 60
const CLAUSE_END = /[.,;!?]\s|\n/

type Writer = Pick<Principal, 'id' | 'name'>

/** Applies an editor's sync step 2. `vector` is from its step 1, and so says what it had seen. */
export async function receiveAndFlag(
  transaction: Transaction,
  draft: Draft,
  update: Uint8Array,
  vector: Uint8Array,
): Promise<void> {
  const { doc } = draft.replica
  const present = { snapshot: Y.snapshot(doc), characters: draft.characters }
  draft.receive(update)
  if (draft.updates.length === 0) return
  let room = MOST_FLAGS - [...draft.threads.open.values()].filter(({ collision }) => collision).length
  let readers: Principal[] | undefined
  for (const collision of findCollisions(runsOf(contentsOf(doc), present, { vector, update }))) {
    if (touchesMarkup(draft, collision)) continue
    if (room-- <= 0) break
    const other = await otherWriter(transaction, draft, collision)
    readers ??= await readersOf(transaction.tables, draft.file.path)
    const told = readers.filter(
      (reader) => !isAgent(reader) && [transaction.principal.id, other?.id].includes(reader.id),
    )
    flag(transaction, draft, collision, other, told)
  }
}

export function touchesMarkup({ marked }: Draft, range: { from: number; to: number }): boolean {
  return marked.marks.some(({ markup }) => markup.some((unit) => overlaps(unit, range)))
}

/** Of an accepted suggestion, that is whoever accepted it. */
async function otherWriter(
  { tables }: Transaction,
  draft: Draft,
  { unseen, removed }: Collision,
): Promise<Writer | undefined> {
  const authorship = await Authorship.of(tables, draft)
  const [added] = unseen ? await authorship.attribute([[...unseen, 1]]) : []
  const remover = removed && (await authorship.senders()).removers.split([...removed, 1])[0]?.[3]
  const sender = added?.acceptedBy ?? added?.sender ?? remover
  return sender ? tables.principals.byId(parseSender(sender).principal) : undefined
}

/** The clause that a word is in, as a cook reads it. In the inbox, a number alone would say nothing. */
function clauseAround({ file, marked }: Draft, { from, to }: Range): string {
  const before =
    marked.text
      .slice(Math.max(0, from - MOST_AROUND), from)
      .split(CLAUSE_END)
      .at(-1) ?? ''
  const [after = ''] = marked.text.slice(to, to + MOST_AROUND).split(CLAUSE_END)
  const clause = quoteAt(marked, { from: from - before.length, to: to + after.length }).trim()
  return isRecipe(file.path, marked.text) ? plainText(clause) : clause
}

function flag(
  transaction: Transaction,
  draft: Draft,
  collision: Collision,
  other: Writer | undefined,
  told: Writer[],
): void {
  const { principal, events } = transaction
  const { arriving, present, merged } = collision
  const versions = [
    ...(arriving === undefined ? [] : [{ author: principal.name, text: arriving }]),
    { author: other?.name ?? 'Someone else', text: present },
  ]
  const who =
    other?.id === principal.id
      ? `${principal.name} changed this in two places`
      : `${principal.name} and ${other?.name ?? 'someone else'} changed this`
  const wrote = versions.map(({ author, text }) => `${author} had ${quote(text)}.`).join(' ')
  const text = `${who} at the same time, which gave ${quote(clauseAround(draft, collision), 3 * MOST_AROUND)}. ${wrote}`
  const comment = {
    id: `n${randomName(6)}`,
    principal: '',
    author: AUTHOR,
    agent: false,
    text,
    at: new Date().toISOString(),
    mentions: [],
  }
  const thread: ThreadRow = {
    ...newThread(draft),
    anchor: anchorOf(draft.characters, collision),
    quote: merged,
    collision: { text: merged, versions },
    comments: [comment],
    participants: told.map(({ id }) => id),
  }
  draft.threads.keep(thread)
  const about = { author: AUTHOR, agent: false, thread_id: thread.id, comment_id: comment.id, text, quote: merged }
  for (const { id } of told)
    events.push({ ...eventBy(principal, draft.file.id, undefined), ...about, type: 'mention', recipient: id })
}
