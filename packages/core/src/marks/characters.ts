// The bridge between offsets in a string and the characters of a Y.Text, which keep their identity through any edit.
import * as Y from 'yjs'
import { countWhile, type Splice } from '../splices.ts'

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

  /** Where a character is, or was before it was deleted. Undefined if this text has never held it. */
  find([client, clock]: CharacterId): { at: number; alive: boolean } | undefined {
    this.byId ??= this.runs.sort((a, b) => a.client - b.client || a.clock - b.clock)
    const before = countWhile(this.byId, (run) => run.client < client || (run.client === client && run.clock <= clock))
    const run = this.byId[before - 1]
    if (run?.client !== client || clock >= run.clock + run.length) return undefined
    return { at: run.alive ? run.at + clock - run.clock : run.at, alive: run.alive }
  }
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
