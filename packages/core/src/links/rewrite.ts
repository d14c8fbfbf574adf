import { quote, StockpotError } from '../errors.ts'
import { extensionOf, folderOf, isInside, nameOf, pathKey } from '../paths.ts'
import { isRecipePath, recipeStemOf } from '../recipe-files.ts'
import type { Splice } from '../splices.ts'
import { writeCanvasTarget } from './canvas-links.ts'
import type { Link } from './link.ts'
import { writeMarkdownTarget } from './markdown-links.ts'
import { writeRecipeTarget } from './recipe-links.ts'
import { foldersUpFrom, followPath, impliedExtensions, isExplicitlyRelative, type LinkResolver } from './resolve.ts'
import { writeWikiTarget } from './wiki-links.ts'

/** Something as it is before a set of moves, and after. */
interface Moved<T> {
  before: T
  after: T
}

type Target = Pick<Link, 'kind' | 'target'>

/** A set of moves, old path to new path, and how links resolve before and after it. */
export interface Relocation extends Moved<LinkResolver> {
  paths: ReadonlyMap<string, string>
}

/** Whether a link in the document at `path` must be written anew. */
export function needsRewrite(link: Target, path: string, relocation: Relocation): boolean {
  const before = relocation.before.resolve(link, path)
  if (before === undefined) return false
  const [source, file] = [movedBy(relocation, path), movedBy(relocation, before)]
  return !survives(link, source, file, relocation) || recased(link.target, file) !== link.target
}

/**
 * The splices after which the `links` of `text`, the document at `path`, lead to the files that they led to before.
 * Refuses a new name that a link to it cannot spell, rather than break the link.
 */
export function rewriteLinks(text: string, links: readonly Link[], path: string, relocation: Relocation): Splice[] {
  const source = movedBy(relocation, path)
  const splices: Splice[] = []
  const rewritten = new Map<string, string>()
  const rewrite = (link: Link, written: string): string => {
    const before = relocation.before.resolve(link, path)
    if (before === undefined) return written
    const file = movedBy(relocation, before)
    if (survives(link, source, file, relocation)) {
      const target = recased(link.target, file)
      return target === link.target ? written : (write(target, link, written) ?? written)
    }
    for (const target of targetsFor(link, source, file)) {
      const leadsThere = relocation.after.resolve({ kind: link.kind, target }, source.after) === file.after
      const spelled = leadsThere && write(target, link, written)
      if (spelled) return spelled
    }
    throw unspellable(link, file.after)
  }
  for (const link of links) {
    const written = text.slice(link.from, link.to)
    const key = `${link.kind} ${link.enclosure} ${written}`
    const insert = rewritten.get(key) ?? rewrite(link, written)
    rewritten.set(key, insert)
    if (insert !== written) splices.push({ at: link.from, remove: written.length, insert })
  }
  return splices
}

function movedBy({ paths }: Relocation, path: string): Moved<string> {
  return { before: path, after: paths.get(path) ?? path }
}

function survives(link: Target, source: Moved<string>, file: Moved<string>, { after }: Relocation): boolean {
  return after.resolve(link, source.after) === file.after && !losesRelativePath(link, source, file)
}

function write(target: string, link: Link, written: string): string | undefined {
  if (link.kind === 'canvas') return writeCanvasTarget(target)
  if (link.kind === 'markdown') return writeMarkdownTarget(target, link, written)
  return link.kind === 'wiki' ? writeWikiTarget(target, link) : writeRecipeTarget(target, link)
}

function unspellable({ kind }: Link, path: string): StockpotError {
  const [links, signs] = kind === 'wiki' ? ['Wikilinks', '# | [ ]'] : ['Recipe references', '@ # ~ { } | --']
  return new StockpotError(
    'invalid',
    `${links} cannot spell ${quote(path)}, so the move would break them. Choose a path without ${signs} and without a space at either end of the name.`,
  )
}

/** Whether `target`, read as a path from `folder`, names `file` with or without its extension. */
function namesFrom(folder: string, target: string, file: string): boolean {
  const path = pathKey(followPath(folder, target) ?? '')
  return path === pathKey(file) || path === pathKey(withoutImpliedExtension(file))
}

