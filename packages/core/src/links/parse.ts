import { frontMatterEnd } from '../markdown/front-matter.ts'
import { sectionsOf } from '../markdown/structure.ts'
import { extensionOf, nameOf } from '../paths.ts'
import { isMenuPath, isRecipe } from '../recipe-files.ts'
import { canvasLinks, inJsonStrings } from './canvas-links.ts'
import type { Link } from './link.ts'
import { listLinks } from './list-links.ts'
import { markdownLink } from './markdown-links.ts'
import { recipeLinks } from './recipe-links.ts'
import { wikiLinks } from './wiki-links.ts'

/** The links of a text to other files, in order and disjoint. Marks mean nothing here: pass the view that counts. */
export function parseLinks(path: string, text: string): Link[] {
  return [...linksIn(path, text)]
}

/** The same links, each found only when it is asked for. */
export function* linksIn(path: string, text: string): Generator<Link> {
  let done = 0
  for (const link of candidatesIn(path, text)) {
    // No path holds a control character, and a store may not be able to.
    if (link.from < done || /\p{Cc}/u.test(link.target)) continue
    done = link.to
    yield link
  }
}

function candidatesIn(path: string, text: string): Iterable<Link> {
  if (nameOf(path).toLowerCase() === '.shopping-list') return listLinks(text)
  const extension = extensionOf(path)
  if (extension === '.canvas') return merged(canvasLinks(text), inJsonStrings(bracketLinks(text)))
  if (isRecipe(path, text) || isMenuPath(path)) return merged(bracketLinks(text), recipeLinks(text))
  return bracketLinks(text)
}

/** Two sorted runs of links as one. */
function* merged(first: Iterable<Link>, second: Iterator<Link>): Generator<Link> {
  let other = second.next()
  for (const link of first) {
    for (; !other.done && other.value.from < link.from; other = second.next()) yield other.value
    yield link
  }
  for (; !other.done; other = second.next()) yield other.value
}

function* bracketLinks(text: string): Generator<Link> {
  if (!/\][\](:]/.test(text)) return
  const bodyStart = frontMatterEnd(text)
  for (const section of sectionsOf(text)) {
    const markdown = section.destinations.flatMap((destination) => markdownLink(text, destination) ?? [])
    yield* merged(wikiLinks(text, section, bodyStart), markdown.values())
  }
}
