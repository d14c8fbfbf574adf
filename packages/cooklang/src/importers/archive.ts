import { checkLimit, type Limits } from '@stockpot/core'
import { BlobReader, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js'

const ENTRIES_A_TURN = 100

export interface Entry {
  path: string
  read(): Promise<Uint8Array>
}

export const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b
export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b

/** Unpacks one import, archives inside archives included, against one allowance of bytes. */
export class Unpacker {
  private unpacked = 0

  constructor(
    private readonly name: string,
    private readonly limits: Limits,
  ) {}

  /** The files in a zip, without what macOS adds. None is unpacked until it is read. */
  async entries(zip: Uint8Array | Blob): Promise<Entry[]> {
    const source = zip instanceof Blob ? new BlobReader(zip) : new Uint8ArrayReader(zip)
    const reader = new ZipReader(source, { useWebWorkers: false, checkSignature: true })
    // The list of a large archive takes long to read, and other people's typing must get its turn meanwhile.
    const onprogress = async (count: number): Promise<void> => {
      if (count % ENTRIES_A_TURN === 0) await new Promise((resume) => setTimeout(resume))
    }
    return (await reader.getEntries({ onprogress })).flatMap((entry) => {
      const path = entry.filename.replaceAll('\\', '/')
      if (entry.directory || /(^|\/)(__MACOSX\/|\._|\.DS_Store$)/.test(path)) return []
      const read = async (): Promise<Uint8Array> => {
        this.check(this.unpacked + entry.uncompressedSize)
        // Filled in place, since it may be nearly as large as the limit.
        const bytes = new Uint8Array(entry.uncompressedSize)
        await entry.getData(this.sink((chunk, at) => bytes.set(chunk, at)))
        return bytes
      }
      return [{ path, read }]
    })
  }

  async gunzip(bytes: Uint8Array): Promise<Uint8Array> {
    const chunks: Uint8Array<ArrayBuffer>[] = []
    const before = this.unpacked
    const sink = this.sink((chunk, at) => at < this.limits.attachmentBytes && chunks.push(chunk))
    await new Blob([new Uint8Array(bytes)]).stream().pipeThrough(new DecompressionStream('gzip')).pipeTo(sink)
    checkLimit(this.limits, 'attachmentBytes', this.unpacked - before, 'Its size in bytes')
    return new Uint8Array(await new Blob(chunks).arrayBuffer())
  }

  /** Counts what really comes out, since an archive can lie about its sizes. */
  private sink(take: (chunk: Uint8Array<ArrayBuffer>, at: number) => unknown): WritableStream {
    const before = this.unpacked
    const write = (chunk: Uint8Array<ArrayBuffer>): void => {
      const at = this.unpacked - before
      this.unpacked += chunk.length
      this.check(this.unpacked)
      take(chunk, at)
    }
    return new WritableStream({ write })
  }

  private check(total: number): void {
    checkLimit(this.limits, 'importUnpackedBytes', total, `The bytes that ${this.name} unpacks to`)
  }
}
