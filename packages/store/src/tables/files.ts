import type { FileFormat } from '@stockpot/core'
import { nameKey, pathKey } from '@stockpot/core'
import { allIn, type Sql, upsert, type Value } from '../driver.ts'
import { BatchedLookup } from './batched-lookup.ts'
import { maskedPath } from './tombstones.ts'

/** A document or an attachment. `pending`, `size` and `hash` are derived, and trail the log while it is `stale`. */
export interface FileRow {
  id: number
  kind: 'document' | 'attachment'
  path: string
  revision: number
  stale: boolean
  /** Its place in the change feed. */
  sequence: number
  pending: number
  /** A new file that is only suggested so far. */
  proposed: boolean
  /** Its front matter makes it a recipe, which its name does not show. Derived. */
  recipe?: boolean
  /** Content outside its text, which nothing here reads. Derived. */
  otherShapes?: string[]
  size: number
  hash: string
  updatedAt: number
  deletedAt: number | null
  deletedBy: string | null
}

/** The file that has a path, and those that once had it, the latest first. */
interface PathHolders {
  path: string
  current: FileRow | undefined
  former: FileRow[]
}

type Stored = Omit<FileRow, 'stale' | 'proposed' | 'recipe' | 'otherShapes'> & {
  stale: number
  proposed: number
  recipe: number
  otherShapes: string | null
}

const COLUMNS = `id, kind, path, revision, stale, sequence, pending, proposed, recipe, size, hash, updated_at AS "updatedAt",
  deleted_at AS "deletedAt", deleted_by AS "deletedBy", other_shapes AS "otherShapes"`

/** In the order of `valuesOf`. */
const SAVED =
  `path path_key name_key revision stale sequence pending proposed size hash updated_at deleted_at deleted_by
  recipe other_shapes`.split(/\s+/)
const UPDATE = `UPDATE files SET ${SAVED.map((column) => `${column} = ?`)} WHERE id = ?`
const INSERT = `INSERT INTO files (id, kind, ${SAVED}) VALUES (…)
  ON CONFLICT (id) DO UPDATE SET ${SAVED.map((column) => `${column} = excluded.${column}`)}`

function toFile(row: Stored): FileRow {
  const { id, kind, path, revision, sequence, pending, size, hash, updatedAt, deletedAt, deletedBy } = row
  const [stale, proposed] = [row.stale === 1, row.proposed === 1]
  const file: FileRow = {
    id,
    kind,
    path,
    revision,
    stale,
    sequence,
    pending,
    proposed,
    size,
    hash,
    updatedAt,
    deletedAt,
    deletedBy,
  }
  if (row.recipe === 1) file.recipe = true
  if (row.otherShapes) file.otherShapes = JSON.parse(row.otherShapes)
  return file
}

/** A condition on `files` for those under any of these folders, at any depth. */
export function underFolders(folders: readonly string[] | null): { condition: string; values: Value[] } {
  if (folders === null || folders.includes('')) return { condition: 'path_key IS NOT NULL', values: [] }
  // "0" is the character after "/", and text is compared by its bytes.
  const values = folders.flatMap((folder) => [`${pathKey(folder)}/`, `${pathKey(folder)}0`])
  const conditions = folders.map(() => '(path_key > ? AND path_key < ?)')
  return { condition: `(${conditions.join(' OR ') || '1 = 0'})`, values }
}

/** Names. A file in the trash keeps its `path` but gives up its `path_key`. So does a tombstone, masked. */
export class FilesTable {
  private spareIds: number[] = []
  // Editors connect all at once, as when one opens a vault or a server comes back.
  private readonly holdersByPath = new BatchedLookup('path', (paths) => this.holdersOfAll(paths))

  constructor(private readonly sql: Sql) {}

  private async where(condition: string, values: readonly Value[] = []): Promise<FileRow[]> {
    return (await this.sql.all<Stored>(`SELECT ${COLUMNS} FROM files WHERE ${condition}`, values)).map(toFile)
  }

  private async whereIn(condition: string, values: readonly Value[]): Promise<FileRow[]> {
    return (await allIn<Stored>(this.sql, `SELECT ${COLUMNS} FROM files WHERE ${condition}`, values)).map(toFile)
  }

  async byId(id: number): Promise<FileRow | undefined> {
    return (await this.where('id = ?', [id]))[0]
  }

  byIds(ids: readonly number[]): Promise<FileRow[]> {
    return this.whereIn('id IN (…)', ids)
  }

  /**
   * Locks these files until the transaction ends. In id order, so that two writers never wait for each other. Tombstones
   * are left out, so nothing can change one.
   */
  lock(ids: readonly number[]): Promise<FileRow[]> {
    const sorted = [...new Set(ids)].sort((a, b) => a - b)
    return this.whereIn(`id IN (…) AND purged = 0 ORDER BY id ${this.sql.dialect.forUpdate}`, sorted)
  }

  async byPath(path: string): Promise<FileRow | undefined> {
    return (await this.where('path_key = ?', [pathKey(path)]))[0]
  }

