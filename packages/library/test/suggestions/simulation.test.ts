// Typists, agents and reviewers on one document, over a network that delays and reorders. Every character that is typed
// or suggested is one of a kind, so the test can tell exactly which ones a decision deleted.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { kitchen } from '../support/kitchen.ts'

const ACTIONS = 120
const FIRST_CHARACTER = 0x4e00
const lettersOf = (text) => [...text].filter((character) => character.codePointAt(0) >= FIRST_CHARACTER)

async function simulate(seed, tally) {
  const stream = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: ACTIONS * 12 })
  const below = (bound) => stream.pop() % bound
  const pick = (items) => items[below(items.length)]
  let made = 0
  const fresh = (length) => Array.from({ length }, () => String.fromCodePoint(FIRST_CHARACTER + made++)).join('')

  const k = await kitchen({ 'a.md': fresh(40) })
  const { decisions } = k.library
  const id = await k.idOf('a.md')
  const agents = [k.agent, await k.member('Second agent')]
  const initial = Y.encodeStateAsUpdate((await k.open('a.md')).doc)
  const typed = lettersOf(await k.text('a.md'))
  const erased = new Set()
  const typists = [0, 1, 2].map((index) => {
    const doc = new Y.Doc()
    doc.clientID = index + 1
    Y.applyUpdate(doc, initial, 'server')
    const contents = doc.getText('contents')
    const typist = {
      doc,
      contents,
      outbox: [],
      inbox: [],
      undo: new Y.UndoManager(contents, { captureTimeout: 0 }),
      lost: () => expect.fail('A commit failed'),
    }
    doc.on('update', (update, origin) => origin !== 'server' && typist.outbox.push(update))
    return typist
  })
  k.library.events.on('commit', ({ updates }) => {
    for (const typist of typists) typist.inbox.push(...updates.map(({ bytes }) => bytes))
  })
  const takeAny = (queue) => queue.splice(below(queue.length), 1)[0]
  const send = (typist, bytes) =>
    k.library.committer.add(id, { principal: 'owner', typed: true, bytes, sender: typist })
  /** Runs a person's own deletion, noting what they deleted. */
  const erasing = ({ contents }, act) => {
    const before = lettersOf(contents.toString())
    act()
    for (const letter of before) if (!contents.toString().includes(letter)) erased.add(letter)
  }
  const refusal = (error) => {
    if (error.name !== 'StockpotError') throw error
  }
  let screen = []

  const actions = {
    type: ({ contents }) => {
      const letters = fresh(1 + below(2))
      typed.push(...letters)
      contents.insert(below(contents.length + 1), letters)
    },
    erase: (typist) => {
      const at = below(typist.contents.length + 1)
      erasing(typist, () => typist.contents.delete(at, Math.min(1 + below(4), typist.contents.length - at)))
    },
    undo: (typist) => erasing(typist, () => typist.undo.undo()),
    send: (typist) => typist.outbox.length > 0 && send(typist, takeAny(typist.outbox)),
    receive: (typist) => typist.inbox.length > 0 && Y.applyUpdate(typist.doc, takeAny(typist.inbox), 'server'),
    catchUp: (typist) => {
      for (const bytes of typist.outbox.splice(0)) send(typist, bytes)
      for (const bytes of typist.inbox.splice(0)) Y.applyUpdate(typist.doc, bytes, 'server')
    },
    look: async () => {
      screen = await k.pending('a.md')
    },
    compact: () => k.library.maintenance.compact([id]),
    suggest: async ({ contents }) => {
      const old = contents.toString().substr(below(contents.length + 1), 1 + below(4))
      const [stored, base] = [await k.text('a.md'), await k.text('a.md', 'base')]
      if (
        await pick(agents)
          .suggest('a.md', old, fresh(below(3)))
          .catch(refusal)
      )
        tally.suggested++
      expect(await k.text('a.md', 'base')).toBe(base)
      // Revising drops only the agent's own earlier words.
      const after = await k.text('a.md')
      expect(lettersOf(stored).filter((letter) => !after.includes(letter) && typed.includes(letter))).toEqual([])
    },
    decide: async () => {
      if (screen.length === 0) return
      const shown = pick(screen)
      const decision = pick(['accept', 'reject'])
      const before = await k.text('a.md')
      const seen = { old: shown.old, new: shown.new }
      if (await decisions.decide(k.owner, shown.id, decision, { seen }).catch(refusal)) tally[shown.state]++
      const after = await k.text('a.md')
      for (const letter of lettersOf(before).filter((letter) => !after.includes(letter))) {
        expect(decision === 'accept' ? shown.old : shown.new, 'what the decision deleted was shown').toContain(letter)
        erased.add(letter)
      }
    },
  }
  const deck = ['type', 'type', 'send', 'receive', 'catchUp', 'suggest', 'look', 'decide'].concat(Object.keys(actions))
  for (let step = 0; step < ACTIONS; step++) await actions[pick(deck)](pick(typists))

  for (let round = 0; round < 2; round++) {
    for (const typist of typists) actions.catchUp(typist)
    await k.library.committer.settled()
  }
  const final = await k.text('a.md')
  for (const { contents } of [...typists, await k.open('a.md')]) expect(contents.toString()).toBe(final)
  // Nothing that a person typed is gone, unless someone who saw it deleted it.
  for (const letter of typed) if (!erased.has(letter)) expect(final).toContain(letter)
  await k.close()
}

test('replicas converge, edits keep the base view, and decisions delete only what was seen', {
  timeout: 3_600_000,
}, async () => {
  const { seed, numRuns } = fc.readConfigureGlobal()
  const tally = { suggested: 0, intact: 0, edited: 0, broken: 0 }
  for (let run = 0; run < numRuns / 8; run++) {
    await simulate(seed + run, tally).catch((cause) => {
      throw new Error(`Failed with SEED=${seed + run}`, { cause })
    })
  }
  for (const [kind, count] of Object.entries(tally)) expect(count, `${kind} suggestions in the runs`).toBeGreaterThan(0)
})
