import { expect, onTestFinished, vi } from 'vitest'
import { ownerToken, site } from '../../../server/test/support/site.ts'
import { messagesServer } from './messages-server.ts'

export const DAL = '---\ntitle: Dal\nservings: 2\n---\nSimmer @lentils{200%g} with @butter{30%g} for ~{20%minutes}.\n'

/** Posts a message. `events` grows as they come, and `ended` checks that exactly one final event closed the stream. */
export async function post(url, token, body) {
  const leave = new AbortController()
  const response = await fetch(`${url}/api/chat`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
    signal: leave.signal,
  })
  const answer = {
    response,
    id: response.headers.get('stockpot-conversation-id'),
    raw: '',
    get events() {
      return [...answer.raw.matchAll(/^event: (\w+)\ndata: ([^\n]*)\n\n/gm)].map(([, name, data]) => [
        name,
        JSON.parse(data),
      ])
    },
    get text() {
      return answer.events.map(([, { text = '' }]) => text).join('')
    },
    get error() {
      return answer.events.find(([name]) => name === 'error')?.[1].message
    },
    leave: () => leave.abort(),
    async ended() {
      await reading
      const finals = answer.events.filter(([name]) => name === 'done' || name === 'error')
      if (response.ok) expect(finals).toEqual([answer.events.at(-1)])
      return answer
    },
  }
  const reading = (async () => {
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) answer.raw += text
  })()
  reading.catch(() => {})
  return answer
}

/** A server in this process, with a scripted model. */
export async function chatSite(files = { 'mains/dal.cook': DAL }, { window, ...options } = {}) {
  const model = await messagesServer({ window })
  for (const [name, value] of Object.entries({ STOCKPOT_MODEL: '', ...model.env })) vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
  const server = await site(files, options)
  const begin = (message, { token = ownerToken, ...rest } = {}) => post(server.url, token, { message, ...rest })
  return { ...server, model, begin, say: async (message, options = {}) => (await begin(message, options)).ended() }
}
