import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { errorsOf, presentRecipe } from '../src/recipe.ts'
import { runParser } from '../src/reference-parser.ts'
import { slugify } from '../src/slug.ts'
import { newErrors } from '../src/validation.ts'
import { parse, wasm } from './support/cooklang.ts'

const brulee = `---
title: Crème Brûlée
tags: [dessert, French]
servings: 4
image: pot.jpg
source: a card
---

> Start the day before.

= Custard

Warm @crème{500%ml} in a #small pan{} for ~{5%min}. -- never boil it
Add @?vanilla{1%pod}(split) and @-water{1%tbsp}.

= Top

Pour @&(=1)custard{} over @./basics/Caramel{2%servings} and ~chill{2-3%hours}.
`

test('a recipe gives its metadata, ingredients, cookware, steps, timers and notes', () => {
  expect(parse(brulee)).toMatchObject({ title: 'Crème Brûlée', image: 'pot.jpg', references: ['./basics/Caramel'] })
  expect(presentRecipe(parse(brulee))).toMatchObject({
    servings: 4,
    tags: ['dessert', 'French'],
    metadata: { source: 'a card' },
    ingredients: [
      { name: 'crème', quantity: 500, unit: 'ml', optional: false },
      { name: 'vanilla', amount: '1 pod', note: 'split', optional: true },
      { name: 'Caramel', reference: './basics/Caramel' },
    ],
    cookware: ['small pan'],
    steps: [
      {
        section: 'Custard',
        text: 'Warm 500 ml crème in a small pan for 5 min. Add 1 pod vanilla (split) and 1 tbsp water.',
        timers: [{ name: null, seconds: 300 }],
      },
      { section: 'Top', timers: [{ name: 'chill', seconds: 7200 }] },
    ],
    notes: [{ text: 'Start the day before.', after_step: 0 }],
    warnings: [],
  })
})

test.each([
  ['CRLF', brulee.replaceAll('\n', '\r\n')],
  ['CR', brulee.replaceAll('\n', '\r')],
  ['a BOM', `\uFEFF${brulee}`],
  ['blank lines first', `\n \n${brulee}`],
  ['no final newline', brulee.trimEnd()],
  ['capitalised keys', brulee.replace(/^[a-z]+:/gm, (key) => key.toUpperCase())],
  ['trailing spaces', brulee.replaceAll('\n', ' \t\n')],
  ['no-break spaces', brulee.replaceAll(' ', '\u00A0')],
  ['NFD', brulee.normalize('NFD')],
  ['>> metadata', brulee.replace(/^---\n/gm, '').replace(/^(?=[a-z]+:)/gm, '>> ')],
])('a file saved with %s is the same recipe', (_, text) => {
  expect(parse(text)).toEqual(parse(brulee))
})

test('values stay as written, and dashes below the top hide no step', () => {
  expect(parse('---\ntitle: 1.10\n__proto__: x\n---\nStir.').title).toBe('1.10')
  expect(parse('Stir.\n\n---\n\nNote: well\n\n---\n\nServe.').steps).toHaveLength(3)
  expect(parse('[-\n>> title: Old\n-]\nStir.').title).toBeNull()
})

