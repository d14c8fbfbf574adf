import fc from 'fast-check'
import { expect, test } from 'vitest'
import { planWholeText } from '../src/marks/changes.ts'
import { splitsCharacter } from '../src/marks/passage.ts'
import { applySplices } from '../src/splices.ts'

const unit = fc.constantFrom(
  'a',
  'bc',
  'a longer run of words',
  ' ',
  '\n',
  '\n',
  '🍲',
  '👩‍🍳',
  '\u200d',
  '\u0301',
  '🇫',
  '塩',
)
const text = fc.string({ unit, maxLength: 30, size: 'max' })
const nobody = { own: () => undefined, authorOf: () => null }

test('the edits of a whole text are apart, split no character, and add up to it', () => {
  fc.assert(
    fc.property(text, text, text, text, (start, old, fresh, end) => {
      const [before, after] = [start + old + end, start + fresh + end]
      fc.pre(before !== after)
      const { edits } = planWholeText({ path: 'a.md', text: before, marks: [] }, before, after, nobody)
      const edges = edits.flatMap(({ at }) => [at.from, at.to])
      expect(edges).toEqual(edges.toSorted((a, b) => a - b))
      expect(edges.filter((edge) => splitsCharacter(before, edge))).toEqual([])
      expect(edits.filter((edit) => edit.old === edit.new || !edit.new.isWellFormed())).toEqual([])
      const splices = edits.map((edit) => ({ at: edit.at.from, remove: edit.old.length, insert: edit.new }))
      expect(applySplices(before, splices)).toBe(after)
    }),
  )
})

test('a step that moves past others is removed and added, and they are not rewritten', () => {
  const [simmer, brown, chop] = ['Simmer the lentils.\n\n', 'Brown 50 g of butter.\n\n', 'Chop some coriander.\n\n']
  const before = `${simmer}${brown}${chop}Serve.\n`
  const after = `${chop}${simmer}${brown.replace('50', '30')}Serve.\n`
  expect(planWholeText({ path: 'a.md', text: before, marks: [] }, before, after, nobody)).toMatchObject({
    isGroup: true,
    edits: [
      { old: '', new: chop },
      { old: '50', new: '30' },
      { old: chop, new: '' },
    ],
  })
})

test('the edits of lines that are shuffled and changed add up to the new text', () => {
  const line = fc.constantFrom(
    'Add the salt.',
    'Add the miso.',
    'Stir well.',
    'Serve it hot.',
    'Serve it cold.',
    '',
    '',
  )
  const lines = fc.array(line, { maxLength: 12 }).map((all) => all.join('\n'))
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      fc.pre(before !== after)
      const { edits } = planWholeText({ path: 'a.md', text: before, marks: [] }, before, after, nobody)
      const splices = edits.map((edit) => ({ at: edit.at.from, remove: edit.old.length, insert: edit.new }))
      expect(applySplices(before, splices)).toBe(after)
    }),
    { numRuns: 1000 },
  )
})
