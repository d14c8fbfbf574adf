import type { Logger } from '@stockpot/core'
import { checked, defaultLimits, type Limits, limitsFrom, quote, StockpotError } from '@stockpot/core'
import { z } from 'zod'
import { createLogger } from './logger.ts'

export interface Options {
  data?: string
  databaseUrl?: string
  publicUrl?: string
  allowOrigins?: readonly string[]
  /** The name that the server is told to listen on, which requests may then carry as their Host. */
  host?: string
  ownerToken?: string
  logger?: Logger
  /** Over those of the environment. */
  limits?: Partial<Limits>
}

export interface Settings {
  location: { data: string } | { databaseUrl: string }
  publicUrl: URL | undefined
  allowOrigins: string[]
  host: string | undefined
  ownerToken: string | undefined
  logger: Logger
  limits: Limits
}

const isLogger = (value: unknown): boolean =>
  ['info', 'warn', 'error'].every((level) => typeof Object(value)[level] === 'function')

const optionsSchema = z
  .strictObject({
    data: z.string(),
    databaseUrl: z.string(),
    publicUrl: z.string(),
    allowOrigins: z.array(z.string()),
    host: z.string(),
    ownerToken: z.string(),
    logger: z.custom<Logger>(isLogger, 'expected an object with info, warn and error'),
    limits: z.partialRecord(z.enum(Object.keys(defaultLimits)), z.int().positive()),
  })
  .partial()

export function settingsFrom(given: Options | undefined, environment: NodeJS.ProcessEnv): Settings {
  const options = checked(optionsSchema, given ?? {}, 'object of options')
  const ownerToken = options.ownerToken || environment.STOCKPOT_OWNER_TOKEN || undefined
  if (ownerToken !== undefined && !/^[!-~]+$/.test(ownerToken)) {
    const fault = "The owner's token holds a space or a character that is not ASCII, which HTTP cannot carry."
    throw new StockpotError('invalid', `${fault} Use letters, digits and punctuation.`)
  }
  return {
    location: locationOf(options),
    publicUrl: options.publicUrl ? originOf(options.publicUrl, 'the public URL') : undefined,
    allowOrigins: (options.allowOrigins ?? []).map((given) => originOf(given, 'an allowed origin').origin),
    host: options.host,
    ownerToken,
    logger: options.logger ?? createLogger(),
    limits: { ...limitsFrom(environment), ...options.limits },
  }
}

function locationOf({ data, databaseUrl }: Options): Settings['location'] {
  if (data && !databaseUrl) return { data }
  if (databaseUrl && !data) return { databaseUrl }
  const fault = data ? 'The store has two locations' : 'The store has no location'
  throw new StockpotError('invalid', `${fault}. Give either data (a folder) or databaseUrl (PostgreSQL).`)
}

function originOf(given: string, use: string): URL {
  const url = URL.canParse(given) ? new URL(given) : undefined
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` && !url.host.includes('*')) return url
  throw new StockpotError(
    'invalid',
    `${quote(given)} cannot be ${use}. Give a scheme and a host with no path, like "https://recipes.example.com".`,
  )
}
