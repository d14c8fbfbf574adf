import { quote, StockpotError } from './errors.ts'

const MB = 1024 * 1024

/** Every limit, with its default and what it counts. `STOCKPOT_LIMIT_DOCUMENT_BYTES` and so on change them. */
export const limitTable = {
  documentBytes: [5 * MB, 'One document: its text as UTF-8, and all other content of its Y.Doc'],
  documentPieces: [250_000, 'Pieces in one Y.Doc or update: runs of text, live or deleted, and other values'],
  clientsPerUpdate: [10_000, 'Yjs clients whose writing one update holds'],
  frameBytes: [16 * MB, 'One websocket message or JSON request body'],
  listItems: [20_000, 'Items in one list of a request or an awareness message'],
  jsonValues: [100_000, 'Values in one JSON request body, counting every item and field'],
  nestingDepth: [64, 'Levels of nesting in a request, or in a value in a Y.Doc'],
  attachmentBytes: [25 * MB, 'One attachment'],
  pathBytes: [1024, 'A path, as UTF-8'],
  pathDepth: [64, 'Folders in a path'],
  noteChars: [4000, "A suggestion's note, a change set's title or a reviewer's reason"],
  commentChars: [10_000, 'One comment in a thread'],
  openThreads: [2000, 'Open threads in one document'],
  openThreadBytes: [2 * MB, 'The open threads of one document, as stored'],
  webhooks: [100, 'Webhooks in the library'],
  changesPerSet: [500, 'Changes in one change set'],
  recipesPerShoppingList: [200, 'Recipes in one shopping list'],
  suggestionsPerPrincipal: [
    10_000,
    'Suggestions, new files included, that one person or agent has pending or withdrew in 7 days',
  ],
  suggestionBytesPerPrincipal: [32 * MB, 'The size of those suggestions, as stored'],
  suggestedLinks: [25_000, 'New link targets in the pending suggestions of one document'],
  patternChars: [2000, 'A grep pattern, a glob or a search query'],
  patternMs: [5000, 'Milliseconds that one grep or glob may take'],
  mainThreadBytes: [64 * 1024, 'Text that one call handles on the main thread; more goes to a worker'],
  workerMs: [300_000, 'Milliseconds that one job in a worker may take'],
  workerMemoryBytes: [1024 * MB, 'The heap of one worker'],
  awarenessBytes: [64 * 1024, 'One awareness state'],
  awarenessStatesPerSocket: [
    64,
    'Awareness states that one socket may announce, with those that left in the last 30 seconds',
  ],
  socketQueueBytes: [64 * MB, 'What may wait to be sent to one socket before it is closed as too slow'],
  socketBufferBytes: [256 * MB, 'What is held for all websockets together; never less than four times the frame limit'],
  socketsPerCredential: [20_000, 'Open websockets for one credential, on one node'],
  sessionsPerCredential: [1000, 'MCP sessions for one credential; the least recently used gives way'],
  httpMemoryBytes: [128 * MB, 'Large HTTP bodies and answers that are held for all clients together, on one node'],
  requestsPerMinute: [60_000, 'HTTP requests a minute for one credential, on one node'],
  failedSignInsPerMinute: [120, 'Wrong credentials a minute from one address, or short ones from all, on one node'],
  importUnpackedBytes: [500 * MB, 'What one imported archive may unpack to'],
  fetchBytes: [10 * MB, 'A web page that the server fetches, once decompressed'],
  fetchMs: [20_000, 'Milliseconds that one fetch may take, with its redirects'],
  fetchRedirects: [5, 'Redirects that one fetch follows'],
  chatMessageChars: [100_000, 'One message to the assistant, in characters'],
  chatTurnsPerMessage: [20, 'Model calls to answer one message'],
  chatTurnsPerDay: [2000, 'Model calls in a UTC day for one credential and the apps that it connected'],
  chatReplyTokens: [16_000, 'Tokens in one reply of the model'],
  chatSilenceMs: [240_000, 'Milliseconds for which the model may send nothing'],
  chatHistoryChars: [300_000, 'Characters of a conversation that the model is sent; the oldest give way'],
} as const satisfies Record<string, readonly [number, string]>

/** Typed or imported marks beyond this many are kept as plain text. It is fixed, because browsers must agree on it. */
export const MOST_LOOSE_MARKS = 10_000

export type Limits = Record<keyof typeof limitTable, number>

export const defaultLimits = Object.fromEntries(
  Object.entries(limitTable).map(([name, [value]]) => [name, value]),
) as Limits

export function limitVariable(name: keyof Limits): string {
  return `STOCKPOT_LIMIT_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`
}

/** Refuses `amount` if it is past the limit, naming the limit and how to raise it. */
export function checkLimit(
  limits: Limits,
  name: keyof Limits,
  amount: number,
  what: string,
  advice = 'Make it smaller, or ask the owner to raise the limit.',
): void {
  if (amount <= limits[name]) return
  const message = `${what}: ${amount} is over the limit of ${limits[name]} (${limitVariable(name)}).`
  throw new StockpotError('too_large', `${message} ${advice}`, { limit: name })
}

export function limitsFrom(environment: Record<string, string | undefined>): Limits {
  const limits = { ...defaultLimits }
  for (const name of Object.keys(limits) as (keyof Limits)[]) {
    const value = environment[limitVariable(name)]
    if (!value) continue
    if (!/^[1-9]\d*$/.test(value)) {
      throw new StockpotError('invalid', `${limitVariable(name)} is ${quote(value)}. Give a whole number above 0.`)
    }
    limits[name] = Number(value)
  }
  return limits
}
