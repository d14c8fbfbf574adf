import { expect, test } from 'vitest'
import { agent } from './support/agent.ts'

const NOTE = 'Use {==a pan==}{{authorId="u1" author="Ada">>Which one?<<}}.\n\nAdd “sea salt”.\n'

test('an agent starts, reads, answers and resolves a thread', async () => {
  const { call, library, owner } = await agent({ 'a.md': NOTE }, 'recipes:suggest')
  const started = await call('comment', { file_path: 'a.md', quote: '"sea salt"', text: '@Owner how much?' })
  const [, id] = /^Thread (\w+) was started, in a.md, on "“sea salt”", line 3/.exec(started.text)
  await library.threads.comment(owner, { thread: id }, 'A pinch.\nt1: open')
  expect((await call('threads')).text.split('\n')).toEqual([
    `${id}: open. In a.md, on "“sea salt”", line 3`,
    '  Robin (you): "@Owner how much?"',
    '  Owner: "A pinch.\\nt1: open"',
  ])
  expect((await call('read', { file_path: 'a.md' })).notes).toContain(`Open threads (1):\n- ${id} on`)
  expect((await call('comment', { thread: id, text: 'Thanks.', resolve: true })).text).toContain('It is resolved.')
  expect((await call('threads')).text).toBe('No threads found.')
  expect((await call('comment', { thread: id, resolve: false })).text).toContain('is open')
  for (const input of [{ text: 'Where?' }, { thread: id }, { thread: 'none', text: 'Hm.' }])
    expect((await call('comment', input)).isError).toBe(true)
})

test('a typed comment reads as a comment by its author, and not as an empty suggestion', async () => {
  const { call } = await agent({ 'a.md': NOTE })
  const file = { file_path: 'a.md' }
  for (const answer of [await call('read', file), await call('threads', file), await call('suggestions')]) {
    expect(answer.text + answer.notes).toContain('comment by Ada on "a pan", line 1: "Which one?"')
    expect(answer.text + answer.notes).not.toContain('unnamed')
  }
})

test('long comments are paged whole by wait and by threads', async () => {
  const { call, library, owner } = await agent({ 'a.md': NOTE })
  const texts = Array.from({ length: 12 }, (_, n) => `@Robin ${n} ${'"x'.repeat(3000)}`)
  for (const text of texts) await library.threads.comment(owner, { file: 'a.md' }, text)
  const heard = []
  for (let page = { cursor: undefined }; heard.length < texts.length; ) {
    page = (await call('wait', { cursor: page.cursor, timeout: 0 })).json
    expect(page.events).not.toEqual([])
    heard.push(...page.events.map(({ text }) => text))
  }
  expect(heard).toEqual(texts)
  let listed = ''
  for (let cursor = ''; cursor !== undefined; ) {
    const { text, notes } = await call('threads', { cursor })
    listed += text
    cursor = /cursor: "(.+)"/.exec(notes)?.[1]
  }
  expect(texts.filter((text) => !listed.includes(JSON.stringify(text)))).toEqual([])
})
