import { type Link, LONGEST_TARGET } from './link.ts'

/** The references of a `.shopping-list`, such as `./mains/Dal{2}`, each at the start of its line. */
export function* listLinks(text: string): Generator<Link> {
  const tokens = /--.*|\[-[\s\S]*?(?:-\]|$(?![\s\S]))|^([ \t]*(?:\? )?)(\.\/(?:\\.|(?!--|\[-)[^\n{\\])+)/gm
  for (const { 1: lead = '', 2: rest = '', index } of text.matchAll(tokens)) {
    const [written, from] = [rest.trimEnd(), index + lead.length]
    if (written === '' || written.length >= LONGEST_TARGET) continue
    yield {
      kind: 'recipe',
      target: written.replace(/\\(.)/g, '$1'),
      from,
      to: from + written.length,
      enclosure: 'braces',
    }
  }
}
