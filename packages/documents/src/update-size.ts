// What a Yjs update holds, read from its wire format (version 1) without building any of it.
import { isUtf8 } from 'node:buffer'
import { checkLimit, type Limits, measureJson } from '@stockpot/core'
import * as decoding from 'lib0/decoding'

export interface Size {
  /** Of what people and programs put in: text, values, formatting, embeds, keys and names. Ids are not counted. */
  bytes: number
  /** Runs of content, live or deleted, ranges of deletions, and values. Each becomes an object or two in memory. */
  pieces: number
}

export interface UpdateSummary {
  size: Size
  /** The Yjs client ids whose writing it holds. */
  clients: number[]
  deletes: boolean
  /** It only adds text beside other characters, or deletes, and all of it is well-formed. Yjs is sure to decode it. */
  isPlain: boolean
}

// The bits of a struct's first byte.
const HAS_LEFT = 0x80
const HAS_RIGHT = 0x40
const HAS_KEY = 0x20
const KIND = 0x1f
const kinds = { gc: 0, deleted: 1, json: 2, binary: 3, text: 4, embed: 5, format: 6, type: 7, any: 8, doc: 9, skip: 10 }
/** Y.XmlElement and Y.XmlHook. */
const NAMED_TYPES = [3, 5]
/** The tags of lib0's values. */
const tags = { integer: 125, string: 119, record: 118, list: 117, bytes: 116 }
const fixedLengths: Record<number, number> = { 127: 0, 126: 0, 124: 4, 123: 8, 122: 8, 121: 0, 120: 0 }
/** As many pieces as take the same memory. */
const TYPE_PIECES = 4
const SUBDOCUMENT_PIECES = 16
const CONTENTS = Buffer.from('contents')

/** For a client's update. It refuses one as soon as that proves too costly to decode, and throws on a malformed one. */
export function checkUpdate(update: Uint8Array, limits: Limits): UpdateSummary {
  const reader = new UpdateReader(update, limits)
  return { size: reader.read(), clients: reader.clients, deletes: reader.deletes, isPlain: reader.isPlain }
}

/** For an update that is stored already. A damaged one counts as far as it reads, and is set aside when it is applied. */
export function sizeOfUpdate(update: Uint8Array): Size {
  const reader = new UpdateReader(update, undefined)
  try {
    return reader.read()
  } catch {
    return reader.size
  }
}

/** The most that applying an update of this size adds to a document: each piece may also split a run at either end. */
export function mostGrowth({ bytes, pieces }: Size): Size {
  return { bytes, pieces: 3 * pieces }
}

class UpdateReader {
  readonly size: Size = { bytes: 0, pieces: 0 }
  readonly clients: number[] = []
  deletes = false
  isPlain = true
  private readonly decoder: decoding.Decoder

  constructor(
    private readonly update: Uint8Array,
    private readonly limits: Limits | undefined,
  ) {
    this.decoder = decoding.createDecoder(update)
  }

  read(): Size {
    const clients = this.number()
    // Yjs orders rival insertions at one place in time that grows with the square of their number.
    if (this.limits) checkLimit(this.limits, 'clientsPerUpdate', clients, 'Yjs clients in an update')
    for (let left = clients; left > 0; left--) {
      const structs = this.count()
      const client = this.number()
      if (structs > 0) this.clients.push(client)
      this.numbers(1)
      for (let index = 0; index < structs; index++) this.struct()
    }
    for (let left = this.count(); left > 0; left--) {
      this.numbers(1)
      const ranges = this.count()
      this.deletes ||= ranges > 0
      for (let index = 0; index < ranges; index++) {
        this.numbers(1)
        if (this.number() === 0) this.isPlain = false
      }
    }
    return this.size
  }

  private struct(): void {
    const info = this.byte()
    const kind = info & KIND
    if (kind !== kinds.text || !(info & (HAS_LEFT | HAS_RIGHT))) this.isPlain = false
    if (kind === kinds.gc || info === kinds.skip) {
      this.numbers(1)
      return
    }
    if (info & HAS_LEFT) this.numbers(2)
    if (info & HAS_RIGHT) this.numbers(2)
    if (!(info & (HAS_LEFT | HAS_RIGHT))) {
      if (this.number() === 1) this.rootName()
      else this.numbers(2)
      if (info & HAS_KEY) this.content()
    }
    if (kind === kinds.text) this.text()
    else if (kind === kinds.binary) this.content()
    else if (kind === kinds.deleted) this.numbers(1)
    else this.otherContent(kind)
  }

  private text(): void {
    const text = this.content()
    // Only a client's update is asked whether it is plain.
    this.isPlain &&= this.limits !== undefined && text.length > 0 && isUtf8(text)
  }

  private rootName(): void {
    const name = this.content()
    if (CONTENTS.equals(name)) this.size.bytes -= name.length
    else this.add(TYPE_PIECES)
  }

  private otherContent(kind: number): void {
    if (kind === kinds.json) for (let left = this.number(); left > 0; left--) this.json()
    else if (kind === kinds.any) for (let left = this.count(); left > 0; left--) this.value(1)
    else if (kind === kinds.embed) this.json()
    else if (kind === kinds.format) {
      this.content()
      this.json()
    } else if (kind === kinds.type) {
      this.add(TYPE_PIECES)
      if (NAMED_TYPES.includes(this.number())) this.content()
    } else if (kind === kinds.doc) {
      this.add(SUBDOCUMENT_PIECES)
      this.content()
      this.value(1)
    } else throw new Error('it holds an unknown kind of content')
  }

  private json(): void {
    const { values, depth } = measureJson(this.content(), this.limits?.nestingDepth)
    this.checkDepth(depth)
    this.add(values)
  }

  private value(depth: number): void {
    const tag = this.byte()
    if (tag === tags.string || tag === tags.bytes) this.content()
    else if (tag === tags.list || tag === tags.record) {
      this.checkDepth(depth)
      for (let left = this.count(); left > 0; left--) {
        if (tag === tags.record) this.content()
        this.value(depth + 1)
      }
    } else if (tag === tags.integer) {
      do this.size.bytes++
      while (this.byte() > 0x7f)
    } else {
      const length = fixedLengths[tag]
      if (length === undefined) throw new Error('it holds an unknown kind of value')
      this.take(length)
    }
  }

  private checkDepth(depth: number): void {
    if (this.limits) checkLimit(this.limits, 'nestingDepth', depth, 'Levels of nesting in an update')
  }

  private add(pieces: number): void {
    this.size.pieces += pieces
    if (this.limits) checkLimit(this.limits, 'documentPieces', this.size.pieces, 'Pieces in an update')
  }

  /** How many of something follow, each a piece. */
  private count(): number {
    const count = this.number()
    this.add(count)
    return count
  }

  private content(): Uint8Array {
    return this.take(this.number())
  }

  private take(length: number): Uint8Array {
    const { decoder, update } = this
    if (decoder.pos + length > update.length) throw new Error('the update ends early')
    decoder.pos += length
    this.size.bytes += length
    return update.subarray(decoder.pos - length, decoder.pos)
  }

  private byte(): number {
    if (!decoding.hasContent(this.decoder)) throw new Error('the update ends early')
    return decoding.readUint8(this.decoder)
  }

  private number(): number {
    return decoding.readVarUint(this.decoder)
  }

  private numbers(count: number): void {
    for (let left = count; left > 0; left--) this.number()
  }
}
