import { expect, test } from 'vitest'
import { follow, placeAt } from '../src/recipe/place.ts'
import { steppedServings } from '../src/recipe/shown.ts'
import { clockFace, extended, isDue, millisecondsLeft, toggled } from '../src/timers/clock.ts'
import { distinct, purposeOf } from '../src/timers/naming.ts'

const rice = { key: 'rice', label: 'Rice', recipe: 'Dal', deadline: 60_000 }

test('a paused timer loses no time and never rings', () => {
  const paused = toggled(rice, 20_000)
  expect(isDue(paused, 1e9)).toBe(false)
  expect(millisecondsLeft(toggled(paused, 500_000), 510_000)).toBe(30_000)
})

test('a minute added to a timer that rang long ago is a whole minute', () => {
  expect(millisecondsLeft(extended(rice, 60_000, 900_000), 900_000)).toBe(60_000)
  expect(millisecondsLeft(extended(rice, 60_000, 10_000), 10_000)).toBe(110_000)
})

test('the clock shows 0:00 only when the time is over', () => {
  expect([-5, 0, 1, 59_001, 3_845_000].map(clockFace)).toEqual(['0:00', '0:00', '0:01', '1:00', '1:04:05'])
})

test('servings step by ones, and by halves below one', () => {
  expect([2.5, 2, 1, 0.5, 0.25].map((servings) => steppedServings(servings, -1))).toEqual([2, 1, 0.5, 0.25, 0.25])
  expect([0.25, 0.5, 0.75, 1, 2.5].map((servings) => steppedServings(servings, 1))).toEqual([0.5, 1, 1, 2, 3])
})

test.each([
  [
    'a step is added above',
    [
      ['Chop', 'Fry it', 'Serve'],
      ['Wash', 'Chop', 'Fry it', 'Serve'],
    ],
    1,
    2,
  ],
  [
    'the step is edited, and another has only words of its own',
    [
      ['Fry it and serve hot', 'Serve'],
      ['Fry it and serve ho', 'Serve'],
    ],
    0,
    0,
  ],
  [
    'two steps read the same',
    [
      ['Add rice', 'Stir', 'Add stock', 'Stir'],
      ['Wash', 'Chop', 'Add rice', 'Stir', 'Add stock', 'Stir'],
    ],
    3,
    5,
  ],
  [
    'the step is cut and pasted',
    [
      ['Chop', 'Fry', 'Serve'],
      ['Chop', 'Serve'],
      ['Fry', 'Chop', 'Serve'],
    ],
    1,
    0,
  ],
  [
    'the step is written anew, and then moves',
    [
      ['Chop', 'Fry'],
      ['Chop', 'Bake'],
      ['Wash', 'Chop', 'Bake'],
    ],
    1,
    2,
  ],
])('a cook keeps the place when %s', (_, [first, ...later], from, to) => {
  expect(later.reduce((place, steps) => follow(steps, place), placeAt(first, from)).step).toBe(to)
})

test.each([
  ['Fry the onions for ', 'Fry the onions'],
  [', then simmer for about ', 'simmer'],
  ['In a large pan, brown the meat, stirring often, for ', 'brown the meat'],
  ['Drain. Bake at 200°C for ', 'Bake at 200°C'],
  [' or ', ''],
])('a timer after %j is called %j', (text, name) => {
  expect(purposeOf([{ type: 'text', text }, { type: 'timer' }], 1)).toBe(name)
})

test('no two timers have one name', () => {
  expect(distinct('Simmer', ['Simmer', 'Simmer (2)'])).toBe('Simmer (3)')
})
