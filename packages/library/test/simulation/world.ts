// One document with typists, agents and a reviewer, over a network that delays and reorders. Every character that is
// typed or suggested is one of a kind, so a test can tell exactly which ones a step deleted.
import fc from 'fast-check'
import { expect } from 'vitest'
import * as Y from 'yjs'

const FIRST_CHARACTER = 0x4e00
const NUMBERS_AT_A_TIME = 1024

export const lettersOf = (text) => [...text].filter((character) => character.codePointAt(0) >= FIRST_CHARACTER)
export const lostBetween = (before, after) => lettersOf(before).filter((letter) => !after.includes(letter))
export const refusal = (error) => {
  if (error.name !== 'StockpotError') throw error
}

/** `cast` has the kitchen's `agents` and `writers`, who outlast a world. */
export async function newWorld(k, cast, seed, tally) {
  let [stream, draws] = [[], 0]
  const below = (bound) => {
    if (stream.length === 0)
      stream = fc.sample(fc.noBias(fc.nat()), { seed: seed + 1_000_003 * draws++, numRuns: NUMBERS_AT_A_TIME })
    return stream.pop() % bound
  }
  let made = 0
  /** The names of those who have written each letter. An undo writes again what another may have written first. */
  const writtenBy = new Map()
  const wrote = (name, letters) => {
    for (const letter of letters) writtenBy.set(letter, [...(writtenBy.get(letter) ?? []), name])
  }
  const fresh = (length, name) => {
    const letters = Array.from({ length }, () => String.fromCodePoint(FIRST_CHARACTER + made++))
    wrote(name, letters)
    return letters.join('')
  }

  const path = `${seed}.md`
  const first = fresh(40, k.owner.name)
  const { id } = await k.library.documents.create(k.owner, path, first)
  const stateNow = async () => (await k.library.replicas.difference(id, Uint8Array.of(0))).missing
  const initial = await stateNow()
  const typists = cast.writers.map(({ principal }, index) => {
    const doc = new Y.Doc()
    doc.clientID = index + 1
    Y.applyUpdate(doc, initial, 'server')
    const contents = doc.getText('contents')
    const undo = new Y.UndoManager(contents, { captureTimeout: 0 })
    const typist = { principal, doc, contents, undo, outbox: [], inbox: [], lost: () => expect.fail('A commit failed') }
    doc.on('update', (update, origin) => origin !== 'server' && typist.outbox.push(update))
    return typist
  })
  const deliver = ({ document, updates }) => {
    if (document === id) for (const typist of typists) typist.inbox.push(...updates.map(({ bytes }) => bytes))
  }
  k.library.events.on('commit', deliver)
  const send = (typist, bytes) =>
    k.library.committer.add(id, { principal: typist.principal.id, typed: true, bytes, sender: typist })
  const catchUp = (typist) => {
    for (const bytes of typist.outbox.splice(0)) send(typist, bytes)
    for (const bytes of typist.inbox.splice(0)) Y.applyUpdate(typist.doc, bytes, 'server')
  }

  const world = {
    ...{ k, id, path, typists, agents: cast.agents, below, fresh, wrote, writtenBy, send, catchUp },
    since: Date.now(),
    /** What people typed, and what of it someone who saw it has deleted. */
    typed: lettersOf(first),
    erased: new Set(),
    /** New words of a typed suggestion, which the server writes again when it strikes more text after them. */
    rewritten: new Set(),
    /** The suggestions as the reviewer last saw them, and those that were decided, as they were shown. */
    screen: [],
    decided: [],
    pick: (items) => items[below(items.length)],
    text: (view = 'stored') => k.text(path, view),
    /** Counts what happened, so that the test can tell that its runs reach every case. */
    count: (what) => tally.set(what, (tally.get(what) ?? 0) + 1),
    /** Delivers all that is on its way, and checks that replicas agree and that nothing typed is lost. */
    async end() {
      for (let round = 0; round < 2; round++) {
        typists.forEach(catchUp)
        await k.library.committer.settled()
      }
      const final = await world.text()
      const newcomer = new Y.Doc()
      Y.applyUpdate(newcomer, await stateNow())
      for (const doc of [newcomer, ...typists.map(({ doc }) => doc)])
        expect(doc.getText('contents').toString()).toBe(final)
      expect(world.typed.filter((letter) => !world.erased.has(letter) && !final.includes(letter))).toEqual([])
      k.library.events.off('commit', deliver)
    },
  }
  return world
}
