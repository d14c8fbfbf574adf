import type { Principal } from '@stockpot/core'
import {
  fileRoute,
  folderOf,
  isImagePath,
  isRecipeFile,
  joinPath,
  nameKey,
  nameOf,
  pathKey,
  recipeStemOf,
} from '@stockpot/core'
import type { FileRow, Tables } from '@stockpot/store'
import { resolverFor } from '../links/links.ts'
import { SUGGESTED_NAME } from '../pictures/suggested.ts'

const extensions = ['jpg', 'jpeg', 'png', 'webp', 'avif', 'gif']
const MOST_IMAGES = 500

/** The pictures beside a recipe: `Dal.jpg` for the dish, and `Dal.2.jpg` or `Dal.1.2.jpg` for a step. */
export async function imagesOf(tables: Tables, recipe: string): Promise<{ file: FileRow; suffix: string }[]> {
  const stem = recipeStemOf(recipe)
  const nearby = await tables.files.list({ folders: [folderOf(recipe)], after: `${stem}.`, limit: MOST_IMAGES })
  const dishes = new Set(nearby.filter(isRecipeFile).map(({ path }) => pathKey(recipeStemOf(path))))
  return nearby.flatMap((file) => {
    const suffix = file.path.slice(stem.length)
    const isOwn = pathKey(file.path) === pathKey(stem + suffix) && /^(\.\d+){0,2}\.\w+$/.test(suffix)
    // "Dal.2.jpg" is the dish of "Dal.2.cook", if there is one.
    const dishOf = pathKey(file.path).replace(/\.\w+$/, '')
    const isTaken = dishOf !== pathKey(stem) && dishes.has(dishOf)
    return file.kind === 'attachment' && isImagePath(file.path) && isOwn && !isTaken ? { file, suffix } : []
  })
}

export function isDishPicture({ suffix }: { suffix: string }): boolean {
  return suffix.lastIndexOf('.') === 0
}

/** The picture that came with an accepted suggestion, if the recipe's `image` names one. */
export async function suggestedPicturesOf(tables: Tables, recipe: string, image: string | null): Promise<FileRow[]> {
  const file = image && SUGGESTED_NAME.test(image) && (await tables.files.byPath(joinPath(folderOf(recipe), image)))
  return file ? [file] : []
}

/**
 * For each recipe, the URL of its picture: an accepted suggestion's, else the one beside it, else the one in the library
 * that its metadata names.
 */
export async function imageUrls(
  tables: Tables,
  principal: Principal,
  recipes: readonly { path: string; image: string | null }[],
): Promise<(string | null)[]> {
  const targets = recipes.map(({ path, image }) => [
    ...(image && SUGGESTED_NAME.test(image) ? [`./${image}`] : []),
    ...extensions.map((extension) => `./${nameOf(recipeStemOf(path))}.${extension}`),
    ...(image && isImagePath(image) && !image.includes('://') ? [image] : []),
  ])
  const resolver = await resolverFor(tables, targets.flat().map(nameKey), principal)
  return recipes.map(({ path }, index) => {
    const found = (targets[index] ?? []).flatMap((target) => resolver.resolve({ kind: 'markdown', target }, path) ?? [])
    return found[0] === undefined ? null : fileRoute(found[0])
  })
}
