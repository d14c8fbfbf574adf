import { LONGEST_BATCH, MOST_LINES, MOST_MOVES } from '@stockpot/core'
import { z } from 'zod'

const id = z.int().positive()
const word = z.string().max(200)
const store = z.object({ id: word, epoch: word })
const lineEnd = z.enum(['\n', '\r\n', '\r'])
const file = {
  path: z.string(),
  text: z.string(),
  format: z
    .object({
      encoding: z.enum(['utf-16le', 'utf-16be', 'windows-1252']).optional(),
      bom: z.literal(true).optional(),
      lineEnd: lineEnd.optional(),
      otherEnds: z.record(word, lineEnd).optional(),
    })
    .default({}),
}

const save = z.discriminatedUnion('action', [
  z.object({ action: z.literal('create'), ...file }),
  z.object({
    action: z.literal('edit'),
    id,
    key: word.min(1),
    ...file,
    ancestor: z.string().optional(),
    doubtful: z.array(z.string()).max(MOST_LINES).optional(),
    latest: z.string().optional(),
    marks: z.boolean().optional(),
    git: z.boolean().optional(),
    since: z.iso.datetime().optional(),
  }),
  z.object({
    action: z.literal('move'),
    moves: z.array(z.object({ id, path: z.string() })).max(MOST_MOVES),
    emptied: z.boolean().optional(),
  }),
  z.object({ action: z.literal('trash'), id, hash: word }),
])

/** The body of `POST /api/sync/save`. */
export const saveRequest = z.object({ store, saves: z.array(save).max(LONGEST_BATCH) })
