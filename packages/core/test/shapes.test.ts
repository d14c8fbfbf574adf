import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { otherShapesOf } from '../src/shapes/find.ts'

/** As a server has it: from an update, which names no root's type. */
function received(write) {
  const [sent, doc] = [new Y.Doc(), new Y.Doc()]
  write(sent)
  Y.applyUpdate(doc, Y.encodeStateAsUpdate(sent))
  return otherShapesOf(doc)
}

const paragraph = () => [new Y.XmlElement('paragraph')]

test('text and rich text outside the contents are named', () => {
  expect(received((doc) => doc.getText('monaco').insert(0, 'Hi'))).toEqual(['Y.Text("monaco")'])
  expect(received((doc) => doc.getXmlFragment('default').push(paragraph()))).toEqual(['Y.XmlFragment("default")'])
  expect(received((doc) => doc.getXmlFragment('contents').push(paragraph()))).toEqual(['Y.XmlFragment("contents")'])
})

test("a program's own data is named only where there is no text", () => {
  const data = (doc) => {
    doc.getMap('meta').set('theme', 'dark')
    doc.getArray('cells').push([1])
  }
  expect(received(data)).toEqual(['Y.Array("cells")', 'Y.Map("meta")'])
  expect(received((doc) => [data(doc), doc.getText('contents').insert(0, 'Hi')])).toEqual([])
})

test('what has been emptied is not named, and a long list is cut', () => {
  expect(received((doc) => [doc.getText('monaco').insert(0, 'Hi'), doc.getText('monaco').delete(0, 2)])).toEqual([])
  const many = received((doc) => Array.from({ length: 99 }, (_, n) => doc.getText(`${n}\n`.repeat(99)).insert(0, 'Hi')))
  expect(many).toHaveLength(5)
  expect(many.join()).toMatch(/^.{1,400}$/)
})
