import { parser } from '@lezer/markdown'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseLinks } from '../src/links/parse.ts'
import { codeRanges } from '../src/markdown/structure.ts'
import { syntax } from '../src/markdown/syntax.ts'
import { parseMarks } from '../src/marks/grammar.ts'

const codeIn = (text: string) => codeRanges(text).map(({ from, to }) => text.slice(from, to))

test.each([
  ['no code', 'Salt\n\nand pepper', []],
  ['inline spans', 'a `b` c ``d ` e`` f', ['`b`', '``d ` e``']],
  ['a span over two lines', '`a\nb`', ['`a\nb`']],
  ['no span over a blank line', '`a\n \nb`', []],
  ['no span between list items, headings or table rows', '- `a\n- b`\n# `c\nd`\n\n| `e |\n|---|\n| f` |', []],
  ['a run that is never closed', '`` a `b`', ['`b`']],
  ['an escaped backtick', '\\`a `b\\` c', ['`b\\`']],
  ['fences', 'a\n```js\nb\n\nc\n```\nd\n~~~\ne\n~~~', ['```js\nb\n\nc\n```', '~~~\ne\n~~~']],
  ['a fence inside a longer one', '````\n```\n~~~~\n````\na', ['````\n```\n~~~~\n````']],
  ['a closing fence with text after it', '```\n``` a\n```\nb', ['```\n``` a\n```']],
  ['an unclosed fence', 'a\n```\nb\nc', ['```\nb\nc']],
  ['three backticks on one line', '```a``` b\nc', ['```a```']],
  ['a fence in a list', '1. a\n   - ```\n     b\n\n     ```\nc', ['```\n     b\n\n     ```']],
  ['a fence under a tab', '- a\n\t```\n\tb\n\t```\n\tc', ['```\n\tb\n\t```']],
  ['a fence that ends with its quote', '> ```\n> a\n\nb', ['```\n> a']],
  ['a fence that ends with its list item', '- ```\n  a\n- b', ['```\n  a']],
  ['indented code', 'a\n\n    b\n\n\tc\nd', ['b\n\n\tc']],
  ['an indented line of a paragraph', 'a\n    b', []],
  ['nested list items and their paragraphs', '- a\n\n    - b\n\n        c\n\n    d', []],
  ['indented code in a list', '- a\n\n      b\n\n  c', ['b']],
  ['indented code in a quote', '> a\n>\n>     b', ['b']],
  ['an indented list under no other', '# a\n\t- b', ['- b']],
  ['a footnote', '[^note]: a\n\n    b\n\n        c', ['c']],
  ['indented code in a list in a footnote', '[^a]: - \tb', ['b']],
  ['HTML', '<div>\n    <p>`a`</p>\n</div>', ['`a`']],
  ['front matter', '\n---\na:\n\n    b: `c`\n---\n`d`', ['`d`']],
])('%s', (_, text, code) => {
  expect(codeIn(text)).toEqual(code)
})

test('parsing a text in sections finds the code that parsing it whole does', () => {
  const whole = parser.configure(syntax)
  const unit = fc.constantFrom(
    '`',
    '```',
    '~~~',
    '\n',
    '\n\n',
    '> ',
    '- ',
    '1. ',
    '  ',
    '\t',
    'a',
    '\\',
    '# ',
    '[^a]: ',
  )
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 60, size: 'max' }), (text) => {
      const code = []
      whole.parse(text).iterate({
        enter: ({ name, from, to }) =>
          void (/^(InlineCode|FencedCode|CodeBlock)$/.test(name) && from < to && code.push({ from, to })),
      })
      expect(codeRanges(text)).toEqual(code)
    }),
  )
})

test.each(['- a\n\n      ', '> a\n>\n>     ', '1. a\n   > b\n   >\n   >     '])(
  'links and marks after %j are text',
  (start) => {
    const text = `${start}[[A]] [b](b.md) {++c++}\n\n[[D]] {--e--}`
    expect(parseLinks('a.md', text).map(({ target }) => target)).toEqual(['D'])
    expect(parseMarks('a.md', text).map(({ kind }) => kind)).toEqual(['deletion'])
  },
)

test.each([' ', '\n', '\n\n', '\n- ', '\n  - ', '\n> ', '\n>     ', '\n| '])(
  'every link of a long text is found, with %j between',
  (gap) => {
    const names = Array.from({ length: 3000 }, (_, index) => `n${index}`)
    const text = `> ${names.map((name) => `\`[[no]]\` [a *b* [c]](${name}) ![[${name}]]`).join(gap)}`
    expect(parseLinks('a.md', text).map(({ target }) => target)).toEqual(names.flatMap((name) => [name, name]))
  },
)

test('a fence that is longer than a section stays code', () => {
  const text = `[[A]]\n\n~~~\n${'[[no]] [b](no)\n\n'.repeat(20_000)}~~~\n[[B]]`
  expect(parseLinks('a.md', text).map(({ target }) => target)).toEqual(['A', 'B'])
})

// Without the bounds, these overflow the stack or run for minutes.
test.each(['[x](', '[x](()', '![', '> ', '- ', '*a _b ', '*', ' ', '>\n>a', '[a]: b "\n'])(
  '%j repeated is read to its end',
  (unit) => {
    const text = `\`a\` \n${unit.repeat(200_000 / unit.length)}a\n\n[z](z.md)`
    expect(parseLinks('a.md', text).at(-1)?.target).toBe('z.md')
    expect(parser.configure(syntax).parse(text).length).toBe(text.length)
  },
)

test('links and code are the same in a text that has links and code before and after it', () => {
  const pieces = ['[[', ']]', '[', ']', '(', ')', ':', '\\', 'a', ' ', '  ', '\n', '- ', '> ', '~', '<a:b>']
  const [before, after] = ['[[x]] `x`\n\nx\n\n', '\n\nx\n\n[[y]] `y`']
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 20 }), (text) => {
      const inside = (ranges) =>
        ranges
          .map(({ from, to }) => [from - before.length, Math.min(to - before.length, text.trimEnd().length)])
          .filter(([from]) => from >= 0 && from < text.length)
      const alone = (ranges) => ranges.map(({ from, to }) => [from, Math.min(to, text.trimEnd().length)])
      expect(alone(parseLinks('a.md', text))).toEqual(inside(parseLinks('a.md', before + text + after)))
      expect(alone(codeRanges(text))).toEqual(inside(codeRanges(before + text + after)))
    }),
  )
})
