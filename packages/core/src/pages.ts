import type { ChangeSetInfo, Page } from './api.ts'
import type { Conversation } from './chat.ts'

type ReadPage<T> = (cursor: string | undefined) => Promise<T & Page>

async function readWhole<T>(read: ReadPage<T>, join: (before: T, page: T) => Partial<T>): Promise<T> {
  let whole = await read(undefined)
  while (whole.next_cursor) {
    const page = await read(whole.next_cursor)
    whole = { ...page, ...join(whole, page) }
  }
  return whole
}

/** Joins the pages of `GET /api/change-sets/:id`. Each has the effects of the files that it shows. */
export function readChangeSet(read: ReadPage<ChangeSetInfo>): Promise<ChangeSetInfo> {
  return readWhole(read, (before, { suggestions, effects }) => ({
    suggestions: [...before.suggestions, ...suggestions],
    effects: [...before.effects.filter(({ path }) => !effects.some((effect) => effect.path === path)), ...effects],
  }))
}

/** Joins the pages of `GET /api/conversations/:id`. */
export function readConversation(read: ReadPage<Conversation>): Promise<Conversation> {
  return readWhole(read, (before, { exchanges }) => ({ exchanges: [...before.exchanges, ...exchanges] }))
}
