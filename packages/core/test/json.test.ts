import fc from 'fast-check'
import { expect, test } from 'vitest'
import { measureJson } from '../src/json.ts'

function shapeOf(value) {
  if (typeof value !== 'object' || value === null) return { values: 1, longestList: 0, depth: 0 }
  const inner = Object.values(value).map(shapeOf)
  return {
    values: inner.reduce((sum, { values }) => sum + values, 1),
    longestList: Math.max(Array.isArray(value) ? value.length : 0, ...inner.map(({ longestList }) => longestList)),
    depth: 1 + Math.max(0, ...inner.map(({ depth }) => depth)),
  }
}

test('JSON measures as what it parses to, whatever its strings hold', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.nat(2), (value, indent) => {
      expect(measureJson(Buffer.from(JSON.stringify(value, null, indent)))).toEqual(shapeOf(value))
    }),
    { examples: [[['\\', '"[,{', { '\\"': [] }], 0]] },
  )
})

test('a long string ends at its own quote, wherever backslashes and quotes fall in it', () => {
  const long = fc.string({ unit: fc.constantFrom('\\', '"', ',', 'a'.repeat(15), '\\'.repeat(17)), maxLength: 20 })
  fc.assert(
    fc.property(fc.array(long), (value) => {
      expect(measureJson(Buffer.from(JSON.stringify(value)))).toEqual(shapeOf(value))
    }),
  )
  expect(measureJson(Buffer.from(`["${'a,'.repeat(50)}`)).values).toBe(2)
})
