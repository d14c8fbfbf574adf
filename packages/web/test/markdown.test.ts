import { expect, test } from 'vitest'
import { findBox } from '../src/editor/text/tasks.ts'
import { outsideUrl } from '../src/markdown/addresses.ts'
import { nestingIn, outermost } from '../src/markdown/nesting.ts'
import { parseNote } from '../src/markdown/parse.ts'
import { readProperties } from '../src/markdown/properties.ts'
import { findSection, headingsOf } from '../src/markdown/sections.ts'

/** Parts in a short notation: `kind(details|children)`. */
function outline(part) {
  if (Array.isArray(part)) return part.map(outline).join('')
  if (typeof part !== 'object') return String(part)
  const { kind, tag, children, attributes: _, to, title, ...rest } = part
  const details = [to && `${to.target}#${to.anchor}`, ...Object.values(rest), title && outline(title)]
  return `${tag ?? kind}(${[...details, children && outline(children)].filter((some) => some !== undefined && some !== '').join('|')})`
}

test.each([
  ['[[Dal#Tarka|the dal]] `[[code]]` [[open', 'p(link(Dal#Tarka|the dal) code([[code]]) [[open)'],
  ['[[Dal]](an aside) [[#^a1]]', 'p(link(Dal#|Dal)(an aside) link(#^a1|a1))'],
  ['![[a.png|300]]![b|30x20](b%20c.png)', 'div(embed(a.png#|300)embed(b c.png#|b|30|20))'],
  ['[a [b]](c.md) [d][e] [f]\n\n[e]: g.md "Title"', 'p(link(c.md#|a [b]) link(g.md#|d) [f])'],
  ['See https://a.example/x_(y)_z#top.', 'p(See link(https://a.example/x_(y)_z#top#|https://a.example/x_(y)_z#top).)'],
  ['==a *b*== and a == b', 'p(mark(a em(b)) and a == b)'],
  ['#food/thai #12 a#b', 'p(tag(food/thai) #12 a#b)'],
  ['Stir. ^step-1', 'p(Stir. )'],
  ['![[a.png]]^pic a^b', 'div(embed(a.png#)^pic a^b)'],
  ['![[a.png]]^pic', 'div(embed(a.png#))'],
  ['- [/] a\n- [ ]\n- [1] b', 'ul(li(task(/|3|a)p( a))li(task( |11))li(p([1] b)))'],
  ['$a_1$ costs $5 or $6', 'p(maths(a_1|false) costs $5 or $6)'],
  ['> $$\n> a\n> - b\n> $$\n\nc', 'blockquote(maths(a\n- b|true))p(c)'],
  ['a %%b\n\n# c%% d `%%e%%` 5%% f', 'p(a  d code(%%e%%) 5%% f)'],
  ['a\n%%\nb\n\nc', 'p(a)'],
  ['```mermaid\n%% a\nb %%\n```', 'code(mermaid|%% a\nb %%)'],
  ['> [!Tip]- Salt *late*\n> a\n>\n> b', 'callout(tip|false| Salt em(late)|p( a)p(b))'],
  ['| a | b |\n|---|--:|\n|| [[c\\|d]]<br> |', 'table(thead(tr(th(a)th(b)))tbody(tr(td()td(link(c#|d)br()))))'],
  ['<kbd>K</kbd> <b onclick="x">&amp;</b> \\*', 'p(kbd(K) <b onclick="x">&</b> *)'],
])('%j', (text, shown) => expect(outline(parseNote(text).body)).toBe(shown))

test('footnotes are numbered as they are first referred to, even by themselves', () => {
  const { body, footnotes } = parseNote('a[^y] b^[in [[c]]] d[^y]\n\n[^x]: unused\n[^y]: again[^y]')
  expect(outline(body)).toBe('p(afootnote(1) bfootnote(2) dfootnote(1))')
  expect(footnotes.map(outline)).toEqual(['p(againfootnote(1))', 'p(in link(c#|c))', 'p(unused)'])
})