  /** The files whose paths are this one but for the characters that `varying` matches, each of which may be any. */
  pathsLike(path: string, varying: RegExp): Promise<FileRow[]> {
    const pieces = pathKey(path).split(varying)
    const pattern = pieces.map((piece) => piece.replace(/[!%_]/g, '!$&')).join('_')
    const start = pieces[0] ?? ''
    return this.where("path_key >= ? AND path_key < ? AND path_key LIKE ? ESCAPE '!'", [
      start,
      `${start}\uffff`,
      pattern,
    ])
  }

  /** A file at this path, at one of its folders' paths, or inside a folder of this name. */
  async inTheWayOf(path: string): Promise<FileRow | undefined> {
    const keys = keysDownTo(path)
    const inside = underFolders([path])
    const select = `SELECT ${COLUMNS} FROM files WHERE`
    const [row] = await this.sql.all<Stored>(
      `${select} path_key IN (${keys.map(() => '?')}) UNION ALL ${select} ${inside.condition} LIMIT 1`,
      [...keys, ...inside.values],
    )
    return row && toFile(row)
  }

  /** Those of these paths that no file has ever had, with nothing in their way: neither a file nor another of them. */
  async unused(paths: readonly string[]): Promise<string[]> {
    const wanted = paths.map(keysDownTo)
    const own = wanted.map((keys) => keys.at(-1) as string)
    const folders = new Set(wanted.flatMap((keys) => keys.slice(0, -1)))
    const keysFrom = async (statement: string, keys: string[]): Promise<string[]> =>
      (await allIn<{ path_key: string }>(this.sql, statement, keys)).map((row) => row.path_key)
    const taken = new Set(await keysFrom('SELECT path_key FROM files WHERE path_key IN (…)', [...own, ...folders]))
    const seen = new Set(folders)
    for (const key of own) (seen.has(key) ? taken : seen).add(key)
    const filled = `SELECT column1 AS path_key FROM (VALUES (…)) AS wanted
      WHERE EXISTS (SELECT 1 FROM files WHERE path_key > column1 || '/' AND path_key < column1 || '0')`
    const isFolder = new Set(await keysFrom(filled, own))
    const former = await this.formerlyAtAll(paths)
    return paths.filter((_, index) => {
      const keys = wanted[index] as string[]
      return !former[index]?.length && !isFolder.has(own[index] as string) && !keys.some((key) => taken.has(key))
    })
  }

  /** The rows may be shared with others who ask at the same time, so leave them as they are. */
  async holdersOf(path: string): Promise<PathHolders> {
    return (await this.holdersByPath.get([path]))[0] as PathHolders
  }

  private async holdersOfAll(paths: readonly string[]): Promise<PathHolders[]> {
    const keys = paths.map(pathKey)
    const current = new Map((await this.whereIn('path_key IN (…)', keys)).map((file) => [pathKey(file.path), file]))
    const former = await this.formerlyAtAll(paths)
    return paths.map((path, index) => ({
      path,
      current: current.get(keys[index] as string),
      former: former[index] ?? [],
    }))
  }

  /** The files that once had this path, the latest first. */
  async formerlyAt(path: string): Promise<FileRow[]> {
    return (await this.formerlyAtAll([path]))[0] ?? []
  }

  private async formerlyAtAll(paths: readonly string[]): Promise<FileRow[][]> {
    const keys = paths.map((path) => [pathKey(path), maskedPath(path)])
    const statement = 'SELECT * FROM former_paths WHERE path_key IN (…)'
    const rows = await allIn<{ path_key: string; file: number; sequence: number }>(this.sql, statement, [
      ...new Set(keys.flat()),
    ])
    if (rows.length === 0) return keys.map(() => [])
    const files = new Map((await this.byIds(rows.map(({ file }) => file))).map((file) => [file.id, file]))
    rows.sort((a, b) => b.sequence - a.sequence)
    return keys.map((own) => [
      ...new Set(rows.flatMap((row) => (own.includes(row.path_key) && files.get(row.file)) || [])),
    ])
  }

  /** The keys of the paths that a file has left. */
  async formerPathsOf(id: number): Promise<string[]> {
    const rows = await this.sql.all<{ path_key: string }>('SELECT path_key FROM former_paths WHERE file = ?', [id])
    return rows.map((row) => row.path_key)
  }

  /** The files that a link with one of these name keys might mean. */
  named(keys: readonly string[]): Promise<FileRow[]> {
    return this.whereIn('deleted_at IS NULL AND proposed = 0 AND name_key IN (…)', keys)
  }

  /** Files in the order of their path keys, from just after the path `after`. */
  list(query: {
    folders: readonly string[] | null
    kind?: FileRow['kind']
    after?: string
    limit?: number
  }): Promise<FileRow[]> {
    const { condition, values } = underFolders(query.folders)
    const { kind, after = '', limit = Number.MAX_SAFE_INTEGER } = query
    const ofKind = kind ? 'AND kind = ?' : ''
    const rest = [...(kind ? [kind] : []), pathKey(after), limit]
    return this.where(`${condition} ${ofKind} AND path_key > ? ORDER BY path_key LIMIT ?`, [...values, ...rest])
  }

