import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseLinks } from '../src/links/parse.ts'
import { LinkResolver } from '../src/links/resolve.ts'
import { needsRewrite, rewriteLinks } from '../src/links/rewrite.ts'
import { applySplices } from '../src/splices.ts'

const follow = (path: string, text: string, paths: string[]) =>
  parseLinks(path, text).map((link) => new LinkResolver(paths).resolve(link, path))

function afterMoves(path: string, text: string, others: string[], moved: Record<string, string>) {
  const moves = new Map(Object.entries(moved))
  const before = [...new Set([path, ...others, ...moves.keys()])]
  const after = before.map((old) => moves.get(old) ?? old)
  const relocation = { paths: moves, before: new LinkResolver(before), after: new LinkResolver(after) }
  const links = parseLinks(path, text)
  const splices = rewriteLinks(text, links, path, relocation)
  // A move opens only the documents for which this holds.
  if (splices.length > 0) expect(links.some((link) => needsRewrite(link, path, relocation))).toBe(true)
  return applySplices(text, splices)
}

describe('parsing', () => {
  test.each([
    ['[[A]] [[x/B|b]] [[C#Top|c]] [[D#^x1]] ![[E.png|200]] [[ F ]]', ['A', 'x/B', 'C', 'D', 'E.png', 'F']],
    ['| [[A\\|a]] | [[B#Top\\|b]] |', ['A', 'B']],
    ['[[#Top]] [[]] [[A\nB]] \\[[C]] [[D [[E]] [[[F]]]', ['E', 'F']],
    ["---\na: \"[[A]]\"\nb:\n    - '[[Mum''s]]'\n---", ['A', "Mum's"]],
    ['[a](Green%20Tea.md#Top) ![b](<x/b c.png> "title") [c]( c.md \'t\' )', ['Green Tea.md', 'x/b c.png', 'c.md']],
    [
      '[a](Dal_(red).md) [b](a\\).md) [c](100%beef.md) [d](d.png?raw=true)',
      ['Dal_(red).md', 'a).md', '100%beef.md', 'd.png'],
    ],
    ['[![a](a.png)](b.md) [c [d]](e.md) [[F]](aside)', ['a.png', 'b.md', 'e.md', 'F']],
    ['[a]: a.md "title"\n[b]: <b c.md>\n[^1]: note\n[Tip]: stir it well', ['a.md', 'b c.md']],
    ['[a](https://example.com/a.md) [b](mailto:x) [c](#top) [d](//host/a) [e]() f](g.md) [h](a%00b)', []],
    ['`[[A]]` `[b](b.md)` [`c`](c.md) [[D|`d`]]\n```\n[[E]]\n```', ['c.md', 'D']],
    ['---\ncover: "[a](a.png)"\n---\n<div>\n[b](R&amp;D.md) [[C]]\n</div>', ['a.png', 'R&D.md', 'C']],
    ['@./sauces/Pesto{}', []],
  ])('%s', (text, targets) => {
    expect(parseLinks('note.md', text).map((link) => link.target)).toEqual(targets)
  })

  test.each([
    ['@./sauces/Green Pesto{100%g} @?../Stock|broth{} @salt{}', ['./sauces/Green Pesto', '../Stock']],
    ['Add @./Pesto. Then @./Aioli, and @oil{}', ['./Pesto', './Aioli']],
    ['-- @./A{}\n[- @./B{}\n-] @./C{} -- @./D{}\n\\@./E{}', ['./C']],
  ])('in a recipe: %s', (text, targets) => {
    for (const path of ['a.COOK', 'a.menu']) expect(parseLinks(path, text).map((link) => link.target)).toEqual(targets)
  })

  test('spans are sorted, disjoint and inside the text', () => {
    const unit = fc.constantFrom(
      '[[',
      ']]',
      '[',
      '](',
      ')',
      ']: ',
      '<',
      '>',
      '|',
      '#',
      '\\',
      '`',
      '\n',
      ' ',
      'a',
      '%',
      '@./',
      '{',
    )
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 80, size: 'max' }), (text) => {
        const edges = [0, ...parseLinks('a.cook', text).flatMap(({ from, to }) => [from, to]), text.length]
        expect(edges).toEqual(edges.toSorted((a, b) => a - b))
      }),
    )
  })
})

describe('resolving', () => {
  test.each([
    ['[[CRE\u0300ME]]', ['y/Crème.MD'], 'y/Crème.MD'],
    ['[[B]]', ['y/B.md', 'x/B.md'], 'x/B.md'],
    ['[[B]]', ['x/B.md', 'B.md'], 'B.md'],
    ['[[B]]', ['y/z/B.md', 'z/B.md', 'y/B.md'], 'y/B.md'],
    ['[[z/B]]', ['x/B.md', 'yz/B.md', 'y/y/z/B.md'], 'y/y/z/B.md'],
    ['[[../y/B]]', ['x/B.md', 'y/B.md'], 'y/B.md'],
    ['[[./B]]', ['B.md'], undefined],
    ['[[../../B]]', ['B.md'], undefined],
    ['[[Pasta]]', ['x/Pasta.cook', 'y/Pasta.md'], 'y/Pasta.md'],
    ['[[Pasta]]', ['Pasta.cook'], 'Pasta.cook'],
    ['[[Pasta.cook]]', ['Pasta.md', 'Pasta.cook'], 'Pasta.cook'],
    ['[[v1.2]]', ['v1.2.md'], 'v1.2.md'],
    ['![[dal.jpg]]', ['dal.jpg.md', 'pictures/dal.jpg'], 'pictures/dal.jpg'],
    ['[b](B.md)', ['B.md', 'x/B.md'], 'x/B.md'],
    ['[b](/B.md)', ['B.md', 'x/B.md'], 'B.md'],
    ['@./s/P{}', ['s/P.cook', 'x/s/P.cook'], 'x/s/P.cook'],
    ['@./s/P{}', ['s/P.cook', 'x/s/P.md'], 's/P.cook'],
    ['@./P{}', ['y/P.cook'], undefined],
  ])('%s among %j', (text, paths, wanted) => {
    expect(follow('x/A.cook', text, paths)).toEqual([wanted])
  })
})

