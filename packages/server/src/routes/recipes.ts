import { unitSystems } from '@stockpot/cooklang'
import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import { z } from 'zod'
import { type Env, pageQuery, queryNumber, readBody, readId, readQuery } from '../request.ts'

const filter = z.string().optional()
const listQuery = pageQuery.extend({
  query: filter,
  category: filter,
  tag: filter,
  ingredient: filter,
  have: z
    .string()
    .transform((names) => names.split(','))
    .optional(),
  pantry: z.stringbool().optional(),
})
const units = z.enum(unitSystems).optional()
const recipeQuery = z.object({ servings: queryNumber.optional(), units })

export function recipeRoutes({ recipes }: Library): Hono<Env> {
  return new Hono<Env>()
    .get('/api/recipes', async (c) => c.json(await recipes.list(c.var.principal, readQuery(c, listQuery))))
    .get('/api/recipes/:id', async (c) => {
      const { servings, units } = readQuery(c, recipeQuery)
      return c.json(await recipes.get(c.var.principal, readId(c), servings, units))
    })
    .get('/api/categories', async (c) => c.json(await recipes.categories(c.var.principal)))
    .put('/api/categories', async (c) => {
      const { custom } = await readBody(c, z.object({ custom: z.array(z.string()) }))
      return c.json(await recipes.setCategories(c.var.principal, custom))
    })
}
