import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Budget } from '../src/budget.ts'

const MB = 2 ** 20
beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

function budgetOf(megabytes) {
  const budget = new Budget({ socketBufferBytes: megabytes * MB, frameBytes: MB })
  const dropped = []
  return { budget, dropped, open: (name) => budget.open(() => dropped.push(name)) }
}

test('a stalled socket is dropped before a typist, and before a larger download that has just begun', () => {
  const { budget, dropped, open } = budgetOf(8)
  open('typist').add(100)
  vi.advanceTimersByTime(60_000)
  const stalled = open('stalled')
  stalled.add(3 * MB)
  vi.advanceTimersByTime(100)
  open('joiner').enqueue(Buffer.alloc(6 * MB))
  expect(dropped).toEqual(['stalled'])
  const { bytes } = budget
  stalled.add(-3 * MB)
  expect(budget.bytes).toBe(bytes)
})

test('a broadcast counts once, until its last recipient has it or has gone', () => {
  const { budget, dropped, open } = budgetOf(8)
  const frames = Buffer.alloc(4 * MB)
  const [last, ...others] = Array.from({ length: 200 }, (_, index) => open(index))
  for (const account of [last, ...others]) account.enqueue(frames)
  for (const account of others) account.dequeue(frames)
  expect(budget.bytes).toBeGreaterThan(4 * MB)
  last.close()
  expect([budget.bytes, dropped]).toEqual([0, []])
})

test('large updates are refused while too many wait, and small ones still pass', async () => {
  const { budget } = budgetOf(8)
  let fail: (error: Error) => void
  const waiting = budget.reserve(2 * MB, () => new Promise((_resolve, reject) => (fail = reject)))
  await expect(budget.reserve(MB, async () => 'stored')).rejects.toMatchObject({ code: 'unavailable' })
  expect(await budget.reserve(100, async () => 'stored')).toBe('stored')
  fail(new Error('The worker ended'))
  await expect(waiting).rejects.toThrow('ended')
  expect(await budget.reserve(MB, async () => 'stored')).toBe('stored')
  expect(budget.bytes).toBe(0)
})
