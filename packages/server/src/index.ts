export { createLogger } from './logger.ts'
export { type OpenStockpot, openStockpot } from './stockpot.ts'
