// A local stand-in for Anthropic's Messages API: it streams scripted replies, and refuses what the real one refuses.
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, onTestFinished } from 'vitest'

const KEY = 'a-key-for-tests'
const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  500: 'api_error',
  529: 'overloaded_error',
}
const FIELDS = {
  text: ['type', 'text', 'cache_control'],
  thinking: ['type', 'thinking', 'signature'],
  tool_use: ['type', 'id', 'name', 'input', 'cache_control'],
  tool_result: ['type', 'tool_use_id', 'content', 'is_error', 'cache_control'],
}

/** The steps of a reply, beside plain strings, which are text. A promise is waited for. */
export const use = (name, input = {}) => ({ name, json: JSON.stringify(input) })
export const think = (thinking) => ({ thinking })
export const stopFor = (stop_reason) => ({ stop_reason })
export const failWith = (status) => ({ failure: status })
export const DROP = { drop: true }
export const END_EARLY = { end: true }
export const FOREVER = new Promise(() => {})
/** In place of a reply: an HTTP error, given to the SDK's retries too. */
export const refuse = (status, headers = {}, error = {}) => ({ status, headers, error })

export function gate() {
  let open = () => {}
  const opened = new Promise((resolve) => (open = resolve))
  return Object.assign(opened, { open })
}

const blocksOf = (message) =>
  typeof message?.content === 'string' ? [{ type: 'text', text: message.content }] : (message?.content ?? [])

/** Thinking is signed together with all that came before it, apart from cache marks and other thinking. */
function signatureOf(thinking, { system, tools }, messages) {
  const turns = messages.map((message) => blocksOf(message).filter(({ type }) => type !== 'thinking'))
  const signed = JSON.stringify([system, tools, turns], (key, value) => (key === 'cache_control' ? undefined : value))
  return `signed ${thinking} ${createHash('sha256').update(signed).digest('hex')}`
}

function faultIn(body) {
  const { model, max_tokens, stream, system = [], tools = [], messages, ...extra } = body
  if (Object.keys(extra).length > 0) return `${Object.keys(extra)[0]}: Extra inputs are not permitted`
  if (typeof model !== 'string' || !Number.isInteger(max_tokens) || stream !== true) return 'A field is missing'
  if (new Set(tools.map(({ name }) => name)).size !== tools.length) return 'tools: Tool names must be unique'
  for (const { name, input_schema: schema } of tools) {
    const names = [name, ...Object.keys(schema.properties ?? {})]
    if (!names.every((one) => /^[\w.-]{1,64}$/.test(one))) return `tools: ${name} has an invalid name in it`
    if (schema.type !== 'object' || schema.anyOf || schema.oneOf || schema.allOf) return `tools: ${name} is no object`
  }
  const marked = [...system, ...tools, ...messages.flatMap(blocksOf)].filter(({ cache_control }) => cache_control)
  if (marked.length > 4) return 'A maximum of 4 blocks with cache_control may be provided'
  if (messages.length > 100_000) return 'messages: too many'
  if (messages.at(-1)?.role !== 'user') return 'messages: the last must be from the user'
  const ids = messages.flatMap(blocksOf).flatMap(({ id }) => id ?? [])
  if (new Set(ids).size !== ids.length) return 'tool_use ids must be unique'
  for (const [index, message] of messages.entries()) {
    const blocks = blocksOf(message)
    if (message.role !== (index % 2 ? 'assistant' : 'user')) return `messages.${index}: roles must alternate`
    if (blocks.length === 0) return `messages.${index}: content must not be empty`
    for (const block of blocks) {
      if (!Object.keys(block).every((key) => FIELDS[block.type]?.includes(key)))
        return `messages.${index}: extra inputs`
      if (block.type === 'text' && !block.text.trim()) return `messages.${index}: text must not be blank`
      if (block.type === 'thinking' && block.signature !== signatureOf(block.thinking, body, messages.slice(0, index)))
        return `messages.${index}: the block is bound to a different conversation`
      if (!`${block.text ?? block.content}`.isWellFormed()) return 'The request body is not valid JSON'
    }
    const asked = blocksOf(messages[index - 1]).flatMap(({ id }) => id ?? [])
    const answered = blocks.flatMap(({ tool_use_id }) => tool_use_id ?? [])
    const comeFirst = blocks.slice(0, answered.length).every(({ type }) => type === 'tool_result')
    if (!comeFirst || asked.toSorted().join() !== answered.toSorted().join()) {
      return `messages.${index}: each tool_use must have one tool_result at the start of the next message`
    }
  }
}

