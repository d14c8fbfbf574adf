import { readConversation } from '@stockpot/core'
import { expect, test } from 'vitest'
import { site } from '../../server/test/support/site.ts'
import { Conversations } from '../src/conversations.ts'

test('a very long conversation comes in pages, which join to the whole', async () => {
  const { library, owner } = await site()
  const [conversations, principal] = [new Conversations(library), await library.credentials.owner()]
  let id: string | undefined
  for (const message of ['a', 'b', 'c']) {
    const lease = await (id ? conversations.resume(principal, id) : conversations.start(principal, message))
    await lease.save({ message, events: [{ event: 'chunk', data: { text: 'x'.repeat(9e6) } }], messages: [] })
    await lease.release()
    id = lease.id
  }
  const lengths = []
  const whole = await readConversation(async (cursor = '') => {
    const { json } = await owner.get(`/api/conversations/${id}?cursor=${cursor}`)
    lengths.push(json.exchanges.length)
    return json
  })
  expect([lengths, whole.exchanges.map(({ message }) => message)]).toEqual([
    [2, 1],
    ['a', 'b', 'c'],
  ])
})
