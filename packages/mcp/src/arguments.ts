import type { Tool as Listing } from '@modelcontextprotocol/sdk/types.js'
import type { Limits } from '@stockpot/core'
import { checkJson, quote, StockpotError } from '@stockpot/core'
import { z } from 'zod'

const MOST_FAULTS = 5

/** The part of JSON Schema that the tools use. */
interface JsonSchema {
  type?: string | string[]
  description?: string
  enum?: unknown[]
  default?: unknown
  properties?: Record<string, JsonSchema>
  required?: string[]
  items?: JsonSchema
}

interface Signature<T> {
  name: string
  schema: z.ZodType<T>
  inputSchema: JsonSchema
  absent?: Record<string, string>
}

export function jsonSchemaOf(schema: z.ZodType): Listing['inputSchema'] {
  // Without `$schema`, since the SDK's client knows only draft 7, and these schemas mean the same in both drafts.
  const { $schema: _, ...listed } = z.toJSONSchema(schema, {
    io: 'input',
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum
    },
  })
  return listed as Listing['inputSchema']
}

export function readArguments<T>(signature: Signature<T>, given: unknown, limits: Limits): T {
  const { name, schema, inputSchema } = signature
  // Strings that hold JSON share one set of limits, or many of them could each come just under it.
  let spent = 0
  const check = (json: string): void => {
    spent += checkJson(limits, Buffer.from(json), `the arguments of ${name}`, spent)
  }
  const parsed = schema.safeParse(asMeant(given, inputSchema, check), { reportInput: true })
  if (parsed.success) return parsed.data
  const faults = parsed.error.issues
    .slice(0, MOST_FAULTS)
    .flatMap((issue) => describeIssue(issue, signature))
    .slice(0, MOST_FAULTS)
  const names = Object.keys(inputSchema.properties ?? {}).map((key) =>
    inputSchema.required?.includes(key) ? key : `${key} (optional)`,
  )
  throw new StockpotError('invalid', `${faults.join(' ')} Call ${name} again; it takes ${names.join(', ')}.`)
}

/** Hosts and models send numbers, booleans and lists as strings, and null for what they mean to leave out. */
function asMeant(given: unknown, schema: JsonSchema | undefined, check: (json: string) => void): unknown {
  if (schema === undefined || schema.type === 'string') return given
  const value = typeof given === 'string' ? decoded(given, schema, check) : given
  if (Array.isArray(value)) return value.map((item) => asMeant(item, schema.items, check))
  if (typeof value !== 'object' || value === null) return value
  const entries = Object.entries(value).flatMap(([key, item]) => {
    const property = schema.properties?.[key]
    const isLeftOut = item === null || (item === '' && (property?.type !== 'string' || property.enum))
    return property && isLeftOut ? [] : [[key, asMeant(item, property, check)]]
  })
  return Object.fromEntries(entries)
}

function decoded(text: string, { type }: JsonSchema, check: (json: string) => void): unknown {
  if (type === 'number' || type === 'integer') return text.trim() && Number.isFinite(Number(text)) ? Number(text) : text
  check(text)
  try {
    return JSON.parse(type === 'boolean' ? text.toLowerCase() : text)
  } catch {
    return text
  }
}

function describeIssue(issue: z.core.$ZodIssue, { absent = {} }: Signature<unknown>): string[] {
  const place = z.core.toDotPath(issue.path)
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.slice(0, MOST_FAULTS).map((key) => {
      if (Object.hasOwn(absent, key)) return `There is no ${key}. ${absent[key]}`
      return `There is no argument ${quote(key)}${place && ` in ${place}`}.`
    })
  }
  if (issue.input === undefined) return [`${place} is missing.`]
  return [`${place}: ${issue.message}.`]
}
