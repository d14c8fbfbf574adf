import { deleteCharBackward, deleteCharForward, deleteGroupBackward } from '@codemirror/commands'
import { EditorState } from '@codemirror/state'
import { anchorsAt, Characters, contentsOf, readMarks, spliceContents, startsAt } from '@stockpot/core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { marksField, setMarks } from '../src/marks/field.ts'
import { copiedText, markGuard } from '../src/marks/guard.ts'

/** An editor's state over a Y.Text. Each `{--old--}{++new++}` has a record, and other marks have none. */
function sheet(text) {
  const contents = contentsOf(new Y.Doc())
  contents.insert(0, text)
  const records = [...text.matchAll(/\{--(\w*)--\}\{\+\+(\w*)\+\+\}/g)].map(({ 1: old, 2: added, index }) => {
    const sides = { old, new: added }
    return { id: `s${index}`, ...sides, anchors: anchorsAt(new Characters(contents), startsAt(index, sides)) }
  })
  const read = () => readMarks({ id: 1, path: 'notes.txt' }, new Characters(contents), records).marks
  const editor = {
    read,
    state: EditorState.create({ doc: text, extensions: [marksField.init(read), markGuard] }),
    dispatch(transaction) {
      const splices = []
      transaction.changes.iterChanges((at, to, _from, _to, insert) => {
        splices.push({ at, remove: to - at, insert: insert.toString() })
      })
      spliceContents(contents, splices)
      editor.state = transaction.state
    },
    select(anchor, head = anchor) {
      editor.state = editor.state.update({ selection: { anchor, head } }).state
      return editor
    },
    type: (text) =>
      editor.dispatch(editor.state.update(editor.state.replaceSelection(text), { userEvent: 'input.type' })),
    text: () => contents.toString(),
  }
  return editor
}

const DAL = 'Add {--miso--}{++soy++} now.'

test('Backspace and Delete reach over a delimiter to the character that shows', () => {
  const editor = sheet(DAL)
  deleteCharBackward(editor.select(DAL.indexOf(' now')))
  expect(editor.text()).toBe('Add {--miso--}{++so++} now.')
  deleteCharForward(editor.select(4))
  expect(editor.text()).toBe('Add {--iso--}{++so++} now.')
  deleteCharBackward(editor)
  expect(editor.text()).toBe('Add{--iso--}{++so++} now.')
})

test('typing over a selection leaves the delimiters in it, unless it holds the whole suggestion', () => {
  const part = sheet(DAL).select(2, DAL.indexOf('oy'))
  part.type('X')
  part.type('Y')
  expect(part.text()).toBe('AdXY{----}{++oy++} now.')
  const whole = sheet(DAL).select(2, DAL.indexOf('now'))
  whole.type('X')
  expect(whole.text()).toBe('AdXnow.')
})

test.each([
  ['{++a++}', 4, '++}'],
  ['{++a--++}', 6, '}'],
  ['{~~a~~>b~~}', 4, '~>'],
  ['{~~a~~>b~~}', 5, '>'],
  ['{~~{~>b~~}', 4, '~'],
])('%s refuses at %i the text %s, which would be read as a delimiter', (text, at, typed) => {
  const editor = sheet(text).select(at)
  editor.type(typed)
  expect(editor.text()).toBe(text)
})

test('a suggestion in a recipe can be given an amount, a brace at a time', () => {
  const editor = sheet('{--miso--}{++soy++}').select(16)
  for (const key of '{2%tsp}') editor.type(key)
  expect(editor.read()).toMatchObject([{ state: 'edited', new: 'soy{2%tsp}' }])
})

test('copying gives no delimiters, and a whole suggestion as the text stands without it', () => {
  expect(copiedText(sheet(DAL).select(0, DAL.length).state)).toBe('Add miso now.')
  expect(copiedText(sheet(DAL).select(9, DAL.length).state)).toBe('sosoy now.')
  expect(copiedText(sheet('{++all new++}').select(0, 13).state)).toBe('all new')
})

test('whatever a person types, a mark stays whole or goes whole, and the editor knows where it is', () => {
  const text = 'a {--b--}{++cc++}{--d--}{++++} 🍅{~~e~>f~~}\n{==g==}{>>h<<} {++{"author":"Ana"}@@i++} {--j--} k'
  const keys = [deleteCharBackward, deleteCharForward, deleteGroupBackward]
  const edit = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom(...keys, ...keys, ...'x-+~>{}\n', '--}', '++}'))
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 12 }), (edits) => {
      const editor = sheet(text)
      for (const [at, length, key] of edits) {
        const before = editor.read()
        editor.state = editor.state.update({ effects: setMarks.of(before) }).state
        const units = before.flatMap(({ markup }) => markup)
        const hidden = (at) => units.some(({ from, to }) => from < at && at < to)
        // The caret cannot rest between the two halves of a replacement either.
        const between = (at) =>
          before.some(({ markup }) => markup.some(({ to }, index) => to === at && markup[index + 1]?.from === at))
        const stops = [...Array(editor.text().length + 1).keys()].filter(
          (at) => !hidden(at) && !between(at) && editor.text().slice(at).isWellFormed(),
        )
        const [from, to = from] = [stops[at % stops.length], stops[(at % stops.length) + (length % 3 ? length : 0)]]
        editor.select(from, to)
        if (typeof key === 'string') editor.type(key)
        else key(editor)

        const shape = (marks) => marks.map(({ id, from, to }) => ({ id, from, to }))
        const expected = before.filter((mark) => mark.from < from || mark.to > to).map(({ id }) => id)
        const after = editor.read().filter(({ id }) => before.some((mark) => mark.id === id))
        expect(after.map(({ id }) => id)).toEqual(expect.arrayContaining(expected))
        expect(after.map(({ state }) => state)).not.toContain('broken')
        expect(shape(editor.state.field(marksField))).toEqual(shape(after))
      }
    }),
    { numRuns: 500 },
  )
})
