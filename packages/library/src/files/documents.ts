import type { DocumentInfo, DocumentText, ExportView, MarkRecord, Page } from '@stockpot/core'
import { decodeText, normalizePath, type Principal, requireScope, StockpotError, viewOf } from '@stockpot/core'
import type { Inspector, Writer } from '@stockpot/documents'
import { type FileRef, findFile, isVisible, writablePath } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import { numberAt, PageBuilder, type PageQuery, pageOf, pageSize, placeOf, WHOLE_PAGE_BYTES } from '../pages.ts'
import { documentInfo } from './entries.ts'

export function refuseHalfCharacters(text: string): void {
  if (text.isWellFormed()) return
  throw new StockpotError('invalid', 'The text holds half a character (a lone surrogate). Send whole characters.')
}

/** Documents as text. */
export class Documents {
  constructor(
    private readonly store: Store,
    private readonly inspector: Inspector,
    private readonly writer: Writer,
  ) {}

  async list(
    principal: Principal,
    query: PageQuery & { path?: string } = {},
  ): Promise<Page & { documents: DocumentInfo[] }> {
    requireScope(principal, 'recipes:read')
    const { store } = this
    if (query.path !== undefined) {
      const file = await store.files.byPath(normalizePath(query.path))
      return { documents: isVisible(principal, file) && file.kind === 'document' ? [documentInfo(file)] : [] }
    }
    const range = { after: placeOf(query), limit: pageSize(query) + 1 }
    const files = await store.files.list({ folders: principal.folders, kind: 'document', ...range })
    const { items, ...page } = pageOf(files, query, ({ path }) => path)
    return { documents: items.map(documentInfo), ...page }
  }

  async get(principal: Principal, ref: FileRef, view: ExportView = 'stored'): Promise<DocumentText> {
    requireScope(principal, 'recipes:read')
    const { file, marked } = await this.inspector.inspect(principal, ref)
    return { ...documentInfo(file), text: viewOf(marked, view) }
  }

  /** The records with which a browser finds the marks in its own copy. */
  async records(principal: Principal, id: number, query: PageQuery = {}): Promise<Page & { records: MarkRecord[] }> {
    requireScope(principal, 'recipes:read')
    const { store } = this
    const document = (await findFile(store, principal, id, 'document')).id
    const builder = new PageBuilder<MarkRecord>(Infinity, WHOLE_PAGE_BYTES)
    for await (const row of store.suggestions.each({ statuses: ['pending'], document, after: numberAt(query) })) {
      const record = { id: row.id, old: row.old, new: row.new, anchors: row.anchors, crossed: row.crossed }
      if (!builder.add(record, `${row.number}`)) break
    }
    const { items, ...page } = builder.page
    return { records: items, ...page }
  }

  /** The text's own line ends and BOM are remembered for export. */
  async create(principal: Principal, path: string, raw: string): Promise<DocumentText> {
    requireScope(principal, 'recipes:write')
    refuseHalfCharacters(raw)
    const target = writablePath(principal, path)
    const { text, format } = decodeText(raw)
    const { file } = await this.writer.run(principal, (transaction) => transaction.createDocument(target, text, format))
    return { ...documentInfo(file), text }
  }
}
