import { checkLimit, defaultLimits } from '@stockpot/core'
import { expect, test } from 'vitest'
import { notFound } from '../../documents/src/visibility.ts'
import { recipeNotFound } from '../../library/src/recipes/recipes.ts'
import { randomName } from '../../store/src/random-name.ts'
import { plainMessage } from '../src/connection/plain-message.ts'

test('a person is shown no id, byte count, variable or tool', () => {
  expect(plainMessage(notFound(12).message)).toMatch(/^This document is no longer here\. [^\d(]*$/)
  expect(plainMessage(recipeNotFound(12).message)).toMatch(/^This recipe is no longer here\. [^\d(]*$/)
  expect(plainMessage(notFound('a.md').message)).toBe('The document "a.md" was not found.')
  expect.assertions(4)
  try {
    checkLimit(defaultLimits, 'attachmentBytes', 31e6, 'The size of cake.jpg in bytes')
  } catch ({ message }) {
    expect(plainMessage(message)).toMatch(/^“cake.jpg” is 29.6 MB, and the most is 25 MB\. [^\d_]*$/)
  }
})

test.each([
  [`Suggestion s${randomName(6)} was already accepted by Ada.`, 'This suggestion was already accepted by Ada.'],
  [`Its suggestion s${randomName(6)} is not among these.`, 'Its suggestion is not among these.'],
  [
    `Change set c${randomName(6)} was left whole. Someone has typed in suggestion s12-7. Review it, and send that text as "seen".`,
    'This change set was left whole. Someone has typed in a suggestion. Review it.',
  ],
  [
    'Whoever runs the server can let it through with STOCKPOT_FETCH_ALLOW=nas.local:80.',
    'Whoever runs the server can let it through.',
  ],
  [
    'It refused the API key. Check ANTHROPIC_API_KEY on the server.',
    'It refused the API key. Tell whoever runs Stockpot.',
  ],
  ['This suggestion stays.', 'This suggestion stays.'],
])('message %# is put plainly', (message, plain) => {
  expect(plainMessage(message)).toBe(plain)
})
