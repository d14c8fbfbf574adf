import type { ChangeSetInfo, Page, SuggestionInfo, SuggestionStatus } from '@stockpot/core'
import { canSee, ignoring, isFileKind, type Principal, quote, requireScope, StockpotError } from '@stockpot/core'
import type { Inspection, Inspector } from '@stockpot/documents'
import { type FileRef, findFile, isVisible } from '@stockpot/documents'
import type { ChangeSetRow, FileRow, Member, Store, SuggestionRow, Tables } from '@stockpot/store'
import { numberAt, PageBuilder, type PageQuery, pageSize, placeOf, WHOLE_PAGE_BYTES } from '../pages.ts'
import { cooklang } from '../recipes/parser.ts'
import { describePending, describeRows, describeUnmarked, effectsIn } from './describe.ts'

export interface SuggestionQuery extends PageQuery {
  file?: FileRef
  /** Only the asker's own. The decided ones then come with the latest decision first. */
  mine?: boolean
  changeSet?: string
  /** `decided` is all the outcomes together. */
  status?: SuggestionStatus | 'decided'
}

type Placed = { info: SuggestionInfo; place: string }

/** Pending ones come by document and in the order of the text; decided ones, the newest first. */
export async function listSuggestions(
  store: Store,
  inspector: Inspector,
  principal: Principal,
  query: SuggestionQuery,
): Promise<Page & { suggestions: SuggestionInfo[] }> {
  requireScope(principal, 'recipes:read')
  const file = query.file === undefined ? undefined : await findFile(store, principal, query.file, 'document')
  const { status = 'pending' } = query
  if (query.changeSet !== undefined) await findChangeSet(store, principal, query.changeSet)
  const builder = new PageBuilder<SuggestionInfo>(pageSize(query))
  const found =
    status === 'pending'
      ? pending(store, inspector, principal, file, query, builder)
      : decided(store, principal, file, query, status)
  for await (const { info, place } of found) if (!builder.add(info, place)) break
  const { items, ...page } = builder.page
  return { suggestions: items, ...page }
}

function isAsked(principal: Principal, { mine, changeSet }: SuggestionQuery, row: SuggestionRow | undefined): boolean {
  return (!mine || row?.principal === principal.id) && (changeSet === undefined || row?.changeSet === changeSet)
}

/** A document may go to the trash between a list and a look. */
function inspectIfThere(inspector: Inspector, principal: Principal, id: number): Promise<Inspection | undefined> {
  return inspector.inspect(principal, id).catch(ignoring('not_found'))
}

async function* pending(
  store: Store,
  inspector: Inspector,
  principal: Principal,
  only: FileRow | undefined,
  query: SuggestionQuery,
  page: { room: number },
): AsyncGenerator<Placed> {
  const [firstDocument = '0', lastSeen] = placeOf(query).split(' ').filter(Boolean)
  const withMembers = new Set(await store.suggestions.documentsInPendingSets())
  const candidates = only
    ? [only]
    : [...(await store.files.withPending()), ...(await store.files.byIds([...withMembers]))]
  const files = [...new Map(candidates.map((file) => [file.id, file])).values()]
    .filter((file) => isVisible(principal, file) && file.id >= Number(firstDocument))
    .sort((a, b) => a.id - b.id)
  for (const { id } of files) {
    const inspection = await inspectIfThere(inspector, principal, id)
    if (!inspection) continue
    const { marked, records } = inspection
    // Those with no mark come last: moves and deletions, members of a set that were typed over, and words that a save removed.
    const markIds = new Set(marked.marks.map(({ id }) => id))
    const known = records.size === 0 && withMembers.has(id) ? await store.suggestions.pendingIn(id) : records.values()
    const asked = marked.marks.filter(({ id }) => isAsked(principal, query, records.get(id)))
    const detached = [...known].filter(
      (row) => isAsked(principal, query, row) && !markIds.has(row.id) && (row.anchors.length === 0 || row.changeSet),
    )
    // If the last one seen has been decided since, its document starts again: a repeat is safer than a gap.
    const start = [...asked, ...detached].findIndex(({ id }) => id === lastSeen) + 1
    const marks = asked.slice(start, start + page.room + 1)
    const rows = detached.slice(Math.max(0, start - asked.length)).slice(0, page.room + 1 - marks.length)
    const infos = await describePending(store, principal, inspection, { marks })
    for (const info of [...infos, ...(await describeUnmarked(store, principal, inspection, rows))])
      yield { info, place: `${id} ${info.id}` }
  }
}

