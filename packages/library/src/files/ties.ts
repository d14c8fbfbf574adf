// What ties a file to others when it goes to the trash. Names change meanwhile, so pictures and links are kept by id.
import type { Link, Relocation } from '@stockpot/core'
import {
  canSee,
  ignoring,
  isRecipeFile,
  LinkResolver,
  nameKey,
  parseLinks,
  pathKey,
  recipeStemOf,
} from '@stockpot/core'
import type { Indexer, Transaction } from '@stockpot/documents'
import type { FileRow, Tables } from '@stockpot/store'
import { pathsNamed } from '../links/links.ts'
import { rewriteDraft } from '../links/relinker.ts'
import { imagesOf } from '../recipes/images.ts'

const LEDGER = 'trash-ties'

type Place = Pick<FileRow, 'id' | 'path'>

interface Ties {
  pictures: { id: number; suffix: string }[]
  /** The file's own links, and those to it, with where both ends then were. */
  links: { from: Place & { revision?: number }; to: Place[] }[]
}

const nameOf = (id: number): string => `${id} ties`
const placeOf = ({ id, path }: Place): Place => ({ id, path })

export const tiesIndexer: Indexer = {
  index: async () => {},
  async remove(tables, file) {
    if (file.proposed) return
    const images = isRecipeFile(file) ? await imagesOf(tables, file.path) : []
    const pictures = images.map(({ file: { id }, suffix }) => ({ id, suffix }))
    const value: Ties = { pictures, links: await linksAround(tables, file) }
    const entry = { name: nameOf(file.id), owner: '', value, updatedAt: Date.now(), expiresAt: null }
    if (pictures.length + value.links.length > 0) await tables.entries.put(LEDGER, entry)
    else await tables.entries.remove(LEDGER, entry.name)
  },
}

async function linksAround(tables: Tables, file: FileRow): Promise<Ties['links']> {
  const own = await tables.links.from(file.id)
  const incoming = (await tables.links.naming([nameKey(file.path)])).filter(({ document }) => document !== file.id)
  if (own.length + incoming.length === 0) return []
  const named = await tables.files.named([...new Set([nameKey(file.path), ...own.map(({ key }) => key)])])
  const byPath = new Map([...named, file].map((one) => [one.path, placeOf(one)]))
  const resolver = new LinkResolver(byPath.keys())
  const reached = (links: Pick<Link, 'kind' | 'target'>[], from: string): Place[] => [
    ...new Set(links.flatMap((link) => byPath.get(resolver.resolve(link, from) ?? '') ?? [])),
  ]
  const targets = new Map(incoming.map((row) => [row.document, row.targets]))
  const sources = (await tables.files.byIds([...targets.keys()])).filter(
    ({ id, path, deletedAt }) =>
      deletedAt === null && reached(targets.get(id) ?? [], path).some((to) => to.id === file.id),
  )
  const outgoing = reached(
    own.flatMap((row) => row.targets),
    file.path,
  )
  return [
    ...(outgoing.length > 0 ? [{ from: placeOf(file), to: outgoing }] : []),
    ...sources.map((source) => ({ from: { ...placeOf(source), revision: source.revision }, to: [placeOf(file)] })),
  ]
}

/** A recipe's pictures go with it, or the next recipe of its name would have them. */
export async function trashWithPictures(transaction: Transaction, file: FileRow): Promise<void> {
  const images = isRecipeFile(file) ? await imagesOf(transaction.tables, file.path) : []
  const namesakes = images.length > 0 ? await transaction.tables.files.named([nameKey(file.path)]) : []
  // "Dal.cook" and "Dal.cook.md" have the same pictures.
  const shared = namesakes.some(
    (other) => other.id !== file.id && isRecipeFile(other) && recipeStemOf(other.path) === recipeStemOf(file.path),
  )
  const pictures = await transaction.lock(shared ? [] : images.map((image) => image.file.id))
  for (const one of [file, ...pictures]) if (one.deletedAt === null) await transaction.trash(one)
}

