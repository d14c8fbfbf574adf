import { expect, test } from 'vitest'
import { findMentions } from '../src/index.ts'

const NAMES = ['Sam', 'Sam Lee', 'Zoë', 'Ada (token)', '小明', 'salt']

test.for([
  ['@sam, and (@SAM LEE).', ['Sam', 'Sam Lee'], []],
  ['@Sam Leeds', ['Sam'], []],
  ["@Sam's idea, @Samuel and @Sam-2", ['Sam'], ['Samuel', 'Sam-2']],
  ['@Zoe\u0308 @Ada (token)?', ['Zoë', 'Ada (token)'], []],
  ['请@小明看看', ['小明'], []],
  ['mail bo@sam.example, or see https://x.example/@Sam', [], []],
  ['Use @salt{1%g} and @olive oil{2%tbsp}, @ 200 °C', [], []],
])('mentions in %j', ([text, names, unknown]) => {
  expect(findMentions(text, NAMES)).toEqual({ names, unknown })
})
