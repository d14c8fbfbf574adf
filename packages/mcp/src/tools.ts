import type { Tool } from './tool.ts'
import { comment } from './tools/comment.ts'
import { edit } from './tools/edit.ts'
import { getLinks } from './tools/get-links.ts'
import { glob } from './tools/glob.ts'
import { grep } from './tools/grep.ts'
import { move } from './tools/move.ts'
import { propose } from './tools/propose.ts'
import { read } from './tools/read.ts'
import { recipeCreate } from './tools/recipe-create.ts'
import { recipeDelete } from './tools/recipe-delete.ts'
import { recipeGet } from './tools/recipe-get.ts'
import { recipeImport } from './tools/recipe-import.ts'
import { recipeList } from './tools/recipe-list.ts'
import { recipeUpdate } from './tools/recipe-update.ts'
import { search } from './tools/search.ts'
import { shoppingList } from './tools/shopping-list.ts'
import { suggestions } from './tools/suggestions.ts'
import { threads } from './tools/threads.ts'
import { wait } from './tools/wait.ts'
import { withdraw } from './tools/withdraw.ts'

/** In the order in which they are listed and documented. */
export const tools: readonly Tool[] = [
  read,
  glob,
  grep,
  search,
  getLinks,
  edit,
  propose,
  suggestions,
  withdraw,
  comment,
  threads,
  wait,
  move,
  recipeList,
  recipeGet,
  recipeImport,
  recipeCreate,
  recipeUpdate,
  recipeDelete,
  shoppingList,
]

export function toolNamed(name: unknown): Tool | undefined {
  return tools.find(({ listing }) => listing.name === name)
}
