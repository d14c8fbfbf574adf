// What a Y.Doc holds outside Y.Text("contents"). It is stored and shared, but nothing in Stockpot reads it.
import * as Y from 'yjs'
import { quote } from '../errors.ts'
import { contentsOf } from '../marks/characters.ts'

const MOST_NAMED = 5

type Root = Pick<Y.Text, '_start' | '_map'>
type Kind = 'Y.Text' | 'Y.XmlFragment' | 'Y.Array' | 'Y.Map'

/** An update does not say what type a root has, so that is told from what is in it. Undefined if nothing is. */
function kindOf(root: Root): Kind | undefined {
  for (let item = root._start; item; item = item.right) {
    if (item.deleted || !item.countable) continue
    const { content } = item
    if (content instanceof Y.ContentString || content instanceof Y.ContentEmbed) return 'Y.Text'
    const type = content instanceof Y.ContentType && content.type
    return type instanceof Y.XmlFragment || type instanceof Y.XmlText ? 'Y.XmlFragment' : 'Y.Array'
  }
  for (const item of root._map.values()) if (!item.deleted) return 'Y.Map'
  return undefined
}

/**
 * The roots that an editor seems to have taken for the text, such as `Y.Text("monaco")`. A map or an array beside a
 * text is a program's own data, and is named only where the document has no text.
 */
export function otherShapesOf(doc: Y.Doc): string[] {
  const contents: Root = contentsOf(doc)
  const hasText = kindOf(contents) === 'Y.Text'
  const shapes: string[] = []
  for (const [name, root] of doc.share) {
    const kind = kindOf(root)
    if (!kind || (root === contents && hasText) || (hasText && (kind === 'Y.Map' || kind === 'Y.Array'))) continue
    shapes.push(`${kind}(${quote(name, 40)})`)
  }
  return shapes.sort().slice(0, MOST_NAMED)
}
