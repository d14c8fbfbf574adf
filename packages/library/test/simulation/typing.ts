import * as Y from 'yjs'
import { lostBetween } from './world.ts'

const takeAny = (world, queue) => queue.splice(world.below(queue.length), 1)[0]

/** Runs a person's own edit, noting what they deleted and what they brought back. */
export function editing(world, { contents, principal }, act) {
  const before = contents.toString()
  const written = ({ delta }) =>
    world.wrote(
      principal.name,
      delta.flatMap(({ insert = '' }) => [...insert]),
    )
  contents.observe(written)
  act()
  contents.unobserve(written)
  for (const letter of lostBetween(before, contents.toString())) world.erased.add(letter)
}

function type(world, { contents, principal }) {
  const letters = world.fresh(1 + world.below(2), principal.name)
  world.typed.push(...letters)
  contents.insert(world.below(contents.length + 1), letters)
}

function erase(world, typist) {
  const { contents } = typist
  const at = world.below(contents.length + 1)
  editing(world, typist, () => contents.delete(at, Math.min(1 + world.below(4), contents.length - at)))
}

const undo = (world, typist) => editing(world, typist, () => typist.undo.undo())
const send = (world, typist) => typist.outbox.length > 0 && world.send(typist, takeAny(world, typist.outbox))
const receive = (world, { inbox, doc }) => inbox.length > 0 && Y.applyUpdate(doc, takeAny(world, inbox), 'server')
const catchUp = (world, typist) => world.catchUp(typist)
const compact = ({ k, id }) => k.library.maintenance.compact([id])

export const typing = {
  actions: [type, type, type, erase, undo, send, send, receive, receive, catchUp, catchUp, compact],
  cases: [],
}
