import fc from 'fast-check'
import { expect, test } from 'vitest'
import { excerptAt } from '../src/editor/preview/excerpt.ts'
import { cooklangTokens } from '../src/editor/text/cooklang-tokens.ts'
import { passagesOf } from '../src/history/passages.ts'

test('Cooklang is coloured outside its comments and escapes', () => {
  const text =
    '---\ntitle: Dal\n---\n= Base\nFry @red onion{1} and @salt in a #pan, \\@home ~{5%min}. -- or @oil\n[- @no'
  expect(cooklangTokens(text).map(({ kind, from, to }) => `${kind} ${text.slice(from, to)}`)).toEqual([
    'sign ---',
    'key title:',
    'sign ---',
    'heading = Base',
    'ingredient @red onion',
    'amount {1}',
    'ingredient @salt',
    'cookware #pan',
    'timer ~{5%min}',
    'comment -- or @oil',
    'comment [- @no',
  ])
})

test('the preview of a long note never starts inside a block of code', () => {
  const text = `${'Words.\n\n'.repeat(5000)}\`\`\`\none\n\ntwo\n\`\`\`\n\nAfter.\n`
  expect(text.slice(excerptAt(text, text.indexOf('two')).from)).toMatch(/^```\none/)
  expect(text.slice(excerptAt(text, text.indexOf('After')).from).trim()).toBe('After.')
})

test('the passages of a difference hold both texts whole', () => {
  const text = fc.array(fc.constantFrom('a\n', 'b\n', '\n', 'c', 'same\n'.repeat(9))).map((lines) => lines.join(''))
  fc.assert(
    fc.property(text, text, (before, after) => {
      const side = (name) =>
        passagesOf(before, after)
          .map((passage) => passage.text ?? passage[name])
          .join('')
      expect([side('before'), side('after')]).toEqual([before, after])
    }),
  )
})
