import type { Cooklang } from '@stockpot/cooklang'
import { recipeEffects } from '@stockpot/cooklang'
import type { Effect, SuggestionInfo } from '@stockpot/core'
import {
  canSee,
  cutShort,
  isFileKind,
  isRecipe,
  type Mark,
  type MarkedText,
  type Principal,
  project,
  viewAccepting,
  viewOf,
} from '@stockpot/core'
import type { Inspection } from '@stockpot/documents'
import type { ChangeSetRow, FileRow, SuggestionRow, Tables } from '@stockpot/store'
import { cooklang } from '../recipes/parser.ts'
import { asItStands, sidesSeenBy } from './file-suggestions.ts'

const CONTEXT_CHARS = 120
/** Each suggestion's effects cost a parse of the recipe. Past this much text in all, they are left out. */
const MOST_PARSED_CHARS = 1_000_000

/** The record that a mark has, or the one that it would get. */
export function rowOf({ file, records }: Pick<Inspection, 'file' | 'records'>, mark: Mark): SuggestionRow {
  const { id, kind, author, note, old } = mark
  const record = records.get(id)
  if (record) return { ...record, status: 'pending', old, new: mark.new }
  const [principal, changeSet, createdAt] = [null, null, null]
  return {
    id,
    document: file.id,
    kind,
    principal,
    author,
    note,
    old,
    new: mark.new,
    anchors: [],
    status: 'pending',
    changeSet,
    createdAt,
  }
}

/** What accepting some of a document's marks would mean for the dish. */
export function effectsIn(cooklang: Cooklang, marked: MarkedText): (marks: readonly Mark[]) => Effect[] {
  if (marked.marks.length * marked.text.length > MOST_PARSED_CHARS) return () => []
  const text = viewOf(marked, 'base')
  if (!isRecipe(marked.path, text || viewOf(marked, 'accepted'))) return () => []
  // An empty recipe counts as an error, but a suggested new one starts from just that: no ingredients.
  const base = { ...cooklang.parse(text), ...(text === '' && { unchecked: null }) }
  return (marks) => recipeEffects(base, cooklang.parse(viewAccepting(marked, marks)))
}

/** The effects of deciding one mark. The parts of a group go only together, so each has those of them all. */
export function effectsOfEach(
  cooklang: Cooklang,
  { marked, records }: Pick<Inspection, 'marked' | 'records'>,
): (mark: Mark) => Effect[] {
  const effectsOf = effectsIn(cooklang, marked)
  const groupOf = ({ id }: Mark): string | undefined => records.get(id)?.group
  const known = new Map<string, Effect[]>()
  return (mark) => {
    const group = groupOf(mark)
    if (!group) return effectsOf([mark])
    if (!known.has(group)) known.set(group, effectsOf(marked.marks.filter((other) => groupOf(other) === group)))
    return known.get(group) as Effect[]
  }
}

/** The change sets of these records. One exists only for someone who may see every file in it. */
async function visibleSets(
  tables: Tables,
  principal: Principal,
  rows: readonly SuggestionRow[],
): Promise<Map<string, ChangeSetRow>> {
  const sets = await tables.suggestions.changeSets([...new Set(rows.flatMap(({ changeSet }) => changeSet ?? []))])
  if (principal.folders === null) return sets
  for (const id of sets.keys()) {
    const members = await tables.suggestions.inChangeSet(id)
    const files = await tables.files.byIds([...new Set(members.map(({ document }) => document))])
    if (!files.every(({ path }) => canSee(principal, path))) sets.delete(id)
  }
  return sets
}