  withPending(): Promise<FileRow[]> {
    return this.where('pending > 0 AND deleted_at IS NULL')
  }

  trashed(): Promise<FileRow[]> {
    return this.where('path_key IS NULL AND proposed = 0 AND purged = 0 ORDER BY deleted_at DESC, id DESC')
  }

  /** Suggested new files that were rejected or withdrawn. The trash does not list them. */
  discarded(): Promise<FileRow[]> {
    return this.where('path_key IS NULL AND proposed = 1 AND purged = 0')
  }

  stale(): Promise<FileRow[]> {
    return this.where('stale = 1 ORDER BY id')
  }

  /** Every file in id order, trashed ones too but no tombstones, read a page at a time. */
  async *every(): AsyncGenerator<FileRow> {
    for (let after: number | undefined = 0; after !== undefined; ) {
      const page: FileRow[] = await this.where('id > ? AND purged = 0 ORDER BY id LIMIT 256', [after])
      yield* page
      after = page.at(-1)?.id
    }
  }

  /** Of the files outside the trash. */
  totals(): Promise<{ kind: FileRow['kind']; files: number; bytes: number; pending: number }[]> {
    return this.sql.all(
      `SELECT kind, count(*) AS files, CAST(sum(size) AS BIGINT) AS bytes, CAST(sum(pending) AS BIGINT) AS pending
        FROM files WHERE deleted_at IS NULL GROUP BY kind`,
    )
  }

  /** The number and the size of the documents outside the trash, or of those with suggestions. It stops counting at `most`. */
  async measure(which: 'all' | 'pending', most: number): Promise<{ documents: number; bytes: number }> {
    const [row] = await this.sql.all<{ documents: number; bytes: number }>(
      `SELECT count(*) AS documents, CAST(coalesce(sum(size), 0) AS BIGINT) AS bytes FROM (SELECT size FROM files
        WHERE kind = 'document' AND deleted_at IS NULL ${which === 'pending' ? 'AND pending > 0' : ''} LIMIT ?) AS counted`,
      [most],
    )
    return row as { documents: number; bytes: number }
  }

  /** Files in feed order, trashed ones too, from just after a place in it. */
  changedAfter(place: { sequence: number; id: number }, limit: number): Promise<FileRow[]> {
    return this.where('(sequence, id) > (?, ?) ORDER BY sequence, id LIMIT ?', [place.sequence, place.id, limit])
  }

  /** Only in a transaction. `expected` is how many files it will insert, this one included. */
  async insert(fields: Omit<FileRow, 'id'>, expected = 1): Promise<FileRow> {
    if (this.spareIds.length === 0) this.spareIds = await this.sql.dialect.nextFileIds(this.sql, expected)
    const file = { id: this.spareIds.shift() as number, ...fields }
    await this.saveNew(file)
    return file
  }

  /** As `save`, for a file that this transaction inserted. If nothing has read it meanwhile, it is written only once. */
  async saveNew(file: FileRow): Promise<void> {
    await upsert(this.sql, INSERT, [file.id, file.kind, ...valuesOf(file)])
  }

  /** Writes a locked file back. */
  async save(file: FileRow): Promise<void> {
    await this.sql.run(UPDATE, [...valuesOf(file), file.id])
  }

  /** Frees a locked file's path, and remembers that it had it. `save` gives it its next one. */
  async leavePath(file: FileRow, sequence: number): Promise<void> {
    await this.sql.run('UPDATE files SET path_key = NULL WHERE id = ?', [file.id])
    await this.sql.run(
      `INSERT INTO former_paths (path_key, file, sequence) VALUES (?, ?, ?)
        ON CONFLICT (path_key, file) DO UPDATE SET sequence = excluded.sequence`,
      [pathKey(file.path), file.id, sequence],
    )
  }

  async formatOf(document: number): Promise<FileFormat> {
    const [row] = await this.sql.all<{ body: string }>('SELECT body FROM formats WHERE document = ?', [document])
    return row ? JSON.parse(row.body) : {}
  }

  async setFormat(document: number, format: FileFormat): Promise<void> {
    const statement =
      'INSERT INTO formats (document, body) VALUES (…) ON CONFLICT (document) DO UPDATE SET body = excluded.body'
    await upsert(this.sql, statement, [document, JSON.stringify(format)])
  }
}

/** The keys of a path's folders, from the top, and then its own. */
function keysDownTo(path: string): string[] {
  const key = pathKey(path)
  const keys: string[] = []
  for (let end = key.indexOf('/'); end !== -1; end = key.indexOf('/', end + 1)) keys.push(key.slice(0, end))
  keys.push(key)
  return keys
}

function valuesOf(file: FileRow): Value[] {
  return [
    file.path,
    file.deletedAt === null ? pathKey(file.path) : null,
    nameKey(file.path),
    file.revision,
    Number(file.stale),
    file.sequence,
    file.pending,
    Number(file.proposed),
    file.size,
    file.hash,
    file.updatedAt,
    file.deletedAt,
    file.deletedBy,
    file.recipe ? 1 : 0,
    file.otherShapes ? JSON.stringify(file.otherShapes) : null,
  ]
}
