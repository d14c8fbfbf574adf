import { type ShoppingChange, unitSystems } from '@stockpot/cooklang'
import { StockpotError } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { Hono } from 'hono'
import { z } from 'zod'
import { type Env, readBody, readQuery } from '../request.ts'

const units = z.enum(unitSystems).optional()
const name = z.string().trim().min(1).max(500)
const [id, list, servings] = [z.int().min(1), z.int().min(1).max(1e8), z.number().min(0.001).max(1e6).optional()]
const flag = z.boolean().optional()
const keys = z.array(z.string()).max(5000)
const text = z
  .string()
  .max(1e6)
  .refine((given) => given.isWellFormed())

const recipes = z.array(z.object({ slug: z.string(), servings: z.number().optional() }))
const sum = z.object({ recipes: recipes.optional(), menu: z.string().optional(), units })
const entry = z.object({ slug: z.string().optional(), servings, menu: z.string().optional(), item: name.optional() })
const change: z.ZodType<ShoppingChange> = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['add', 'update']), id, servings, menu: text.optional(), undo: flag }),
  z.object({ type: z.literal('item'), text: name, again: flag }),
  z.object({ type: z.literal('remove'), keys }),
  z.object({ type: z.literal('tick'), list, name: text, checked: z.boolean(), amounts: z.array(text) }),
  z.object({ type: z.literal('finish'), list, keys, keep: flag }),
  z.object({ type: z.literal('restore'), lines: text, checked: text.optional() }),
  z.object({ type: z.literal('aisle'), name: text, aisle: name }),
  z.object({
    type: z.literal('stock'),
    name: text,
    quantity: z.string().max(500).nullable(),
    place: text.optional(),
    expires: z.iso.date().optional(),
  }),
])

export function shoppingRoutes(library: Library): Hono<Env> {
  const { shopping } = library
  return new Hono<Env>()
    .post('/api/shopping-list', async (c) => {
      const { principal } = c.var
      const { recipes, menu, units } = await readBody(c, sum)
      if (recipes && menu !== undefined) throw new StockpotError('invalid', 'Give recipes or menu, not both.')
      if (recipes) return c.json(await library.recipes.shoppingList(principal, recipes, units))
      return c.json(
        await (menu === undefined ? shopping.list(principal, units) : shopping.forMenu(principal, menu, units)),
      )
    })
    .get('/api/shopping', async (c) =>
      c.json(await shopping.list(c.var.principal, readQuery(c, z.object({ units })).units)),
    )
    .post('/api/shopping/entries', async (c) => {
      const { slug, servings, menu, item } = await readBody(c, entry)
      const [only, second] = [slug && { slug, servings }, menu && { menu }, item && { item }].filter((each) => !!each)
      if (!only || second) throw new StockpotError('invalid', 'Give one of slug, menu and item.')
      await shopping.add(c.var.principal, only)
      return c.json(await shopping.list(c.var.principal))
    })
    .put('/api/shopping/checked', async (c) => {
      const body = await readBody(c, z.object({ name, checked: z.boolean() }))
      await shopping.check(c.var.principal, body.name, body.checked)
      return c.json(await shopping.list(c.var.principal))
    })
    .post('/api/shopping/changes', async (c) => {
      const { changes } = await readBody(c, z.object({ changes: z.array(change).max(200) }))
      return c.json(await shopping.change(c.var.principal, changes))
    })
    .post('/api/shopping/sources', async (c) => {
      const { ids } = await readBody(c, z.object({ ids: z.array(id).max(200).default([]) }))
      return c.json(await shopping.sources(c.var.principal, ids))
    })
}
