// The bridge between offsets in a string and the characters of a Y.Text, which keep their identity through any edit.
import * as Y from 'yjs'
import { countWhile, type Range, type Splice } from '../splices.ts'
import type { IdRange } from './id-map.ts'

/** The Yjs id of one character: its client and its clock. */
export type CharacterId = [client: number, clock: number]

interface CharacterRun {
  client: number
  clock: number
  length: number
  /** Where it starts in the text. For a deleted run, where it would. */
  at: number
  alive: boolean
}

export function contentsOf(doc: Y.Doc): Y.Text {
  return doc.getText('contents')
}

function* itemsOf(contents: Y.Text): Generator<Y.Item> {
  for (let item = contents._start; item !== null; item = item.right) yield item
}

/** A Y.Text at one moment. */
export class Characters {
  readonly text: string
  private readonly alive: CharacterRun[] = []
  private readonly runs: CharacterRun[] = []
  private byId: CharacterRun[] | undefined

  constructor(contents: Y.Text) {
    let text = ''
    for (const { id, length, deleted, content } of itemsOf(contents)) {
      const alive = !deleted && content instanceof Y.ContentString
      const run = { client: id.client, clock: id.clock, length, at: text.length, alive }
      this.runs.push(run)
      if (!alive) continue
      this.alive.push(run)
      text += content.str
    }
    this.text = text
  }

  idAt(offset: number): CharacterId {
    const run = this.alive[countWhile(this.alive, ({ at }) => at <= offset) - 1]
    if (!run || offset >= run.at + run.length) throw new RangeError(`No character at ${offset}`)
    return [run.client, run.clock + offset - run.at]
  }

  /** The ids of the characters in these spans, in order. */
  idsOf(ranges: readonly Range[]): IdRange[] {
    const ids: IdRange[] = []
    for (const { from, to } of ranges) {
      let index = countWhile(this.alive, ({ at, length }) => at + length <= from)
      for (let run = this.alive[index]; run && Math.max(run.at, from) < to; run = this.alive[++index]) {
        const start = Math.max(run.at, from)
        ids.push([run.client, run.clock + start - run.at, Math.min(run.at + run.length, to) - start])
      }
    }
    return ids
  }

  /** Where a character is, or was before it was deleted. Undefined if this text has never held it. */
  find([client, clock]: CharacterId): { at: number; alive: boolean } | undefined {
    const run = this.runOf(client, clock)
    return run && { at: run.alive ? run.at + clock - run.clock : run.at, alive: run.alive }
  }

  /** As `find`, for a range of characters that this text has held, in the parts that stand together. */
  locate([client, start, length]: IdRange): { ids: IdRange; at: number; alive: boolean }[] {
    const parts: { ids: IdRange; at: number; alive: boolean }[] = []
    for (let clock = start; clock < start + length; ) {
      const run = this.runOf(client, clock)
      if (!run) throw new RangeError(`No character has the id ${client}:${clock}`)
      const end = Math.min(start + length, run.clock + run.length)
      parts.push({
        ids: [client, clock, end - clock],
        at: run.at + (run.alive ? clock - run.clock : 0),
        alive: run.alive,
      })
      clock = end
    }
    return parts
  }

  /** What is left of these characters. */
  textOf(ids: readonly IdRange[]): string {
    const parts = ids.flatMap((range) => this.locate(range))
    return parts.map(({ ids, at, alive }) => (alive ? this.text.slice(at, at + ids[2]) : '')).join('')
  }

  private runOf(client: number, clock: number): CharacterRun | undefined {
    this.byId ??= this.runs.sort((a, b) => a.client - b.client || a.clock - b.clock)
    const before = countWhile(this.byId, (run) => run.client < client || (run.client === client && run.clock <= clock))
    const run = this.byId[before - 1]
    return run?.client === client && clock < run.clock + run.length ? run : undefined
  }
}

/** Text for just before or after one character, which may be a deleted one. */
export interface Insertion {
  text: string
  side: 'before' | 'after'
  of: CharacterId
}

/** An offset cannot name a place among deleted characters, and two deletions side by side must come back in order. */
export function insertBeside(contents: Y.Text, { text, side, of }: Insertion): CharacterId {
  const doc = contents.doc as Y.Doc
  const id = Y.createID(doc.clientID, Y.getState(doc.store, doc.clientID))
  doc.transact((transaction) => {
    const neighbour =
      side === 'before'
        ? Y.getItemCleanStart(transaction, Y.createID(...of))
        : Y.getItemCleanEnd(transaction, doc.store, Y.createID(...of))
    const [left, right] = side === 'before' ? [neighbour.left, neighbour] : [neighbour, neighbour.right]
    const content = new Y.ContentString(text)
    new Y.Item(id, left, left?.lastId ?? null, right, right?.id ?? null, contents, null, content).integrate(
      transaction,
      0,
    )
  })
  return [id.client, id.clock]
}

export function spliceContents(contents: Y.Text, splices: readonly Splice[]): void {
  // A client may put embeds in a Y.Text. They count in its indexes but are not in its string, and they stay.
  const embeds: number[] = []
  let length = 0
  for (const item of itemsOf(contents)) {
    if (item.deleted || !item.countable) continue
    if (item.content instanceof Y.ContentString) length += item.length
    else embeds.push(...new Array<number>(item.length).fill(length))
  }
  const delta: object[] = []
  let done = 0
  let passed = 0
  const advance = (verb: 'retain' | 'delete', to: number): void => {
    for (; (embeds[passed] ?? Infinity) < to; passed++) {
      const embed = embeds[passed] as number
      if (embed > done) delta.push({ [verb]: embed - done })
      delta.push({ retain: 1 })
      done = embed
    }
    if (to > done) delta.push({ [verb]: to - done })
    done = to
  }
  for (const { at, remove = 0, insert } of splices) {
    advance('retain', at)
    advance('delete', at + remove)
    if (insert) delta.push({ insert })
  }
  contents.applyDelta(delta)
}
