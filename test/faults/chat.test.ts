import { expect, test } from 'vitest'
import { DAL, post } from '../../packages/chat/test/support/chat.ts'
import { FOREVER, messagesServer, use } from '../../packages/chat/test/support/messages-server.ts'
import { startServer } from '../support/server.ts'

test('a conversation, and what it has read, survive kill -9 in mid-answer', async () => {
  const model = await messagesServer()
  const server = await startServer({ files: { 'dal.cook': DAL }, env: model.env })
  const edit = use('edit', { file_path: 'dal.cook', old_string: '30%g', new_string: '5%g' })
  model.replies([use('read', { file_path: 'dal.cook' })], ['So far', FOREVER], [edit], ['Suggested.'])
  const answer = await post(server.url, server.token, { message: 'Less butter' })
  await expect.poll(() => answer.text).toBe('So far')
  await server.kill()
  await server.restart()
  const next = await post(server.url, server.token, { message: 'Go on', conversation_id: answer.id })
  expect((await next.ended()).text).toBe('Suggested.')
  expect(model.history()).toContain('Less butter')
  expect(await server.suggestions()).toMatchObject([{ new: '5%g' }])
})
