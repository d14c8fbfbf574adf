// Arguments that several tools take.
import { unitSystems } from '@stockpot/cooklang'
import { z } from 'zod'

export const filePath = z.string().describe('The path of a document in the library, such as "mains/dal.cook".')
export const receipt = z
  .string()
  .optional()
  .describe(
    'The receipt from reading this document, which names the version that you read. Always pass it with content or delete.',
  )
export const slug = z.string().describe('The slug of a recipe, from recipe_list, such as "red-lentil-dal".')
export const category = z.string().describe('One of the categories that recipe_list gives, such as "mains".')
export const units = z
  .enum(unitSystems)
  .optional()
  .describe('Convert the amounts to these measures. Otherwise they keep those of the recipe.')
export const servings = z.number().positive().optional().describe('Scale the amounts to this many servings.')
