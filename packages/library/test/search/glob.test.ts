import { defaultLimits } from '@stockpot/core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compileGlob } from '../../src/search/glob.ts'
import { withinTimeLimit } from '../../src/search/time-limit.ts'

const matches = (pattern: string, path: string) => compileGlob(pattern, defaultLimits)(path)

test.each([
  ['*.md', ['a.md', '.hidden.md', 'A.MD'], ['x/a.md', 'a.mdx']],
  ['**/*.cook', ['dal.cook', 'a/.b/dal.cook'], ['dal.md']],
  ['**.md', ['a.md', 'x/a.md'], ['a.cook']],
  ['/mains/**', ['Mains/a/b.md'], ['mainsail.md']],
  ['./a/**/b', ['a/b', 'a/x/y/b'], ['a/xb']],
  ['{soups,mains/{hot,cold}}/*.{md,cook}', ['soups/a.md', 'mains/cold/a.cook'], ['mains/a.md']],
  ['{**/*.md,x}', ['a.md', 'a/b/c.md', 'x'], ['a/x']],
  ['day{8..12}', ['day8', 'day12'], ['day1', 'day13']],
  ['{01..10..3}{a..c}', ['01a', '10c'], ['1a', '02a', '01d']],
  ['[!a-c]?', ['d🍲'], ['b1', 'd/', 'd']],
  ['[[:digit:]][]x]', ['1]', '2x'], ['ax']],
  ['[[:upper:]]*', ['Dal.md'], ['1.md']],
  ['**/*.md/**', ['a.md/b'], ['a.md', 'x/a.md']],
  ['[а-я]*', ['Борщ', 'щи'], ['汤', 'ё']],
  ['!(draft|old).md', ['new.md'], ['old.md', 'x/new.md']],
  ['**/!(*.md)', ['x/a.cook'], ['x/a.md']],
  ['+(ab|c)?(.md)', ['abc', 'cab.md'], ['.md', 'a']],
  ['(a|b).@(md)', ['a.md'], ['c.md']],
  ['!**/*.md', ['a.cook'], ['x/a.md']],
  ['CRE\u0300ME*', ['crème.md', 'Cre\u0300me.md'], ['creme.md']],
  ['* (1).md', ['Dal (1).md'], ['Dal 2.md']],
  ['* [2024-01] [draft].md', ['Dal [2024-01] [draft].md'], ['Dal.md']],
  ['a\\*b', ['a*b'], ['axb']],
  ["Nan's {a,b}*", ["Nan's a.md"], ['Nans a.md']],
  ['C++ $5 {x}.*', ['c++ $5 {x}.md'], ['c $5 x.md']],
])('%s', (pattern, wanted, unwanted) => {
  expect([...wanted, ...unwanted].filter(compileGlob(pattern, defaultLimits))).toEqual(wanted)
})

test('a glob that backtracks without end is refused, naming the limit', () => {
  const pattern = `${'*a'.repeat(9)}*b`
  const search = () =>
    withinTimeLimit(pattern, { ...defaultLimits, patternMs: 50 }, () => matches(pattern, 'a'.repeat(1000)))
  expect(search).toThrow(/STOCKPOT_LIMIT_PATTERN_MS/)
})

test.each([
  ['*'.repeat(2001), /STOCKPOT_LIMIT_PATTERN_CHARS/],
  ['{1..999999999}', /over 1000 choices/],
  ['{a,b}'.repeat(300), /over 1000 choices/],
  ['{999999999..1}', /over 1000 choices/],
])('glob %# is refused, naming the limit', (pattern, message) => {
  expect(() => matches(pattern, 'a')).toThrow(message)
})

test('any text is a glob or gets a refusal', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab1/*?!+@(){}[]|,.-^:\\🍲'), maxLength: 30, size: 'max' })
  fc.assert(
    fc.property(text, text, (pattern, path) => {
      try {
        expect(matches(pattern, path)).toBeTypeOf('boolean')
      } catch (error) {
        expect(error).toHaveProperty('name', 'StockpotError')
      }
    }),
  )
})