async function* decided(
  store: Store,
  principal: Principal,
  only: FileRow | undefined,
  query: SuggestionQuery,
  status: Exclude<SuggestionQuery['status'], 'pending' | undefined>,
): AsyncGenerator<Placed> {
  const statuses = status === 'decided' ? (['accepted', 'rejected', 'withdrawn', 'reverted'] as const) : [status]
  const [at = 0, number = 0] = placeOf(query).split(' ').map(Number)
  const { mine, changeSet } = query
  const rows: AsyncIterable<SuggestionRow & { number: number; endedAt?: number }> = mine
    ? store.suggestions.endedOf({
        principal: principal.id,
        statuses,
        after: [at, number].every((part) => Number.isSafeInteger(part) && part > 0) ? { at, number } : undefined,
      })
    : store.suggestions.each({ statuses, document: only?.id, changeSet, after: numberAt(query), newestFirst: true })
  const files = new Map<number, FileRow | undefined>()
  for await (const row of rows) {
    if (!isAsked(principal, query, row) || (only && row.document !== only.id)) continue
    if (!files.has(row.document)) files.set(row.document, await store.files.byId(row.document))
    // A rejected new file is in the trash, and its author must still learn why.
    const file = files.get(row.document)
    if (!file || !canSee(principal, file.path)) continue
    for (const info of await describeRows(store, principal, file, [row]))
      yield { info, place: mine ? `${row.endedAt} ${row.number}` : `${row.number}` }
  }
}

/** A change set and its suggestions. It exists only for someone who may see every file in it. */
export async function findChangeSet(
  tables: Tables,
  principal: Principal,
  id: string,
): Promise<{ set: ChangeSetRow; rows: Member[]; files: FileRow[] }> {
  const set = (await tables.suggestions.changeSets([id])).get(id)
  const rows = await tables.suggestions.inChangeSet(id)
  const files = await tables.files.byIds([...new Set(rows.map(({ document }) => document))])
  if (set && rows.length > 0 && files.every(({ path }) => canSee(principal, path))) return { set, rows, files }
  throw new StockpotError(
    'not_found',
    `The change set ${quote(id)} was not found. List the suggestions to see what is pending.`,
  )
}

/** A set that is too large for one page has a cursor, and each page has the effects in its own documents. */
export async function describeChangeSet(
  store: Store,
  inspector: Inspector,
  principal: Principal,
  id: string,
  query: PageQuery = {},
): Promise<ChangeSetInfo & Page> {
  requireScope(principal, 'recipes:read')
  const { set, files } = await findChangeSet(store, principal, id)
  const builder = new PageBuilder<SuggestionRow>(Infinity, WHOLE_PAGE_BYTES)
  for await (const row of store.suggestions.each({ changeSet: id, after: numberAt(query) }))
    if (!builder.add(row, `${row.number}`)) break
  const { items: rows, ...page } = builder.page
  const infos = new Map<string, SuggestionInfo>()
  const effects: ChangeSetInfo['effects'] = []
  for (const file of files) {
    const own = rows.filter(({ document }) => document === file.id)
    for (const info of await describeRows(store, principal, file, own)) infos.set(info.id, info)
    const inspection =
      own.some(({ status }) => status === 'pending') && (await inspectIfThere(inspector, principal, file.id))
    if (!inspection) continue
    const marks = inspection.marked.marks.filter((mark) => inspection.records.get(mark.id)?.changeSet === id)
    const shown = marks.filter((mark) => infos.has(mark.id))
    for (const info of await describePending(store, principal, inspection, { marks: shown })) infos.set(info.id, info)
    const aboutFile = own.filter(({ kind, status }) => isFileKind(kind) && status === 'pending')
    for (const info of await describeUnmarked(store, principal, inspection, aboutFile)) infos.set(info.id, info)
    effects.push(...effectsIn(cooklang, inspection.marked)(marks).map((effect) => ({ ...effect, path: file.path })))
  }
  return { ...set, suggestions: rows.flatMap((row) => infos.get(row.id) ?? []), effects, ...page }
}
