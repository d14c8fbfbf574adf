import { describeProblem, errorsOf, slugify } from '@stockpot/cooklang'
import type { Hunk, Limits, Logger } from '@stockpot/core'
import {
  checkLimit,
  decodeText,
  folderOf,
  isRecipe,
  isRefusal,
  joinPath,
  lineAt,
  nameOf,
  parseMarks,
  pathKey,
  planWrite,
  quote,
  recipeStemOf,
  requireScope,
  StockpotError,
  withoutCopiedMarks,
} from '@stockpot/core'
import type { Transaction, Writer } from '@stockpot/documents'
import { isVisible } from '@stockpot/documents'
import type { FileRow, Store } from '@stockpot/store'
import { refuseHalfCharacters } from '../files/documents.ts'
import { moveFiles, withImages } from '../files/moves.ts'
import { trashWithPictures } from '../files/ties.ts'
import { findAncestor, refuseLineNumbers } from '../suggestions/ancestor.ts'
import type { Reader, Reads } from '../suggestions/reads.ts'
import { categoryOf, findCategory, folderOfCategory } from './categories.ts'
import { cooklang } from './parser.ts'
import { findRecipe, type Listed, recipeNotFound } from './recipes.ts'

const SLUG_TAKEN = 'Recipe with new slug already exists'
const CHANGED = 'Recipe changed since it was read'

export interface WrittenRecipe {
  id: number
  slug: string
  path: string
}

function invalidContent(message: string, place?: { line: number; column: number }): StockpotError {
  return new StockpotError('invalid', message, { error: 'Invalid Cooklang content', ...place })
}

/** Writing whole recipes. A refusal carries its fixed name in `details.error`. */
export class RecipeWrites {
  constructor(
    private readonly store: Store,
    private readonly writer: Writer,
    private readonly limits: Limits,
    private readonly logger: Logger,
    private readonly reads: Reads,
  ) {}

  async create(reader: Reader, { content, category }: { content: string; category: string }): Promise<WrittenRecipe> {
    const { text, format } = decodeText(content)
    return this.write(reader, async (transaction) => {
      const folder = folderOfCategory(await findCategory(transaction.tables, reader.principal, category))
      const slug = this.slugOf(text)
      if (!slug)
        throw invalidContent('A new recipe needs a title. Start it with "---", "title: …" and "---" on three lines.')
      const path = joinPath(folder, `${slug}.cook`)
      await refuseTaken(transaction, slug, path)
      const { file } = await transaction.createDocument(path, text, format)
      await this.reads.note(transaction.tables, reader, file, text)
      return { id: file.id, slug, path }
    })
  }

  async update(
    reader: Reader,
    given: { slug: string; content: string; category: string; receipt?: string },
  ): Promise<WrittenRecipe> {
    const { logger, store } = this
    const { before, file } = await this.write(reader, async (transaction) => {
      const { recipe, file } = await this.lock(transaction, given.slug)
      const category = await findCategory(transaction.tables, reader.principal, given.category)
      const draft = await transaction.open(file)
      const text = withoutCopiedMarks(decodeText(given.content).text, draft.marked)
      refuseLineNumbers(draft, text)
      if (!isRecipe(file.path, text))
        throw invalidContent(`${file.path} is a recipe by the line "recipe: true" in its front matter. Keep that line.`)
      const asked = this.slugOf(text)
      const ancestor = await findAncestor(transaction.tables, this.reads, reader, draft, {
        text,
        receipt: given.receipt,
      })

      // A title that the writer left as they found it asks for nothing, even if someone else has changed it since.
      const titleRead = typeof ancestor === 'string' ? cooklang.parse(ancestor).title : null
      const kept = [recipe.slug, recipe.namedFor, slugify(titleRead ?? ''), '']
      const slug = kept.includes(asked) ? undefined : asked
      const stays = pathKey(category) === pathKey(categoryOf(file.path))
      const path = joinPath(
        stays ? folderOf(file.path) : folderOfCategory(category),
        slug ? slug + file.path.slice(recipeStemOf(file.path).length) : nameOf(file.path),
      )
      await refuseTaken(transaction, slug, path, file)

      if (typeof ancestor !== 'string') throw new StockpotError('conflict', ancestor.message, { error: CHANGED })
      const { splices, conflicts, blocked } = planWrite(draft.marked, ancestor, text)
      refuseLines(draft.base, conflicts, CHANGED, 'Someone else changed', 'Get the recipe again, and redo your change.')
      const advice = 'Leave those lines as they are, or wait until the suggestions are decided.'
      refuseLines(
        draft.base,
        blocked,
        'Recipe has pending suggestions on these lines',
        'A suggestion is pending on',
        advice,
      )
      draft.splice(splices, { cause: 'written' })
      await this.reads.note(transaction.tables, reader, file, text)
      await moveFiles(transaction, await withImages(transaction.tables, { file, to: path }), true)
      return { before: recipe, file }
    })

    const [oldSlug, newSlug] = [before.slug, (await store.recipes.of(file.id))?.slug ?? before.slug]
    const [oldCategory, newCategory] = [categoryOf(before.path), categoryOf(file.path)]
    if (newSlug !== oldSlug) logger.info({ oldSlug, newSlug }, 'Slug changed')
    if (newCategory !== oldCategory) logger.info({ oldCategory, newCategory }, 'Category changed')
    logger.info({ oldSlug, newSlug, category: newCategory }, 'Recipe updated')
    return { id: file.id, slug: newSlug, path: file.path }
  }

