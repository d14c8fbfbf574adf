// Most keys change one paragraph and leave it a paragraph. Markdown's own parser then still goes over the blocks around
// it and balances the whole tree again. This one parses that paragraph alone, and puts it in the place of the old one.
import { type Input, Parser, type PartialParse, Tree, TreeFragment } from '@lezer/common'
import type { Range } from '@stockpot/core'

/** A parse that may not stand is not worth more than this. */
const LONGEST = 5000
/** One line of words, punctuation and the braces of suggestions. No rule of Markdown begins with any of them. */
const PROSE = /^(?!.*www\.)[\p{L}{][\p{L}\p{N} ,.;!?'"‘’“”(){}+-]*$/iu

/** The tree with another top-level block in the place of the one that starts at `at`, and `growth` characters longer. */
function withBlock(tree: Tree, at: number, block: Tree, growth: number): Tree {
  const { type, children, positions, length, propValues } = tree
  const index = positions.findLastIndex((position) => position <= at)
  const [child, start = 0] = [children[index], positions[index]]
  const isGroup = child instanceof Tree && child.type.isAnonymous
  return new Tree(
    type,
    children.with(index, isGroup ? withBlock(child, at - start, block, growth) : block),
    positions.map((position, other) => (other > index ? position + growth : position)),
    length + growth,
    propValues,
  )
}

/** The tree before a change, and the range of it that changed, if the fragments tell of a single one. */
function changeOf(input: Input, [head, tail, ...more]: readonly TreeFragment[]): (Range & { tree: Tree }) | undefined {
  if (head?.from !== 0 || head.offset !== 0 || more.length > 0) return undefined
  const { tree, to: from } = head
  if (!tail) return { tree, from, to: tree.length }
  const reachesEnd = tail.tree === tree && tail.to === input.length && tail.to + tail.offset === tree.length
  return reachesEnd ? { tree, from, to: tail.from + tail.offset } : undefined
}

/** After a deletion at the very start, Markdown's parser would keep the first block though it now reads differently. */
function pastCutStart(fragment: TreeFragment): TreeFragment | [] {
  const { from, to, tree, offset, openEnd } = fragment
  if (from > 0 || offset === 0) return fragment
  return to > 1 ? new TreeFragment(1, to, tree, offset, true, openEnd) : []
}

export class ParagraphParser extends Parser {
  constructor(private readonly markdown: Parser) {
    super()
  }

  override createParse(input: Input, fragments: readonly TreeFragment[], ranges: readonly Range[]): PartialParse {
    const isWhole = ranges.length === 1 && ranges[0]?.from === 0 && ranges[0].to === input.length
    const tree = isWhole && this.patch(input, fragments)
    if (!tree) return this.markdown.createParse(input, fragments.flatMap(pastCutStart), ranges)
    return { advance: () => tree, parsedPos: input.length, stoppedAt: null, stopAt: () => {} }
  }

  private patch(input: Input, fragments: readonly TreeFragment[]): Tree | undefined {
    const change = changeOf(input, fragments)
    const old = change?.tree.topNode.childBefore(change.from + 1)
    if (!change || old?.name !== 'Paragraph' || old.from < 2 || old.to < change.to) return undefined
    const growth = input.length - change.tree.length
    const { from } = old
    const to = old.to + growth
    if (to <= from || to - from > LONGEST) return undefined
    // Between blank lines, a paragraph that is not indented has no say in how its neighbours read.
    const text = input.read(from - 2, Math.min(input.length, to + 2))
    if (!text.startsWith('\n\n') || !'\n\n'.startsWith(text.slice(to - from + 2))) return undefined
    const source = text.slice(2, to - from + 2)
    const block = PROSE.test(source)
      ? new Tree(old.type, [], [], source.length, old.tree?.propValues)
      : this.markdown.parse(source).children[0]
    const fills = block instanceof Tree && block.type === old.type && block.length === to - from
    return fills ? withBlock(change.tree, from, block, growth) : undefined
  }
}
