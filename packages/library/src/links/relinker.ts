import type { Link, Mark, MarkedText, Range, Relocation, Splice } from '@stockpot/core'
import { canSee, LinkResolver, nameKey, needsRewrite, parseLinks, project, rewriteLinks } from '@stockpot/core'
import type { Draft, Transaction } from '@stockpot/documents'
import type { FileRow, LinkRow } from '@stockpot/store'
import { pathsNamed } from './links.ts'

/** Rewrites the links that one set of moves would break. Use it before the files get their new paths. */
export class Relinker {
  /** Among all files, and among those that the mover may see. */
  private readonly relocations: Record<'all' | 'visible', Relocation>
  private readonly loadedKeys = new Set<string>()
  private readonly movedKeys: string[]
  private incoming: LinkRow[] = []

  constructor(
    private readonly transaction: Transaction,
    private readonly paths: ReadonlyMap<string, string>,
  ) {
    const relocation = (): Relocation => ({
      paths,
      before: new LinkResolver(),
      after: new LinkResolver(paths.values()),
    })
    const all = relocation()
    this.relocations = { all, visible: transaction.principal.folders === null ? all : relocation() }
    this.movedKeys = [...new Set([...paths].flat().map(nameKey))]
  }

  /** A link may change its meaning if it names a file that leaves, or one that arrives and would capture it. */
  async linkingDocuments(): Promise<number[]> {
    this.incoming = await this.transaction.tables.links.naming(this.movedKeys)
    return this.incoming.map(({ document }) => document)
  }

  /** Takes the moved and the linking files, locked. Resolves to those that it changed. */
  async rewrite(locked: readonly FileRow[]): Promise<FileRow[]> {
    const { transaction, paths } = this
    const documents = new Map(
      locked.filter(({ kind, deletedAt }) => kind === 'document' && deletedAt === null).map((file) => [file.id, file]),
    )
    const moved = [...documents.values()].filter(({ path }) => paths.has(path)).map(({ id }) => id)
    const indexed = [...(await transaction.tables.links.from(moved)), ...this.incoming]
    await this.load([...this.movedKeys, ...indexed.map(({ key }) => key)])
    // The index tells which documents need not be opened, unless they have been changed since.
    const affected = new Set(
      [...documents.values()].filter((file) => file.stale || transaction.held.get(file.id)?.draft),
    )
    for (const { document, targets } of indexed) {
      const file = documents.get(document)
      if (!file || affected.has(file)) continue
      if (targets.some((link) => needsRewrite(link, file.path, this.relocationFor(file)))) affected.add(file)
    }
    const rewritten: FileRow[] = []
    for (const file of documents.values()) {
      if (!affected.has(file)) continue
      const draft = await transaction.open(file)
      const before = draft.updates.length
      await rewriteDraft(draft, file.path, async (links) => {
        await this.load(links.map(({ target }) => nameKey(target)))
        return this.relocationFor(file)
      })
      if (draft.updates.length > before) rewritten.push(file)
    }
    return rewritten
  }

  /** Where the mover can read the result, a link must not come to spell a path that is hidden from them. */
  private relocationFor({ path }: FileRow): Relocation {
    return this.relocations[canSee(this.transaction.principal, path) ? 'visible' : 'all']
  }

  private async load(keys: readonly string[]): Promise<void> {
    const { tables, principal } = this.transaction
    const { all, visible } = this.relocations
    const missing = keys.filter((key) => !this.loadedKeys.has(key))
    for (const key of missing) this.loadedKeys.add(key)
    for (const path of await pathsNamed(tables, missing)) {
      for (const { before, after } of visible !== all && canSee(principal, path) ? [all, visible] : [all]) {
        before.add(path)
        if (!this.paths.has(path)) after.add(path)
      }
    }
  }
}

/** Rewrites a document's links, as they were meant at `path`, in its text and in its suggestions. */
export async function rewriteDraft(
  draft: Draft,
  path: string,
  relocationFor: (links: readonly Link[]) => Promise<Relocation>,
): Promise<void> {
  const intact = new Set(draft.marked.marks.filter(({ state }) => state === 'intact').map(({ id }) => id))
  const crossed = new Set<string>()
  for (const view of ['base', 'accepted'] as const) {
    if (view === 'accepted' && draft.marked.marks.length === 0) break
    const projection = project(draft.marked, view)
    const links = parseLinks(path, projection.text)
    const relocation = await relocationFor(links)
    const newSides = draft.marked.marks.flatMap(({ newSide }) => newSide)
    // The first pass has rewritten all that the two views share.
    const isSuggested = ({ at, remove = 0 }: Splice): boolean =>
      newSides.some(({ from, to }) => from <= at && at + remove <= to)
    const rewrites = rewriteLinks(projection.text, links, path, relocation)
    for (const { id } of crossedMarks(draft.marked, view, rewrites)) crossed.add(id)
    const splices = rewrites
      .map((splice) => projection.toStoredSplices(splice))
      .filter((pieces) => view === 'base' || pieces.every(isSuggested))
    draft.splice(splices.flat(), { cause: 'written', followsMove: true })
  }
  // Rewriting a link inside a suggestion is not someone typing in it.
  for (const mark of intact.size > 0 ? draft.marked.marks : []) {
    const record = draft.records.get(mark.id)
    if (!record || !intact.has(mark.id)) continue
    if (crossed.has(mark.id)) draft.keep({ ...record, crossed: true })
    else if (mark.state === 'edited') draft.keep({ ...record, old: mark.old, new: mark.new })
  }
}

/** The marks that change only a part of a link to be rewritten. No rewrite can then be right for both views. */
function crossedMarks(marked: MarkedText, view: 'base' | 'accepted', rewrites: readonly Splice[]): Mark[] {
  if (marked.marks.length === 0 || rewrites.length === 0) return []
  const own = project(marked, view)
  const other = project(marked, view === 'base' ? 'accepted' : 'base')
  const shared = new Set(parseLinks(marked.path, other.text).map((link) => JSON.stringify(other.toStored(link))))
  return rewrites.flatMap(({ at, remove = 0 }) => {
    const pieces = own.toStored({ from: at, to: at + remove })
    const [first, last] = [pieces[0], pieces.at(-1)]
    if (!first || !last || shared.has(JSON.stringify(pieces))) return []
    const holdsLink = ({ from, to }: Range): boolean => from <= first.from && last.to <= to
    return marked.marks.filter((mark) => mark.from <= last.to && first.from <= mark.to && !holdsLink(mark))
  })
}