describe('rewriting', () => {
  test.each([
    ['![[B#Top|b]] [[B.md\\|b]] `[[B]]` [[Gone]]', { 'B.md': 'y/C.md' }, '![[C#Top|b]] [[C.md\\|b]] `[[B]]` [[Gone]]'],
    ['[[b]] [[y/B]] [[../y/B]] [[/y/B]]', { 'y/B.md': 'z/B.md' }, '[[b]] [[z/B]] [[../z/B]] [[/z/B]]'],
    ['[[tea]] [[y/tea]] [t](../y/tea.md)', { 'y/tea.md': 'y/Tea.md' }, '[[Tea]] [[y/Tea]] [t](../y/Tea.md)'],
    ['[[B]]', { 'y/B.md': 'y/B.md', 'C.md': 'x/B.md' }, '[[y/B]]'],
    ['[[B]]', { 'B.cook': 'B.cook', 'C.md': 'B.md' }, '[[B.cook]]'],
    [
      '[b](B.md#Top "t") [b](<./B.md>)',
      { 'x/B.md': 'y/Thé (1).md' },
      '[b](../y/Thé%20%281%29.md#Top "t") [b](<../y/Thé (1).md>)',
    ],
    ['[b](B.md)', { 'x/B.md': 'x/R&D &amp;.md' }, '[b](R&D%20%26amp;.md)'],
    ['[b](Th%C3%A9.md)', { 'x/Thé.md': 'x/Café #1.md' }, '[b](Caf%C3%A9%20%231.md)'],
    [
      '![p](p.png) [[./p.png]] [[p.png]]',
      { 'x/p.png': 'x/p.png', 'x/A.cook': 'A.cook' },
      '![p](x/p.png) [[./x/p.png]] [[p.png]]',
    ],
    ["---\na: '[[B]]'\n---\n'[[B]]'", { 'B.md': "Mum's.md" }, "---\na: '[[Mum''s]]'\n---\n'[[Mum's]]'"],
    ['@./s/P{1%g} @./s/P.', { 's/P.cook': 't/Red P.cook' }, '@./t/Red P{1%g} @./t/Red P{}.'],
    ['@./P{} @../x/P{}', { 'x/P.cook': 'x/P.cook', 'x/A.cook': 'y/A.cook' }, '@./x/P{} @../x/P{}'],
  ])('%s after %j', (text, moves, wanted) => {
    expect(afterMoves('x/A.cook', text, [], moves)).toBe(wanted)
  })

  test('a name that a link cannot spell is refused', () => {
    expect(() => afterMoves('A.md', '[[B]]', [], { 'B.md': 'C# tips.md' })).toThrow(/cannot spell "C# tips.md"/)
  })

  test('after any move, every link leads where it led', () => {
    const path = fc
      .tuple(
        fc.constantFrom('', 'x/', 'y/', 'x/y/', 'X z/'),
        fc.constantFrom('a', 'B', 'b', 'é (1)', '5%20'),
        fc.constantFrom('.md', '.cook', '.png', '.cook.md'),
      )
      .map((parts) => parts.join(''))
    const paths = fc.uniqueArray(path, { minLength: 8, maxLength: 20, selector: (one) => one.toLowerCase() })
    const links = ['', './', '../', '/', 'x/', 'y/', './y/', '../x/'].flatMap((folder) =>
      ['a', 'b', 'a.md', 'b.cook', 'a.png'].map(
        (name) => `[[${folder}${name}|l]] [l](${folder}${name}#h) @${folder}${name}{}`,
      ),
    )
    fc.assert(
      fc.property(paths, fc.boolean(), ([fresh = '', other = '', ...rest], movesItself) => {
        const [source, text] = ['x/source.cook', links.join('\n')]
        const moves: Record<string, string> = { [other]: fresh, [source]: movesItself ? 'y/source.cook' : source }
        const led = follow(source, text, [other, ...rest]).map((file) => file && (moves[file] ?? file))
        const leads = follow(moves[source] ?? '', afterMoves(source, text, rest, moves), [fresh, ...rest])
        expect(leads.map((file, index) => led[index] && file)).toEqual(led)
      }),
      { numRuns: (fc.readConfigureGlobal().numRuns ?? 200) / 4 },
    )
  })
})

test('a no-break space in a link or a name counts as a space', () => {
  const paths = ['Red Dal.cook', 'notes/My\u00a0week.md']
  const targets = parseLinks('a.md', '[[Red\u00a0Dal]] [[notes/My week]]')
  expect(targets.map((link) => new LinkResolver(paths).resolve(link, 'a.md'))).toEqual(paths)
})
