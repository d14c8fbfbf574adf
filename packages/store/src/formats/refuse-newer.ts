import { StockpotError } from '@stockpot/core'

export function refuseNewerFormat(format: number, newest: number): void {
  if (format <= newest) return
  throw new StockpotError(
    'unavailable',
    `This store has format ${format}, from a newer release of Stockpot; this release reads up to format ${newest}. Upgrade Stockpot. The store was not changed.`,
  )
}
