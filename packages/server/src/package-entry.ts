import type * as Public from './public-types.ts'
import { openStockpot } from './stockpot.ts'

export const createStockpot: typeof Public.createStockpot = async (options) => {
  const { attach, handleRequest, handleUpgrade, session, close } = await openStockpot(options)
  return { attach, handleRequest, handleUpgrade, session, close }
}
