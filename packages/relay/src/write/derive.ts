// Everything that is computed from a document's log. It may trail keystrokes, and all of it can be rebuilt.
import { createHash } from 'node:crypto'
import { checkLimit, type Limits } from '@stockpot/core/limits'
import { linksIn } from '@stockpot/core/links/parse'
import { nameKey } from '@stockpot/core/links/resolve'
import { startsOf, viewOf } from '@stockpot/core/marks/marked-text'
import { anchorsAt } from '@stockpot/core/marks/records'
import { isRecipePath, stemOf } from '@stockpot/core/paths'
import { errorsOf, type ParsedRecipe } from '@stockpot/core/recipes/recipe'
import { slugify } from '@stockpot/core/recipes/slug'
import { wordsToIndex } from '@stockpot/core/search'
import type { Tables } from '@stockpot/store/store'
import type { FileRow } from '@stockpot/store/tables/files'
import type { Target } from '@stockpot/store/tables/links'
import { giveWay } from '@stockpot/store/turns'
import type { Foundation } from '../parts.ts'
import type { Change } from './change.ts'
import type { Draft } from './draft.ts'

export function hashOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex')
}

export async function derive({ cooklang, limits }: Foundation, change: Change, draft: Draft): Promise<void> {
  const { tables } = change
  const { file, marked, base } = await draft.read()
  followUndoneMarks(draft)
  // An empty hash says that nothing derived can be trusted: the document is new, has moved, or is being rebuilt.
  const previous = file.hash === '' ? undefined : await tables.contents.textsOf(file.id)
  const proposed = file.proposed && base === ''
  Object.assign(file, { stale: false, pending: marked.marks.length, proposed })
  if (previous?.stored === marked.text && previous.base === base) return

  Object.assign(file, { size: Buffer.byteLength(marked.text), hash: hashOf(marked.text) })
  await giveWay()
  await tables.contents.putTexts(file.id, { stored: marked.text, base })
  await tables.links.replace(file.id, await targetsByKey(draft, limits))
  if (previous?.base === base || proposed || file.deletedAt !== null) return

  const recipe = isRecipePath(file.path) ? cooklang.parse(base) : undefined
  await indexWords(tables, file, recipe?.title, base)
  if (recipe) await listRecipe(change, file, recipe)
  else if (!previous) await tables.recipes.release(file.id)
}

export async function indexWords(
  tables: Tables,
  file: FileRow,
  title: string | null | undefined,
  base: string,
): Promise<void> {
  await tables.search.put(file.id, await indexed(`${stemOf(file.path)} ${title ?? ''}`), await indexed(base))
}

async function indexed(text: string): Promise<string[]> {
  const stretches: string[][] = []
  for (const words of wordsToIndex(text)) {
    stretches.push(words)
    await giveWay()
  }
  return ([] as string[]).concat(...stretches)
}

/** After an undo, a suggestion's marks are new characters. The record takes their ids, to survive the next damage too. */
function followUndoneMarks(draft: Draft): void {
  const { characters } = draft
  for (const mark of draft.marked.marks) {
    const record = draft.records.get(mark.id)
    if (!record || mark.state === 'broken' || record.anchors.every((anchor) => characters.find(anchor)?.alive)) continue
    draft.keep({ ...record, anchors: anchorsAt(characters, startsOf(mark)) })
  }
}

async function targetsByKey(draft: Draft, limits: Limits): Promise<Map<string, Target[]>> {
  const { marked, base } = draft
  const byKey = new Map<string, Target[]>()
  const seen = new Set<string>()
  const collect = async (text: string, flags: Pick<Target, 'suggested'>): Promise<void> => {
    const before = seen.size
    await giveWay()
    for (const { kind, target } of linksIn(marked.path, text)) {
      await giveWay()
      if (seen.has(kind + target)) continue
      seen.add(kind + target)
      if (flags.suggested && draft.suggested)
        checkLimit(limits, 'suggestedLinks', seen.size - before, `New link targets suggested for ${marked.path}`)
      const key = nameKey(target)
      if (Buffer.byteLength(key) > limits.pathBytes) continue
      const link = { kind, target, ...flags }
      if (byKey.has(key)) byKey.get(key)?.push(link)
      else byKey.set(key, [link])
    }
  }
  await collect(base, {})
  if (marked.marks.length > 0) await collect(viewOf(marked, 'accepted'), { suggested: true })
  return byKey
}

async function listRecipe(change: Change, file: FileRow, recipe: ParsedRecipe): Promise<void> {
  const known = await change.tables.recipes.of(file.id)
  const namedFor = slugify(recipe.title ?? '') || known?.namedFor || slugify(stemOf(file.path)) || 'recipe'
  await change.sequence()
  const taken = await change.tables.recipes.slugsLike(namedFor)
  const isFree = (slug: string): boolean => (taken.get(slug) ?? file.id) === file.id
  let slug = known?.namedFor === namedFor ? known.slug : namedFor
  for (let number = 2; !isFree(slug); number++) slug = `${namedFor}-${number}`
  await change.tables.recipes.put({
    document: file.id,
    slug,
    namedFor,
    title: recipe.title,
    tags: recipe.tags,
    ingredients: [...new Set(recipe.ingredients.map(({ name }) => name))],
    image: recipe.image,
    broken: errorsOf(recipe).length > 0,
  })
}
