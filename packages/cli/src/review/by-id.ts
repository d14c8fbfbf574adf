import type { Decision, SuggestionInfo, SuggestionStatus } from '@stockpot/core'
import { count, StockpotError } from '@stockpot/core'
import { forEachId } from '../each-id.ts'
import { oneLine, printJson } from '../terminal/text.ts'
import { isAbout, type ReviewClient } from './client.ts'
import { type Item, itemsOf } from './render.ts'
import { SeenLog } from './seen-log.ts'
import { renderThread, type ThreadQuery } from './threads.ts'

export interface ListOptions {
  path?: string
  status?: SuggestionStatus
  json?: boolean
}

export async function listSuggestions(
  client: ReviewClient,
  { path, status = 'pending', json }: ListOptions,
): Promise<void> {
  const suggestions = await client.list({ path, status })
  if (path !== undefined && suggestions.length === 0) await client.refuseUnknown(path)
  if (status === 'pending') new SeenLog(client.target.name).remember(suggestions, { all: path === undefined })
  if (json) return printJson({ suggestions })
  const threads = await client.threads.list({ path })
  for (const item of itemsOf(suggestions)) await client.show(item, threads)
  const others = status === 'pending' ? threads.filter((thread) => !isAbout(thread, suggestions)) : []
  for (const thread of others) console.log(`${renderThread(thread)}\n`)
  const besides = others.length > 0 ? `, and ${count(others.length, 'open thread')} on other things,` : ''
  const amount =
    suggestions.length === 0 ? `No ${status} suggestions` : count(suggestions.length, `${status} suggestion`)
  console.log(oneLine(`${amount}${besides} in ${path ?? client.target.name}.`))
}

export async function listThreads(
  client: ReviewClient,
  { path, status, json }: ThreadQuery & { json?: boolean },
): Promise<void> {
  const threads = await client.threads.list({ path, status })
  if (path !== undefined && threads.length === 0) await client.refuseUnknown(path)
  if (json) return printJson({ threads })
  for (const thread of threads) console.log(`${renderThread(thread)}\n`)
  const noun = status === 'all' ? 'thread' : `${status} thread`
  console.log(
    oneLine(`${threads.length === 0 ? `No ${noun}s` : count(threads.length, noun)} in ${path ?? client.target.name}.`),
  )
}

/** Decides each suggestion or change set that it can, and resolves to whether that was all of them. */
export async function decideAll(
  client: ReviewClient,
  ids: string[],
  decision: Decision,
  reason?: string,
): Promise<boolean> {
  const pending = await client.list()
  const shown = new SeenLog(client.target.name)
  return forEachId(ids, async (id) => {
    const item = await itemOf(client, id, pending)
    if (!item.suggestions.every((suggestion) => shown.covers(suggestion))) {
      await client.show(item)
      shown.remember(item.suggestions)
      const message = `${id} has changed, and now reads as shown. To ${decision} that, run this again.`
      throw new StockpotError('conflict', message)
    }
    await client.decide(item, decision, reason)
  })
}

/** For an id that is not pending, the server is left to say what became of it. */
async function itemOf(client: ReviewClient, id: string, pending: SuggestionInfo[]): Promise<Item> {
  const suggestions = pending.filter((suggestion) => suggestion.id === id || suggestion.change_set === id)
  const isSet = suggestions[0] ? suggestions[0].id !== id : (await client.changeSet(id)) !== undefined
  return { id, isSet, suggestions }
}
