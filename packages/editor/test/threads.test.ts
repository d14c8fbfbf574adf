import { expect, test } from 'vitest'
import { matchingNames, mentionBefore, splitAtMentions } from '../src/threads/mentions.ts'
import { stack } from '../src/threads/stacking.ts'

test('an @ starts a mention unless it is inside a word', () => {
  expect(mentionBefore('Ask @Mary A, please', 11)).toEqual({ from: 4, typed: 'Mary A' })
  for (const text of ['nan@example', 'bake @ 200', '@Sam\nand', 'no sign'])
    expect(mentionBefore(text, text.length)).toBeUndefined()
})

test('names match from the start of any word, whatever their case and accents', () => {
  const everyone = ['Sous-chef', 'Chloé', 'Michel'].map((name) => ({ name }))
  const offered = (typed) => matchingNames(everyone, typed).map(({ name }) => name)
  expect(offered('ch')).toEqual(['Chloé', 'Sous-chef'])
  expect(offered('CHLOE')).toEqual(['Chloé'])
})

test('a mention is picked out whole, whatever signs the name holds', () => {
  expect(splitAtMentions('@Sam (2) and @sam, not @Samuel', ['Sam', 'Sam (2)'])).toEqual([
    '',
    '@Sam (2)',
    ' and ',
    '@sam',
    ', not @Samuel',
  ])
})

test('cards never overlap, and the active one stands beside its passage', () => {
  const boxes = [200, 210, 220, 900].map((wanted) => ({ wanted, height: 100 }))
  expect(stack(boxes, -1)).toEqual([200, 310, 420, 900])
  expect(stack(boxes, 1)).toEqual([100, 210, 320, 900])
  const atTheTop = [0, 30].map((wanted) => ({ wanted, height: 100 }))
  expect(stack(atTheTop, 1)).toEqual([10, 120])
})
