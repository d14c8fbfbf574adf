import type { SuggestionInfo, ThreadInfo } from '@stockpot/core'
import { count, isRefusal } from '@stockpot/core'
import { oneLine, painter } from '../terminal/text.ts'
import { isAbout, type ReviewClient } from './client.ts'
import { Prompt } from './prompt.ts'
import { type Item, itemsOf } from './render.ts'
import { renderThread } from './threads.ts'

/** Shows each pending suggestion or change set, and then each other open thread, and does as the reviewer answers. */
export async function stepThrough(client: ReviewClient): Promise<void> {
  const pending = await client.list()
  const threads = (await client.threads.list()).filter((thread) => !isAbout(thread, pending))
  if (pending.length === 0) console.log(oneLine(`No pending suggestions in ${client.target.name}.`))
  if (pending.length + threads.length === 0) return
  const prompt = new Prompt()
  try {
    if (pending.length === 0 || (await stepThroughItems(client, prompt, itemsOf(pending))))
      await stepThroughThreads(client, prompt, threads)
  } finally {
    prompt.close()
  }
}

/** Resolves to false if the reviewer quit. */
async function stepThroughItems(client: ReviewClient, prompt: Prompt, waiting: Item[]): Promise<boolean> {
  const done = { accept: 0, reject: 0, skip: 0 }
  let hasQuit = false
  for (let next = waiting.shift(); next; next = waiting.shift()) {
    const item = await asItIsNow(client, next)
    if (!item) continue
    await client.show(item)
    const place = done.accept + done.reject + done.skip + 1
    const each = item.isSet ? ' (e)ach by itself,' : ''
    const { action, words } = await prompt.ask(
      `[${place}/${place + waiting.length}] (a)ccept, (r)eject [why], (c)omment text,${each} (s)kip, (q)uit?`,
      ['accept', 'reject', 'comment', 'skip', ...(item.isSet ? (['each'] as const) : [])],
      'Words after "r" tell the author why, as in: r too salty',
    )
    hasQuit = action === 'quit'
    if (action === 'quit') break
    if (action === 'each') waiting.unshift(...item.suggestions.map(alone))
    else if (action === 'skip') done.skip++
    else if (action === 'comment') {
      // It stays pending, for its author to answer or revise. A set's comment goes on its first change.
      const suggestion_id = item.suggestions[0]?.id ?? item.id
      if (await succeeds(client.threads.comment({ suggestion_id }, words ?? ''))) done.skip++
      else waiting.unshift(item)
    } else if (await succeeds(client.decide(item, action, words))) done[action]++
    else waiting.unshift(item)
    console.log()
  }
  const left = count((await client.list()).length, 'suggestion')
  console.log(`${done.accept} accepted, ${done.reject} rejected. ${left} still pending.`)
  return !hasQuit
}

async function stepThroughThreads(client: ReviewClient, prompt: Prompt, threads: ThreadInfo[]): Promise<void> {
  for (const [index, thread] of threads.entries()) {
    console.log(`\n${renderThread(thread)}\n`)
    const { action, words } = await prompt.ask(
      `[thread ${index + 1}/${threads.length}] (c)omment text, (d)one: resolve it, (s)kip, (q)uit?`,
      ['comment', 'done', 'skip'],
      'Words after "c" are your reply, as in: c yes, half as much',
    )
    if (action === 'quit') return
    if (action === 'comment') await succeeds(client.threads.comment({ thread: thread.id }, words ?? ''))
    if (action === 'done') await succeeds(client.threads.set(thread.id, 'resolve'))
  }
}

function alone(suggestion: SuggestionInfo): Item {
  return { id: suggestion.id, isSet: false, suggestions: [suggestion] }
}

/** Whether it worked. A refusal that the reviewer can mend is shown, and the review goes on. */
async function succeeds(work: Promise<void>): Promise<boolean> {
  try {
    await work
    return true
  } catch (error) {
    if (!isRefusal(error) || !['conflict', 'not_found', 'too_large'].includes(error.code)) throw error
    console.log(painter()('yellow', oneLine(error.message)))
    return false
  }
}

/** Decisions and typing go on while the reviewer reads. Undefined if it is no longer pending. */
async function asItIsNow(client: ReviewClient, item: Item): Promise<Item | undefined> {
  const listed = item.isSet
    ? (await client.changeSet(item.id))?.suggestions
    : await client.list({ path: item.suggestions[0]?.path })
  const suggestions = (listed ?? item.suggestions).filter(({ id, status }) => {
    return status === 'pending' && (item.isSet || id === item.id)
  })
  return suggestions.length === 0 ? undefined : { ...item, suggestions }
}