function errorOf(status, error = {}) {
  return { type: 'error', error: { type: ERROR_TYPES[status], message: 'Scripted', ...error } }
}

let calls = 0

async function stream(response, steps, body) {
  const { model, messages } = body
  // Every event goes out in two writes, parted inside a character if it has one of several bytes.
  const send = async (data) => {
    const bytes = Buffer.from(`event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`)
    const middle = bytes.findIndex((byte) => byte > 127) + 1 || bytes.length >> 1
    response.write(bytes.subarray(0, middle))
    await nextTurn()
    await new Promise((resolve) => response.write(bytes.subarray(middle), resolve))
  }
  let [index, open, stop_reason] = [-1, undefined, undefined]
  const begin = async (content_block) => {
    if (open) await send({ type: 'content_block_stop', index })
    open = content_block?.type
    if (open) await send({ type: 'content_block_start', index: ++index, content_block })
  }
  const add = (delta) => send({ type: 'content_block_delta', index, delta })

  response.writeHead(200, { 'content-type': 'text/event-stream' })
  const usage = { input_tokens: 1, output_tokens: 1 }
  const message = { id: 'msg_1', type: 'message', role: 'assistant', model, content: [], stop_reason: null, usage }
  await send({ type: 'message_start', message })
  await send({ type: 'ping' })
  for (const step of steps) {
    if (step instanceof Promise) await step
    else if (typeof step === 'string') {
      if (open !== 'text') await begin({ type: 'text', text: '', citations: null })
      await add({ type: 'text_delta', text: step })
    } else if (step.name) {
      await begin({ type: 'tool_use', id: `toolu_${++calls}`, name: step.name, input: {}, caller: { type: 'direct' } })
      for (const partial_json of [step.json.slice(0, 7), step.json.slice(7)])
        await add({ type: 'input_json_delta', partial_json })
      stop_reason = 'tool_use'
    } else if (step.thinking) {
      await begin({ type: 'thinking', thinking: '', signature: '' })
      await add({ type: 'thinking_delta', thinking: step.thinking })
      await add({ type: 'signature_delta', signature: signatureOf(step.thinking, body, messages) })
    } else if (step.stop_reason) stop_reason = step.stop_reason
    else {
      if (step.failure) await send(errorOf(step.failure))
      return step.drop ? response.destroy() : response.end()
    }
  }
  await begin(undefined)
  await send({ type: 'message_delta', delta: { stop_reason: stop_reason ?? 'end_turn', stop_sequence: null }, usage })
  await send({ type: 'message_stop' })
  response.end()
}

/** The test fails if a request was malformed. `window` is the longest history, as JSON, that the model takes. */
export async function messagesServer({ window = Infinity } = {}) {
  const [script, requests, faults] = [[], [], []]
  let reply = []
  const server = createServer(async (request, response) => {
    const fail = (status, error = {}, headers = {}) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(errorOf(status, error)))
    if (request.method !== 'POST' || request.url !== '/v1/messages') return fail(404)
    const { authorization, 'x-api-key': key } = request.headers
    if (authorization !== `Bearer ${KEY}` || key !== KEY) return fail(401, { message: 'Invalid API key' })
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString())
    const fault = request.headers['anthropic-version'] ? faultIn(body) : 'anthropic-version: header is required'
    if (fault) faults.push(fault)
    if (fault) return fail(400, { message: fault })
    if (JSON.stringify(body.messages).length > window) return fail(400, { message: 'prompt is too long' })

    const seen = { ...body, cancelled: false }
    requests.push(seen)
    response.on('close', () => (seen.cancelled = !response.writableEnded))
    if (request.headers['x-stainless-retry-count'] === '0') reply = script.shift() ?? ['Unscripted.']
    if (reply.status) return fail(reply.status, reply.error, { 'retry-after-ms': '1', ...reply.headers })
    await stream(response, reply, body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => server.close().closeAllConnections()
  onTestFinished(() => {
    close()
    expect(faults).toEqual([])
  })
  return {
    env: { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}` },
    requests,
    close,
    /** Queues replies, each a list of steps. */
    replies: (...replies) => script.push(...replies),
    /** The tool results that the model was last sent. */
    results: () => blocksOf(requests.at(-1).messages.at(-1)),
    history: () => JSON.stringify(requests.at(-1).messages),
  }
}