test('a box is found behind properties and comments, and again after others have typed', () => {
  const text = '---\na: b\n---\n%%c%%\n- [ ] rice\n- [ ] rice'
  const { at } = parseNote(text).body[0].children[1].children[0]
  expect(at).toBe(text.lastIndexOf(' ]'))
  expect(findBox(text, at, `new\n${text.replace('[ ]', '[x]')}`)).toBe(at + 4)
  expect(findBox(text, at, `- [ ] rice\n${text}`)).toBeUndefined()
})

test('a part of a long note that starts inside a comment does not show it', () => {
  expect(outline(parseNote('%%a\n\nb%%\n\nc', { from: 5, to: 11 }).body)).toBe('p(c)')
})

test('properties keep their values as written', () => {
  const rows = readProperties(
    'id: 007\nday: {{date}}\nup: [[A]]\nby: ["[[B]]", C]\ntags: a, b\nok: true\nno:\nsee: a [[D]] *b*',
  )
  expect(rows.map(({ name, values }) => `${name}=${values.map(outline)}`)).toEqual([
    'id=007',
    'day={{date}}',
    'up=span(link(A#|A))',
    'by=span(link(B#|B)),C',
    'tags=tag(a),tag(b)',
    'ok=true',
    'no=',
    'see=span(a link(D#|D) *b*)',
  ])
  expect(readProperties('a: [')).toBeUndefined()
  expect(readProperties(`a: ${'['.repeat(9000)}${']'.repeat(9000)}`)?.length ?? 1).toBe(1)
})

test.each([
  ['b why', '## B: *why*?\n```\n# no\n```\n### C\nc\n'],
  ['A#D', '## D\n- e ^e\n  - f\n- g\n\n^list\n\nh\ni ^p'],
  ['^e', '- e ^e\n  - f'],
  ['^list', '- e ^e\n  - f\n- g'],
  ['^p', 'h\ni ^p'],
  ['no', undefined],
])('the section %s', (anchor, expected) => {
  const text = '# A\n## B: *why*?\n```\n# no\n```\n### C\nc\n## D\n- e ^e\n  - f\n- g\n\n^list\n\nh\ni ^p'
  const range = findSection(text, anchor)
  expect(range && text.slice(range.from, range.to)).toBe(expected)
})

test('a block id may follow an embed at once, and every heading that is offered can be found', () => {
  const text = '# A [[b|c]]: `d` #\n![[a.png]]^pic\n```\n# no\n```\nE^2\n---'
  expect(findSection(text, '^pic')?.from).toBe(text.indexOf('!'))
  expect(headingsOf(text)).toEqual(['A b c : d', 'E 2'])
  for (const heading of headingsOf(text)) expect(findSection(text, heading)).toBeDefined()
})

test.each([1, 3, 30, 300])('%i notes that all embed each other show at most a hundred', (count) => {
  const keys = Array.from({ length: count }, (_, number) => `${number}#`)
  const shownIn = (nesting) =>
    keys.reduce((sum, key, index) => {
      const inner = nestingIn(nesting, key, index, count)
      return inner ? sum + 1 + shownIn(inner) : sum
    }, 0)
  expect(shownIn(outermost('top'))).toBeGreaterThanOrEqual(Math.min(count, 100))
  expect(shownIn(outermost('top'))).toBeLessThanOrEqual(100)
})

test.each(['*a ', '==a ', '$a ', '[[a', '^[', '[x](', '<u>', '> ', 'www.a(', '$$\n', '[^a]: '])(
  '%j many times over keeps its words, in a tree that can be rendered',
  (sign) => {
    const depthOf = (parts) => parts.reduce((most, { children }) => Math.max(most, 1 + depthOf(children ?? [])), 0)
    const note = parseNote(`${sign.repeat(3000)}middle${' b*'.repeat(1000)}`)
    expect(depthOf(note.body)).toBeLessThan(110)
    expect(JSON.stringify(note)).toContain('middle')
  },
)

test.each(['javascript:alert(1)', ' https://a.example', 'data:text/html,x', '//a.example', 'vbscript:x'])(
  '%s is no address to link to',
  (href) => expect(outsideUrl(href)).toBeUndefined(),
)
