import type { Decision, SuggestionInfo, SuggestionStatus } from '@stockpot/core'
import { isRefusal, StockpotError } from '@stockpot/core'
import { count, oneLine, printJson } from '../terminal/text.ts'
import type { Desk } from './desk.ts'
import { type Item, itemsOf } from './render.ts'
import { Shown } from './shown.ts'

export interface ListOptions {
  path?: string
  status?: SuggestionStatus
  json?: boolean
}

export async function listSuggestions(desk: Desk, { path, status = 'pending', json }: ListOptions): Promise<void> {
  const suggestions = await desk.list({ path, status })
  if (path !== undefined && suggestions.length === 0) await desk.refuseUnknown(path)
  if (status === 'pending') new Shown(desk.target.name).remember(suggestions, { all: path === undefined })
  if (json) return printJson({ suggestions })
  for (const item of itemsOf(suggestions)) await desk.show(item)
  const amount =
    suggestions.length === 0 ? `No ${status} suggestions` : count(suggestions.length, `${status} suggestion`)
  console.log(oneLine(`${amount} in ${path ?? desk.target.name}.`))
}

/** Decides each suggestion or change set that it can, and resolves to whether that was all of them. */
export async function decideAll(desk: Desk, ids: string[], decision: Decision, reason?: string): Promise<boolean> {
  const pending = await desk.list()
  const shown = new Shown(desk.target.name)
  let complete = true
  for (const id of ids) {
    try {
      const item = await itemOf(desk, id, pending)
      if (!item.suggestions.every((suggestion) => shown.covers(suggestion))) {
        await desk.show(item)
        shown.remember(item.suggestions)
        const message = `${id} has changed, and now reads as shown. To ${decision} that, run this again.`
        throw new StockpotError('conflict', message)
      }
      await desk.decide(item, decision, reason)
    } catch (error) {
      if (!isRefusal(error, 'conflict') && !isRefusal(error, 'not_found')) throw error
      console.error(`stockpot: ${oneLine(error.message)}`)
      complete = false
    }
  }
  return complete
}

/** For an id that is not pending, the server is left to say what became of it. */
async function itemOf(desk: Desk, id: string, pending: SuggestionInfo[]): Promise<Item> {
  const suggestions = pending.filter((suggestion) => suggestion.id === id || suggestion.change_set === id)
  const isSet = suggestions[0] ? suggestions[0].id !== id : (await desk.changeSet(id)) !== undefined
  return { id, isSet, suggestions }
}