  /** Moves it to the trash, with its pictures. */
  delete(reader: Reader, slug: string): Promise<WrittenRecipe> {
    return this.write(reader, async (transaction) => {
      const { recipe, file } = await this.lock(transaction, slug)
      await trashWithPictures(transaction, file)
      return { id: file.id, slug: recipe.slug, path: file.path }
    })
  }

  private async write<T>({ principal }: Reader, work: (transaction: Transaction) => Promise<T>): Promise<T> {
    requireScope(principal, 'recipes:write')
    return this.writer.run(principal, work)
  }

  private async lock(transaction: Transaction, slug: string): Promise<{ recipe: Listed; file: FileRow }> {
    try {
      const { document } = await findRecipe(transaction.tables, transaction.principal, slug)
      const [file] = await transaction.lock([document])
      // Another writer may have renamed it while this one waited for the lock.
      const recipe = await findRecipe(transaction.tables, transaction.principal, slug)
      if (recipe.document !== document || !isVisible(transaction.principal, file)) throw recipeNotFound(slug)
      return { recipe, file }
    } catch (error) {
      if (isRefusal(error, 'not_found')) this.logger.warn({ slug }, 'Recipe not found')
      throw error
    }
  }

  /** The slug that valid content asks for, or the empty string if it has no title. */
  private slugOf(text: string): string {
    refuseHalfCharacters(text)
    checkLimit(this.limits, 'documentBytes', Buffer.byteLength(text), 'The size of the content in bytes')
    const [mark] = parseMarks('recipe.cook', text)
    if (mark) {
      const place = { line: lineAt(text, mark.from), column: mark.from - text.slice(0, mark.from).lastIndexOf('\n') }
      throw invalidContent(
        `Line ${place.line} holds a CriticMarkup mark. Send plain Cooklang, and use \`edit\` to suggest.`,
        place,
      )
    }
    const recipe = cooklang.parse(text)
    const [error] = errorsOf(recipe)
    if (error) throw invalidContent(describeProblem(error), { line: error.line, column: error.column })
    return slugify(recipe.title ?? '')
  }
}

async function refuseTaken(
  transaction: Transaction,
  slug: string | undefined,
  path: string,
  self?: FileRow,
): Promise<void> {
  if (slug === undefined && path === self?.path) return
  const occupant = await transaction.occupant(path)
  const holder = slug === undefined ? undefined : await transaction.tables.recipes.bySlug(slug)
  const advice = 'Choose another title or category.'
  if (holder && holder.document !== self?.id) {
    throw new StockpotError('conflict', `Another recipe has the slug ${quote(holder.slug)}. Choose another title.`, {
      error: SLUG_TAKEN,
    })
  }
  if (occupant && occupant.id !== self?.id)
    throw new StockpotError('conflict', `${occupant.path} already exists. ${advice}`, { error: SLUG_TAKEN })
}

function refuseLines(base: string, hunks: readonly Hunk[], error: string, cause: string, advice: string): void {
  if (hunks.length === 0) return
  const lines = hunks.slice(0, 20).map(({ from }) => lineAt(base, from))
  throw new StockpotError(
    'conflict',
    `${cause} ${lines.length > 1 ? 'lines' : 'line'} ${lines.join(', ')}. ${advice}`,
    { error, lines },
  )
}
