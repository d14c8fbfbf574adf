import { expect, test } from 'vitest'
import { Presence } from '../src/presence.ts'

test('a node that gave a client id away gives it back to whoever had it first', () => {
  const presence = new Presence()
  const entry = (principal, clock, since) => ({ client: 7, clock, state: Buffer.from('{}'), principal, since })
  presence.accept(entry('guest', 1000, 20), {})
  presence.accept(entry('ana', 3, 10), {})
  presence.accept(entry('guest', 1001, 20), {})
  expect(presence.states()).toMatchObject([{ principal: 'ana', clock: 3 }])
})
