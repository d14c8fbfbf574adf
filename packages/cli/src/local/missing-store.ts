import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { StockpotError } from '@stockpot/core'
import type { TargetOptions } from '../options.ts'
import { locationOf } from './locations.ts'

/** Opening a mistyped data folder would make an empty store, and all would seem well. */
export async function refuseMissingStore(options: TargetOptions): Promise<void> {
  const location = locationOf(options)
  if (options.url || !('data' in location)) return
  const { DATABASE_FILE } = await import('@stockpot/store')
  if (existsSync(join(location.data, DATABASE_FILE))) return
  throw new StockpotError('not_found', `There is no store in ${location.data}. Give its folder with --data.`)
}
