import type { ServerResult } from '@modelcontextprotocol/sdk/types.js'
import { checkLimit, type Limits, Queue } from '@stockpot/core'
import { sizeOf } from './paging.ts'

const UNCOUNTED_BYTES = 64 * 1024

/** The requests of one HTTP body. They run in turn, and all their answers are held until the last is ready. */
export class Batch {
  private readonly queue = new Queue()
  private answered = 0
  private reserved = UNCOUNTED_BYTES

  constructor(
    private readonly limits: Limits,
    private readonly reserve: (bytes: number) => void,
  ) {}

  /** Once the answers are large, the remaining requests are refused without being run. */
  run(answer: () => ServerResult | Promise<ServerResult>): Promise<ServerResult> {
    return this.queue.run(async () => {
      const advice = 'This request was not run. Send it by itself.'
      checkLimit(this.limits, 'frameBytes', this.answered, 'The size of the earlier answers in this batch', advice)
      if (this.answered > this.reserved) {
        this.reserve(this.answered - this.reserved)
        this.reserved = this.answered
      }
      const result = await answer()
      this.answered += sizeOf(result)
      return result
    })
  }
}
