// What is made again only in part after a key must equal what is made from nothing.
import { ensureSyntaxTree, syntaxTree } from '@codemirror/language'
import { EditorState } from '@codemirror/state'
import { Decoration } from '@codemirror/view'
import { TreeFragment } from '@lezer/common'
import { Characters, contentsOf, overlaps, readMarks } from '@stockpot/core'
import { marksField, threadsField } from '@stockpot/editor'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import * as Y from 'yjs'
import { noteColors } from '../src/editor/text/note-colors.ts'
import { noteLanguage } from '../src/editor/text/note-parser.ts'
import { caretsOf, noteChanges, redrawn, within } from '../src/editor/text/redrawing.ts'

// The widgets are compared and never drawn, but their modules expect a page.
vi.mock('virtual:diagram-frame', () => ({ default: '' }))
vi.stubGlobal('location', new URL('http://localhost/'))
vi.stubGlobal('matchMedia', () => new EventTarget())
vi.stubGlobal('addEventListener', () => {})
const { decorate } = await import('../src/editor/live-preview/decorations.ts')
const { drawChips, redrawChips } = await import('../src/editor/recipe/chips.ts')

const NOTE = [
  ...[
    '\n',
    '\n\n',
    '\n\n',
    ' ',
    '    ',
    'word',
    'Some words.',
    '\n\nA paragraph.\n\n',
    '*',
    '**',
    '**bold**',
    '`',
    '==',
    '~~',
  ],
  ...[
    '\n```\n',
    '\n```js\n',
    '\n~~~\n',
    '\n$$\n',
    '$x$',
    '%%',
    '\n---\n',
    '---\n',
    '\n===\n',
    '<!--',
    '-->',
    '\n<div>\n',
  ],
  ...[
    '\n# ',
    '\n- ',
    '\n  - ',
    '\n1. ',
    '\n- [x] ',
    '\n> ',
    '\n> [!tip] ',
    '\n| a | b |',
    '\n|---|---|',
    '|',
    '\\',
    ' #tag',
  ],
  ...[
    '[[Soup]]',
    '[[',
    ']]',
    '[a](b.md)',
    '[',
    ']',
    '\n[a]: b',
    '[^1]',
    '\n[^1]: ',
    ' ^id',
    '{++new++}',
    '{--a\n\nb--}',
  ],
]
const RECIPE = [
  ...[
    '\n',
    '\n\n',
    '\n\nFry it.\n\n',
    ' ',
    'salt',
    '@salt',
    '@red onion{1%kg}',
    '#pan{}',
    '~{5%min}',
    '@',
    '{',
    '}',
    '\\',
  ],
  ...['-', '--', '[-', '-]', '---\n', '\n---\n', '\n...\n', 'title: Dal\n', '\n= ', '\n> ', '\n>> a: b'],
  ...['{++@oil{}++}', '{--@a\nb--}{++c++}', '{++\n++}'],
]

function stories(pieces, heads) {
  const text = (maxLength) =>
    fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((all) => all.join(''))
  const edit = fc.record({
    at: fc.nat(),
    remove: fc.constantFrom(0, 0, 0, 1, 1, 3, 20),
    insert: fc.oneof(fc.constantFrom('', 'x'), text(2)),
    caret: fc.option(fc.nat(), { freq: 2 }),
    follows: fc.boolean(),
  })
  const start = fc.tuple(fc.constantFrom(...heads), text(60)).map((parts) => parts.join(''))
  return [start, fc.array(edit, { minLength: 1, maxLength: 12 })]
}

/** The parser reuses nothing that lies within 128 characters of the start. */
const notes = stories(NOTE, ['', `${'A line. '.repeat(20)}\n\n`, 'Short.\n\n'.repeat(40)])
const recipes = stories(RECIPE, ['', 'Boil.\n\n', '---\ntitle: Dal\n---\n'])

function marksOf(text) {
  const contents = contentsOf(new Y.Doc())
  contents.insert(0, text)
  return readMarks({ id: 1, path: 'a.txt' }, new Characters(contents), []).marks
}

function parsed(state) {
  ensureSyntaxTree(state, state.doc.length, Infinity)
  return state.update().state
}

function stateOf(doc, language = []) {
  return parsed(EditorState.create({ doc, extensions: [language, marksField.init(() => marksOf(doc)), threadsField] }))
}

