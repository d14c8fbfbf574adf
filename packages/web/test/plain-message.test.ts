import { checkLimit, defaultLimits } from '@stockpot/core'
import { expect, test } from 'vitest'
import { notFound } from '../../documents/src/visibility.ts'
import { recipeNotFound } from '../../library/src/recipes/recipes.ts'
import { plainMessage } from '../src/connection/plain-message.ts'

test('a person is shown no id, byte count, variable or tool', () => {
  expect(plainMessage(notFound(12).message)).toMatch(/^This document is no longer here\. [^\d(]*$/)
  expect(plainMessage(recipeNotFound(12).message)).toMatch(/^This recipe is no longer here\. [^\d(]*$/)
  expect(plainMessage(notFound('a.md').message)).toBe('The document "a.md" was not found.')
  expect.assertions(4)
  try {
    checkLimit(defaultLimits, 'attachmentBytes', 31e6, 'The size of cake.jpg in bytes')
  } catch ({ message }) {
    expect(plainMessage(message)).toMatch(/^“cake.jpg” is larger than 25 MB, which is the most\. [^\d_]*$/)
  }
})