export async function describeRows(
  store: Tables,
  principal: Principal,
  file: Pick<FileRow, 'id' | 'path'>,
  rows: readonly SuggestionRow[],
): Promise<SuggestionInfo[]> {
  const sets = await visibleSets(store, principal, rows)
  return rows.map(({ outcome, ...row }) => ({
    id: row.id,
    document_id: file.id,
    path: file.path,
    kind: row.kind,
    author: row.author,
    mine: row.principal === principal.id,
    note: row.note,
    old: row.old,
    new: (row.anchors.length === 0 && row.places?.at(-1)?.new) || row.new,
    ...(isFileKind(row.kind) && sidesSeenBy(principal, row)),
    status: row.status,
    // What a move or a deletion said before is a path, which may be outside the viewer's folders.
    ...(row.revised && {
      revised:
        isFileKind(row.kind) && !canSee(principal, row.revised.previous)
          ? { ...row.revised, previous: '' }
          : row.revised,
    }),
    ...(row.group && { group: row.group }),
    change_set: sets.get(row.changeSet ?? '')?.id ?? null,
    change_set_title: sets.get(row.changeSet ?? '')?.title ?? null,
    created_at: row.createdAt === null ? null : new Date(row.createdAt).toISOString(),
    effects: outcome?.effects ?? [],
    ...(outcome
      ? { decided_by: outcome.by, decided_at: new Date(outcome.at).toISOString(), reason: outcome.reason }
      : { state: 'gone' as const }),
  }))
}

/** Pending records that have no mark: moves, deletions, and those whose words are gone. */
export async function describeUnmarked(
  store: Tables,
  principal: Principal,
  inspection: Inspection,
  rows: readonly SuggestionRow[],
): Promise<SuggestionInfo[]> {
  const current = rows.map((row) => (isFileKind(row.kind) ? asItStands(inspection, row) : row))
  const infos = await describeRows(store, principal, inspection.file, current)
  return infos.map((info, index) =>
    isFileKind(info.kind) ? { ...info, state: current[index]?.old === rows[index]?.old ? 'intact' : 'edited' } : info,
  )
}

/** The pending suggestions among `marks`, which are all of the document's unless given. */
export async function describePending(
  store: Tables,
  principal: Principal,
  inspection: Inspection,
  { effects = true, marks = inspection.marked.marks }: { effects?: boolean; marks?: readonly Mark[] } = {},
): Promise<SuggestionInfo[]> {
  if (marks.length === 0) return []
  const { file, marked } = inspection
  const base = project(marked, 'base')
  const effectsOf = effects ? effectsOfEach(cooklang, inspection) : (): Effect[] => []
  const infos = await describeRows(
    store,
    principal,
    file,
    marks.map((mark) => rowOf(inspection, mark)),
  )
  const quotes = quotesOfComments(marked.marks)
  let line = 1
  let lineEnd = marked.text.indexOf('\n')
  for (const [index, mark] of marks.entries()) {
    for (; lineEnd !== -1 && lineEnd < mark.from; line++) lineEnd = marked.text.indexOf('\n', lineEnd + 1)
    const [from, to] = [base.toView(mark.from), base.toView(mark.to)]
    const before = base.text.slice(Math.max(0, from - CONTEXT_CHARS), from).replace(/^\p{Cs}/u, '')
    const after = base.text.slice(to, to + CONTEXT_CHARS).replace(/\p{Cs}$/u, '')
    Object.assign(infos[index] as SuggestionInfo, {
      state: mark.state,
      line,
      context: { before, after },
      effects: effectsOf(mark),
      ...(quotes.has(mark.id) && { quote: quotes.get(mark.id) }),
    })
  }
  // A copy, since slices of the text would keep all of it in memory for as long as the list.
  return structuredClone(infos)
}

/** By the id of a typed comment: the highlight that it follows, directly or after other comments. */
function quotesOfComments(marks: readonly Mark[]): Map<string, string> {
  const quotes = new Map<string, string>()
  for (const [index, { id, kind, from }] of marks.entries()) {
    const before = marks[index - 1]
    if (kind !== 'comment' || before?.to !== from) continue
    const quote = before.kind === 'highlight' ? cutShort(before.old) : quotes.get(before.id)
    if (quote) quotes.set(id, quote)
  }
  return quotes
}