describe('problems', () => {
  test.each([
    ['@{}', /name: is empty/],
    ['~{%min}', /Empty quantity/],
    ['@salt{1/0%g}', /Division by zero/],
    ['@salt{%g}', /Empty quantity/],
    ['@&nothing{}', /Reference not found: nothing/],
    ['@flour{', /never closed/],
  ])('%s is underlined where it stands in the file', (fault, message) => {
    const text = `\uFEFF---\r\ntitle: T\r\n---\r\n\t${'crème'.normalize('NFD')} 日本 🍋 <@egg{1}> ${fault} more\r\n`
    const [error, ...others] = errorsOf(parse(text))
    expect(others).toEqual([])
    expect(error).toMatchObject({ line: 4, message: expect.stringMatching(message) })
    expect(text.slice(error.from, error.to)).toBe(fault)
    expect(text.split('\r\n')[3].slice(error.column - 1)).toBe(`${fault} more`)
  })

  test('a brace that a later ingredient closes is still an error', () => {
    expect(errorsOf(parse('Mix @flour{200%g and @salt{1%tsp}.'))[0]).toMatchObject({ subject: '@flour' })
  })

  test('a brace in a comment, a note or an escape is none', () => {
    expect(parse('Stir \\@a{ well. -- @b{\n\n> @c{\n\n[- @d{ -]').problems).toEqual([])
  })

  test('empty text and broken YAML are errors, and the title survives', () => {
    expect(errorsOf(parse(' \n'))[0].message).toMatch(/empty/)
    const broken = parse('---\ntitle: "Dal"\ntags: [a\n---\nAdd @salt.')
    expect(broken).toMatchObject({ title: 'Dal', problems: [{ severity: 'error', line: 3 }] })
  })

  test.each(['[', '- ', '? ', '{a: '])('front matter nested with %j thousands deep is an error', (opening) => {
    const recipe = parse(`---\ntitle: Deep\nkey:\n  ${opening.repeat(3000)}\n---\nStir.`)
    expect(recipe).toMatchObject({ title: 'Deep', problems: [{ message: expect.stringMatching(/nests over/) }] })
  })

  test('a reader is told of errors and of a timer with no unit, but not of style', () => {
    expect(presentRecipe(parse('>> a: b\nWait ~{5} @ home.')).warnings).toEqual([
      expect.stringMatching(/^Line 2.*unit/),
    ])
    expect(presentRecipe(parse('@{}')).warnings).toHaveLength(1)
  })

  test.each([
    ['five megabytes', 'Stir. '.repeat(900_000)],
    ['thousands of steps', 'a\n\n'.repeat(20_000)],
    ['a line of errors', '@{} '.repeat(1500)],
    ['thousands of ingredients', '@a\n\n'.repeat(5000)],
    ['one endless step', `@a{ ${'word '.repeat(10)}\n`.repeat(1500)],
  ])('%s is refused, and keeps its title and tags', (_, body) => {
    expect(parse(`---\ntitle: Big\ntags: a, b\n---\n${body}`)).toMatchObject({
      title: 'Big',
      tags: ['a', 'b'],
      problems: [{ severity: 'error', message: expect.stringMatching(/too large/) }],
    })
  })

  test('after a failure inside the parser, a new one reads the next recipe', () => {
    const before = parse(brulee)
    const failing = {
      length: 1,
      charCodeAt() {
        throw new WebAssembly.RuntimeError('unreachable')
      },
    }
    expect(runParser(wasm, failing)).toBeUndefined()
    expect(parse(brulee)).toEqual(before)
  })

  test('any text gives a recipe that can be shown, with problems inside the text', () => {
    const pieces = [
      ...'@#~{}%()|&?-+=>\\/:.[] \n\r1a0é½日\uD800',
      '---\n',
      '>> ',
      '\n\n',
      '@a{',
      '@&',
      '*a',
      '&a ',
      'servings: ',
    ]
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }).map((each) => each.join(''))
    fc.assert(
      fc.property(texts, (text) => {
        const recipe = parse(text)
        expect(JSON.stringify(presentRecipe(recipe, 3))).not.toMatch(/NaN|undefined|Infinity/)
        for (const { from, to } of recipe.problems) expect(0 <= from && from <= to && to <= text.length).toBe(true)
      }),
    )
  })
})

describe('new errors', () => {
  const brought = (before, after) => newErrors(parse(before), parse(after)).map(({ subject }) => subject)

  test('an error that only moved is not new, and a second like it is', () => {
    expect(brought('Add @salt{%g}.', 'Boil.\n\nThen add @salt{%g}.')).toEqual([])
    expect(brought('Add @salt{%g}.', 'Add @salt{%g} and @salt{%g}.')).toEqual(['@salt'])
  })

  test('mending one ingredient gives no leave to break another', () => {
    expect(brought('@salt{%g} @oil{1%g}', '@salt{1%g} @oil{%g}')).toEqual(['@oil'])
  })

  test('an error that a syntax error hid is not new', () => {
    expect(brought('@salt{%g} @&dough{}', '@salt{1%g} @&dough{}')).toEqual([])
    expect(brought('@salt{%g}', '@salt{1%g} @&dough{}')).toEqual(['@&dough'])
  })
})

test.each([
  ['Crème Brûlée', 'creme-brulee'],
  ['Crème'.normalize('NFD'), 'creme'],
  ["Mum's Pie!", 'mums-pie'],
  ['Mum’s  "best" / pie', 'mums-best-pie'],
  ['Борщ зелёный', 'борщ-зелёный'],
  ['Smørrebrød Soße İmam Phở', 'smorrebrod-sosse-imam-pho'],
  ['पनीर टिक्का', 'पनीर-टिक्का'],
  ['❤️ ../', ''],
  ['𠀀'.repeat(100), '𠀀'.repeat(50)],
])('the slug of %s is %s', (title, slug) => {
  expect(slugify(title)).toBe(slug)
})
