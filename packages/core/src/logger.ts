/** The part of pino's logger that Stockpot uses. */
export type Logger = Record<'info' | 'warn' | 'error', (fields: object, message: string) => void>
