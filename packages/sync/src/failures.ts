import { isRefusal, type StockpotError } from '@stockpot/core'

/** Whether waiting and connecting again may cure a failure. */
export function isTransient(error: unknown): boolean {
  return isRefusal(error, 'unavailable') || isRefusal(error, 'rate_limited') || isOtherStore(error)
}

export function isOtherStore(error: unknown): boolean {
  return isRefusal(error) && error.details?.store !== undefined
}

/** Whether sync can report a failure and go on with other files: a refusal of one, or an error of the file system. */
export function concernsOneFile(error: unknown): error is StockpotError | NodeJS.ErrnoException {
  if (!isRefusal(error)) return error instanceof Error && 'syscall' in error
  return !isTransient(error) && error.code !== 'unauthorized' && error.details?.stops !== true
}