/** Locks a file and all that it is tied to, in one call. */
export async function lockWithTies(transaction: Transaction, id: number): Promise<{ file?: FileRow; ties?: Ties }> {
  const ties = (await transaction.tables.entries.get<Ties>(LEDGER, nameOf(id)))?.value
  const others = [...(ties?.pictures ?? []), ...(ties?.links ?? []).map(({ from }) => from)]
  const locked = await transaction.lock([id, ...others.map((other) => other.id)])
  return { file: locked.find((file) => file.id === id), ties }
}

/** Call it once the file is back. */
export async function restoreTies(transaction: Transaction, file: FileRow, { pictures, links }: Ties): Promise<void> {
  const { tables, principal } = transaction
  for (const { id, suffix } of pictures) {
    const [picture] = await transaction.lock([id])
    const path = recipeStemOf(file.path) + suffix
    if (!picture || !canSee(principal, picture.path) || (await transaction.occupant(path))) continue
    if (picture.deletedAt !== null) await transaction.rename(new Map([[picture, path]]))
    // One that stayed in the library, as after a deletion in a synced folder, may be in use there.
    else await transaction.createAttachment(path, (await tables.contents.bytes(id)) ?? Buffer.of())
  }
  const own = links.flatMap(({ to }) => to).find(({ id }) => id === file.id)
  const namesake = own && (await renamedNamesake(tables, own))
  for (const { from, to } of links) {
    const [source] = await transaction.lock([from.id])
    if (source?.deletedAt !== null) continue
    await mendLinks(transaction, source, from.path, to)
    if (namesake && source.id !== file.id && source.id !== namesake.id)
      await reclaimLinks(transaction, source, from.revision, namesake, file)
  }
  await tables.entries.remove(LEDGER, nameOf(file.id))
}

/** Makes the links that led to these places from `formerPath` lead to the same files again. */
async function mendLinks(
  transaction: Transaction,
  source: FileRow,
  formerPath: string,
  targets: Place[],
): Promise<void> {
  const { tables, principal } = transaction
  const now = new Map((await tables.files.byIds(targets.map(({ id }) => id))).map((file) => [file.id, file]))
  const moves = targets.flatMap(({ id, path }): [string, string][] => {
    const file = now.get(id)
    // One that is in the trash now is expected back where it was last.
    return file && canSee(principal, file.path) ? [[path, file.path]] : []
  })
  const relocation = {
    paths: new Map([...moves, [formerPath, source.path]]),
    before: new LinkResolver(moves.map(([before]) => before)),
    after: new LinkResolver(
      new Set([...(await pathsNamed(tables, moves.flat().map(nameKey))), ...moves.map(([, after]) => after)]),
    ),
  }
  await rewrite(transaction, source, formerPath, relocation)
}

/** The first file that took a trashed one's path and moved on, taking the links to that path with it. */
async function renamedNamesake(tables: Tables, { id, path }: Place): Promise<FileRow | undefined> {
  const former = await tables.files.formerlyAt(path)
  const since = former.slice(0, former.findIndex((file) => file.id === id) + 1)
  return since.findLast((file) => file.id !== id && pathKey(file.path) !== pathKey(path))
}

/**
 * Brings back the links that followed a namesake. Of several, some may have been written for the namesake, so they
 * come back only if its move is all that has changed the source since `revision`.
 */
async function reclaimLinks(
  transaction: Transaction,
  source: FileRow,
  revision: number | undefined,
  namesake: FileRow,
  file: FileRow,
): Promise<void> {
  const paths = await pathsNamed(transaction.tables, [namesake.path, file.path].map(nameKey))
  const resolver = new LinkResolver([...paths, namesake.path])
  const { base } = await transaction.open(source)
  const reached = parseLinks(source.path, base).map((link) => resolver.resolve(link, source.path))
  const followed = reached.filter((path) => path === namesake.path).length
  if (reached.includes(file.path) || followed === 0 || (followed > 1 && source.revision - 1 !== revision)) return
  const relocation = { paths: new Map([[namesake.path, file.path]]), before: resolver, after: resolver }
  await rewrite(transaction, source, source.path, relocation)
}

async function rewrite(transaction: Transaction, source: FileRow, path: string, relocation: Relocation): Promise<void> {
  // A new name that a link cannot spell must not keep the file in the trash.
  await rewriteDraft(await transaction.open(source), path, async () => relocation).catch(ignoring('invalid'))
}
