import fc from 'fast-check'
import { expect, test } from 'vitest'
import { RecordSet } from '../src/marks/record-set.ts'

test('changes and complete lists give the same records in any order, and when repeated', () => {
  const messages = [
    [
      { revision: 1, complete: true },
      { a: 'a1', b: 'b1' },
    ],
    [{ revision: 2 }, { a: null, c: 'c2' }],
    [
      { revision: 4, complete: true },
      { c: 'c2', d: 'd3' },
    ],
    [{ revision: 5 }, { c: 'c5', e: 'e5' }],
    [{ revision: 6 }, { e: null }],
  ]
  const twice = [...messages, ...messages]
  const property = fc.property(fc.shuffledSubarray(twice, { minLength: twice.length }), (shuffled) => {
    const set = new RecordSet()
    for (const [changes, records] of shuffled) set.apply(changes, records)
    expect(set.records.sort()).toEqual(['c5', 'd3'])
  })
  fc.assert(property, { seed: 1 })
})
