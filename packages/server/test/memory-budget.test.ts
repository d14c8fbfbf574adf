import { expect, onTestFinished, test, vi } from 'vitest'
import { MemoryBudget, SMALL_BYTES } from '../src/memory-budget.ts'

function budgetOf(limit) {
  vi.useFakeTimers({ toFake: ['performance', 'setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const budget = new MemoryBudget(limit)
  const [admitted, disconnected] = [[], []]
  const disconnect = (name) => () => disconnected.push(name)
  const ask = async (name, bytes, isWanted = () => true) => {
    const reservation = await budget.reserve(bytes, disconnect(name), isWanted)
    admitted.push(name)
    return reservation
  }
  return { budget, admitted, disconnected, disconnect, ask }
}

test('what fits does not wait behind what does not, and a second release frees nothing more', async () => {
  const { budget, admitted, ask } = budgetOf(100)
  const first = await ask('first', 60)
  const large = ask('large', 60)
  await ask('small', 30)
  first.release()
  first.release()
  await large
  expect([admitted, budget.tryReserve(11)]).toEqual([['first', 'small', 'large'], undefined])
})

test('a stalled or trickling client is disconnected when its share is needed, and no other is', async () => {
  const { admitted, disconnected, ask } = budgetOf(100)
  const [working, steady, trickling] = [await ask('working', 25), await ask('steady', 25), await ask('trickling', 25)]
  await ask('stalled', 25)
  working.pin()
  for (let second = 0; second < 60; second++) {
    await vi.advanceTimersByTimeAsync(1000)
    steady.progress(SMALL_BYTES)
    trickling.progress(1)
  }
  expect(disconnected).toEqual([])
  await ask('newcomer', 50)
  expect([disconnected, admitted.at(-1)]).toEqual([['trickling', 'stalled'], 'newcomer'])
})

test('a wait ends with a refusal that names the limit, or when the client has left', async () => {
  const { ask } = budgetOf(100)
  ;(await ask('larger than the budget', 500)).pin()
  let isThere = true
  const ended = []
  ask('patient', 1).catch((error) => ended.push(error.message))
  ask('leaving', 1, () => isThere).catch(() => ended.push('left'))
  isThere = false
  await vi.advanceTimersByTimeAsync(1000)
  expect(ended).toEqual(['left'])
  await vi.advanceTimersByTimeAsync(60_000)
  expect(ended[1]).toContain('STOCKPOT_LIMIT_HTTP_MEMORY_BYTES')
})

test("a change's answer takes the place of the client that has been idle longest", async () => {
  const { budget, disconnected, disconnect, ask } = budgetOf(100)
  const early = await ask('early', 50)
  await ask('late', 50)
  early.progress(SMALL_BYTES)
  budget.forceReserve(50, disconnect('answer'))
  expect(disconnected).toEqual(['late'])
})
