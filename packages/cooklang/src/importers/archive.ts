import { checkLimit, type Limits } from '@stockpot/core'
import { Uint8ArrayReader, ZipReader } from '@zip.js/zip.js/lib/zip-core-native.js'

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
  async entries(zip: Uint8Array): Promise<Entry[]> {
    const reader = new ZipReader(new Uint8ArrayReader(zip), { useWebWorkers: false, checkSignature: true })
    // The list of a large archive takes long to read, and other people's typing must get its turn meanwhile.
    const onprogress = async (count: number): Promise<void> => {
      if (count % ENTRIES_A_TURN === 0) await new Promise((resume) => setTimeout(resume))
    }
    return (await reader.getEntries({ onprogress })).flatMap((entry) => {
      const path = entry.filename.replaceAll('\\', '/')
      if (entry.directory || /(^|\/)(__MACOSX\/|\._|\.DS_Store$)/.test(path)) return []
      const read = async (): Promise<Uint8Array> => {
        this.check(this.unpacked + entry.uncompressedSize)
        return this.collect((sink) => entry.getData(sink))
      }
      return [{ path, read }]
    })
  }

  gunzip(bytes: Uint8Array): Promise<Uint8Array> {
    const packed = new Blob([new Uint8Array(bytes)]).stream()
    return this.collect((sink) => packed.pipeThrough(new DecompressionStream('gzip')).pipeTo(sink))
  }

  /** Counts what really comes out, since an archive can lie about its sizes. */
  private async collect(pour: (sink: WritableStream<Uint8Array>) => Promise<unknown>): Promise<Uint8Array> {
    const chunks: Uint8Array[] = []
    const write = (chunk: Uint8Array): void => {
      this.unpacked += chunk.length
      this.check(this.unpacked)
      chunks.push(chunk)
    }
    await pour(new WritableStream({ write }))
    const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0))
    let at = 0
    for (const chunk of chunks) {
      bytes.set(chunk, at)
      at += chunk.length
    }
    return bytes
  }

  private check(total: number): void {
    checkLimit(this.limits, 'importUnpackedBytes', total, `The bytes that ${this.name} unpacks to`)
  }
}
