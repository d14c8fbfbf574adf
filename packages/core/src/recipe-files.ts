// Which documents are recipes: `.cook` and `.cook.md` files, and Markdown whose front matter says `recipe: true`.
import { frontMatterEnd } from './markdown/front-matter.ts'
import { extensionOf, nameOf } from './paths.ts'

/** Whether the name alone makes it a recipe. */
export function isRecipePath(path: string): boolean {
  return /.\.cook(\.md)?$/i.test(nameOf(path))
}

export function isRecipe(path: string, text: string): boolean {
  if (extensionOf(path) !== '.md' || isRecipePath(path)) return isRecipePath(path)
  return /^(["']?)recipe\1[ \t]*:[ \t]+(["']?)true\2[ \t]*(?:#.*)?$/im.test(text.slice(0, frontMatterEnd(text)))
}

/** For a file as lists give it, without its text. */
export function isRecipeFile({ path, recipe }: { path: string; recipe?: boolean }): boolean {
  return isRecipePath(path) || (recipe === true && extensionOf(path) === '.md')
}

/** A recipe's path without its extension, which is also that of its pictures: `mains/Dal` for `mains/Dal.cook.md`. */
export function recipeStemOf(path: string): string {
  return path.replace(/(?<=[^/])\.(?:cook\.md|cook|md)$/i, '')
}

/** A meal plan. */
export function isMenuPath(path: string): boolean {
  return extensionOf(path) === '.menu'
}