/** A relative Markdown link that only a search by name would still find is broken in most other tools. */
function losesRelativePath({ kind, target }: Target, source: Moved<string>, file: Moved<string>): boolean {
  if (kind !== 'markdown' || target.startsWith('/')) return false
  return (
    namesFrom(folderOf(source.before), target, file.before) && !namesFrom(folderOf(source.after), target, file.after)
  )
}

/** A target that still leads to its file, with the segments whose letter case the move changed spelled anew. */
function recased(target: string, file: Moved<string>): string {
  const spelled = (path: string): string[] =>
    (omitsExtension(target, path) ? withoutImpliedExtension(path) : path).split('/')
  const before = spelled(file.before)
  const after = spelled(file.after)
  const segments = target.split('/').map((segment, index, all) => {
    const fresh = after.at(index - all.length)
    const changed = fresh !== undefined && fresh !== before.at(index - all.length)
    return changed && pathKey(fresh) === pathKey(segment) ? fresh : segment
  })
  return segments.join('/')
}

/** Targets that might lead to the moved file, those most like what the author wrote first. */
function targetsFor(link: Link, source: Moved<string>, file: Moved<string>): string[] {
  if (link.kind === 'canvas') return canvasPaths(link.target, source, file)
  const paths = link.kind === 'recipe' ? recipePaths(link.target, source, file) : notePaths(link, source, file)
  return omitsExtension(link.target, file.before)
    ? paths.flatMap((path) => [
        link.kind === 'recipe' && isRecipePath(path) ? recipeStemOf(path) : withoutImpliedExtension(path),
        path,
      ])
    : paths
}

function notePaths({ kind, target }: Link, source: Moved<string>, file: Moved<string>): string[] {
  const relative = relativePath(folderOf(source.after), file.after)
  if (target.startsWith('/')) return [`/${file.after}`]
  if (target.startsWith('./') || (kind === 'wiki' && isExplicitlyRelative(target))) return [dotted(relative)]
  if (kind === 'markdown' && namesFrom(folderOf(source.before), target, file.before))
    return [relative, dotted(relative)]
  return [...(target.includes('/') ? [] : [nameOf(file.after)]), file.after, dotted(relative)]
}

/** A card keeps counting from the root of its vault, while the file is inside that. */
function canvasPaths(target: string, source: Moved<string>, file: Moved<string>): string[] {
  const vault = foldersUpFrom(folderOf(source.before)).find((base) => namesFrom(base, target, file.before)) ?? ''
  return isInside(file.after, vault) ? [relativePath(vault, file.after), file.after] : [file.after]
}

/** A reference counts from the recipe's folder or one above it. It keeps counting from the same one where it can. */
function recipePaths(target: string, source: Moved<string>, file: Moved<string>): string[] {
  const folder = folderOf(source.after)
  const fromOwnFolder = dotted(relativePath(folder, file.after))
  if (target.startsWith('../')) return [fromOwnFolder]
  const used = foldersUpFrom(folderOf(source.before)).find((base) => namesFrom(base, target, file.before))
  const bases = foldersUpFrom(folder).filter((base) => isInside(file.after, base))
  const ordered = [...bases.filter((base) => base === used), ...bases]
  return [...ordered.map((base) => dotted(relativePath(base, file.after))), fromOwnFolder]
}

function relativePath(folder: string, path: string): string {
  const from = folder === '' ? [] : folder.split('/')
  const to = path.split('/')
  let shared = 0
  while (
    shared < from.length &&
    shared < to.length - 1 &&
    pathKey(from[shared] as string) === pathKey(to[shared] as string)
  )
    shared++
  return '../'.repeat(from.length - shared) + to.slice(shared).join('/')
}

function dotted(relative: string): string {
  return relative.startsWith('../') ? relative : `./${relative}`
}

function omitsExtension(target: string, file: string): boolean {
  return pathKey(nameOf(target)) !== pathKey(nameOf(file))
}

function withoutImpliedExtension(path: string): string {
  const extension = extensionOf(path)
  return impliedExtensions.includes(extension) ? path.slice(0, -extension.length) : path
}