/** An edit at the caret or elsewhere, which may also move the caret. */
function stepOf(startState, { at, remove, insert, caret, follows }) {
  const { length } = startState.doc
  const from = follows ? startState.selection.main.head : at % (length + 1)
  const range = { from, to: Math.min(length, from + remove) }
  // After an edit to a delimiter the marks are read, and all is drawn again.
  const isGuarded = startState.field(marksField).some(({ markup }) => markup.some((unit) => overlaps(unit, range)))
  const changes = startState.changes(isGuarded ? [] : { ...range, insert })
  const anchor = caret === null && !isGuarded ? from + insert.length : caret % (changes.newLength + 1)
  return { startState, changes, state: parsed(startState.update({ changes, selection: { anchor } }).state) }
}

function listed(set) {
  const all = []
  for (const cursor = set.iter(); cursor.value; cursor.next())
    all.push(`${cursor.from} ${cursor.to} ${JSON.stringify(cursor.value.spec)}`)
  return all.sort()
}

function nodesOf(tree) {
  const nodes = []
  tree.iterate({ enter: ({ name, from, to }) => void nodes.push(`${name} ${from} ${to}`) })
  return nodes
}

const whole = ({ doc }) => ({ from: 0, to: doc.length })

test('a note’s tree after edits is that of its text', () => {
  fc.assert(
    fc.property(...notes, (text, edits) => {
      let state = stateOf(text, noteLanguage)
      for (const edit of edits) {
        state = stepOf(state, edit).state
        expect(nodesOf(syntaxTree(state))).toEqual(nodesOf(noteLanguage.parser.parse(state.doc.toString())))
      }
    }),
    { examples: ['\n---\n', '    a\n# b'].map((text) => [text, [{ at: 0, remove: 1, insert: '', caret: null }]]) },
  )
})

test('a paragraph of prose reads as Markdown’s own parser reads it', () => {
  const piece = fc.constantFrom(...' ,.;!?\'"‘’“”(){}+-1aé', 'www', 'www.a.org', 'http', '{++', '--}', '  ')
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1 }), (pieces) => {
      const before = stateOf(`${'A line. '.repeat(20)}\n\nOld\n\nLast.`, noteLanguage)
      const { state } = stepOf(before, { at: 162, remove: 3, insert: pieces.join(''), caret: null })
      expect(nodesOf(syntaxTree(state))).toEqual(nodesOf(noteLanguage.parser.parse(state.doc.toString())))
    }),
  )
})

test('a key in a paragraph leaves every other block of the tree as it is', () => {
  const text = 'Some *words*.\n\n'.repeat(100)
  const before = noteLanguage.parser.parse(text)
  const at = 15 * 50 + 4
  const fragments = TreeFragment.applyChanges(TreeFragment.addTree(before), [
    { fromA: at, toA: at, fromB: at, toB: at + 1 },
  ])
  const after = noteLanguage.parser.parse(`${text.slice(0, at)}x${text.slice(at)}`, fragments)
  const blocksOf = (tree) => tree.topNode.getChildren('Paragraph').map((node) => node.tree)
  const kept = new Set(blocksOf(before))
  expect(blocksOf(after).flatMap((block, index) => (kept.has(block) ? [] : index))).toEqual([50])
})

test.each([
  ['signs', (state, ranges) => decorate(state, () => 'a.md', ranges, state.selection.ranges)],
  ['colours', (state, ranges) => noteColors(syntaxTree(state), ranges)],
])('a note’s %s, made again for the changed blocks, are those of the whole', (_, draw) => {
  const drawAll = (state) => Decoration.set(draw(state, [whole(state)]), true)
  fc.assert(
    fc.property(...notes, (text, edits) => {
      let state = stateOf(text, noteLanguage)
      let set = drawAll(state)
      for (const edit of edits) {
        const step = stepOf(state, edit)
        state = step.state
        const blocks = noteChanges(step, whole(state), caretsOf(step))
        set = redrawn(set.map(step.changes), blocks, draw(state, within([whole(state)], blocks)))
        expect(listed(set)).toEqual(listed(drawAll(state)))
      }
    }),
  )
})

test('a recipe’s chips, made again for the changed lines, are those of the whole', () => {
  const shown = (state) => ({ state, viewport: whole(state), hasFocus: true })
  fc.assert(
    fc.property(...recipes, (text, edits) => {
      let state = stateOf(text)
      let set = drawChips(shown(state), false)
      for (const edit of edits) {
        const step = stepOf(state, edit)
        state = step.state
        set = redrawChips(set, step, shown(state), false)
        expect(listed(set)).toEqual(listed(drawChips(shown(state), false)))
      }
    }),
    { examples: [['{++a++}---\n-- b\n...\n', [13, 13].map((at) => ({ at, remove: 0, insert: 'x', caret: null }))]] },
  )
})
