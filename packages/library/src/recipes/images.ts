import { pictureIn } from '@stockpot/cooklang'
import type { Principal } from '@stockpot/core'
import {
  canSee,
  extensionOf,
  fileRoute,
  folderOf,
  isImagePath,
  isRecipeFile,
  joinPath,
  LinkResolver,
  nameKey,
  nameOf,
  pathKey,
  recipeStemOf,
} from '@stockpot/core'
import type { FileRow, Tables } from '@stockpot/store'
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
  const named = await tables.files.named([...new Set(targets.flat().map(nameKey))])
  const files = new Map(named.filter(({ path }) => canSee(principal, path)).map((file) => [file.path, file]))
  const resolver = new LinkResolver(files.keys())
  const candidates = recipes.map(({ path }, index) =>
    (targets[index] ?? []).flatMap(
      (target) => files.get(resolver.resolve({ kind: 'markdown', target }, path) ?? '') ?? [],
    ),
  )
  const misnamed = await misnamedAmong(tables, candidates.filter((rivals) => rivals.length > 1).flat())
  return candidates.map((rivals) => {
    const chosen = rivals.find(({ id }) => !misnamed.has(id)) ?? rivals[0]
    return chosen ? fileRoute(chosen.path) : null
  })
}

/** The pictures beside a recipe, with those last that only have a picture's name. */
export async function rankedImagesOf(tables: Tables, recipe: string): ReturnType<typeof imagesOf> {
  const images = await imagesOf(tables, recipe)
  const misnamed = await misnamedAmong(tables, images.length > 1 ? images.map(({ file }) => file) : [])
  return images.toSorted((a, b) => Number(misnamed.has(a.file.id)) - Number(misnamed.has(b.file.id)))
}

/** The ids of the files whose bytes belie their names, such as an error page that was saved as `Dal.jpg`. */
async function misnamedAmong(tables: Tables, files: readonly FileRow[]): Promise<Set<number>> {
  const known = files.filter(({ path }) => extensions.includes(extensionOf(path).slice(1)))
  const heads = await tables.contents.heads([...new Set(known.map(({ id }) => id))])
  return new Set([...heads].flatMap(([id, head]) => (pictureIn(head) ? [] : id)))
}
