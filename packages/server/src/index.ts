export { createLogger } from './logger.ts'
export { networkUrl } from './network-url.ts'
export { type OpenStockpot, openStockpot } from './stockpot.ts'
