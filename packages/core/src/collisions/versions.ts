// Lines a merged text up with the two texts that it was made from, by the Yjs ids of their characters.
import * as Y from 'yjs'
import type { CharacterId, Characters } from '../marks/characters.ts'
import { countWhile } from '../splices.ts'

/** Stands for letters that an editor still had, and the server had already deleted. */
export const UNKNOWN_LETTERS = '\ufffd'

/** A document before it took an editor's update. */
export interface Present {
  snapshot: Y.Snapshot
  characters: Characters
}

/** What an editor sends when it comes back: the state vector of its step 1, and its step 2, which has all its deletions. */
export interface Arriving {
  vector: Uint8Array
  update: Uint8Array
}

/** A run of characters, as each of the three texts has it. */
export interface Run {
  arriving: string
  present: string
  merged: string
  /** For a run that only the present text had: the id of its first character. */
  unseen?: CharacterId
  /** The same for one that only the editor still had. */
  removed?: CharacterId
}

function holds({ sv, ds }: Y.Snapshot, id: Y.ID): boolean {
  return id.clock < (sv.get(id.client) ?? 0) && !Y.isDeleted(ds, id)
}

/** By client, the clocks at which a character may be in other texts than the one before it. */
function boundariesOf(snapshots: readonly Y.Snapshot[]): Map<number, number[]> {
  const boundaries = new Map<number, number[]>()
  const of = (client: number): number[] =>
    boundaries.get(client) ?? (boundaries.set(client, []).get(client) as number[])
  for (const { sv, ds } of snapshots) {
    for (const [client, clock] of sv) of(client).push(clock)
    for (const [client, deletions] of ds.clients)
      for (const { clock, len } of deletions) of(client).push(clock, clock + len)
  }
  for (const clocks of boundaries.values()) clocks.sort((a, b) => a - b)
  return boundaries
}

function readArriving({ vector, update }: Arriving): {
  snapshot: Y.Snapshot
  textAt(id: Y.ID, length: number): string
} {
  const { structs, ds } = Y.decodeUpdate(update)
  const clocks = Y.decodeStateVector(vector)
  const texts = new Map<number, { clock: number; text: string }[]>()
  for (const struct of structs) {
    const { client, clock } = struct.id
    clocks.set(client, Math.max(clocks.get(client) ?? 0, clock + struct.length))
    if (!texts.has(client)) texts.set(client, [])
    if (struct instanceof Y.Item && struct.content instanceof Y.ContentString)
      texts.get(client)?.push({ clock, text: struct.content.str })
  }
  const textAt = ({ client, clock }: Y.ID, length: number): string => {
    const runs = texts.get(client) ?? []
    let text = ''
    for (let index = countWhile(runs, (run) => run.clock <= clock) - 1; text.length < length; index++) {
      const [run, at] = [runs[index], clock + text.length]
      if (!run || at < run.clock || at >= run.clock + run.text.length) return UNKNOWN_LETTERS
      text += run.text.slice(at - run.clock, clock + length - run.clock)
    }
    return text
  }
  return { snapshot: Y.createSnapshot(ds, clocks), textAt }
}

export function* runsOf(contents: Y.Text, present: Present, arriving: Arriving): Generator<Run> {
  const editor = readArriving(arriving)
  const boundaries = boundariesOf([present.snapshot, editor.snapshot])
  for (let item = contents._start; item; item = item.right) {
    const { client, clock: start } = item.id
    const clocks = boundaries.get(client) ?? []
    const text = !item.deleted && item.content instanceof Y.ContentString ? item.content.str : ''
    if (!item.deleted && !text) continue
    for (let clock = start, end = start; clock < start + item.length; clock = end) {
      end = Math.min(start + item.length, clocks[countWhile(clocks, (boundary) => boundary <= clock)] ?? Infinity)
      const id = Y.createID(client, clock)
      const merged = text.slice(clock - start, end - start)
      const found = holds(present.snapshot, id) ? present.characters.find([client, clock]) : undefined
      const had = found?.alive ? present.characters.text.slice(found.at, found.at + end - clock) : ''
      const seen = holds(editor.snapshot, id) ? merged || had || editor.textAt(id, end - clock) : ''
      const run: Run = { arriving: seen, present: had, merged }
      if (merged && !seen) run.unseen = [client, clock]
      if (!merged && seen) run.removed = [client, clock]
      yield run
    }
  }
}
