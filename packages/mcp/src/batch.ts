import type { ServerResult } from '@modelcontextprotocol/sdk/types.js'
import { checkLimit, type Limits } from '@stockpot/core/limits'
import { Queue } from '@stockpot/core/queue'
import { sizeOf } from './paging.ts'

/** The requests of one HTTP body. They take turns, since all their answers are held until the last is ready. */
export class Batch {
  private readonly turns = new Queue()
  private previous: ServerResult | undefined
  private answered = 0

  constructor(private readonly limits: Limits) {}

  /** Once the answers are large, the remaining requests are refused without being run. */
  run(answer: () => ServerResult | Promise<ServerResult>): Promise<ServerResult> {
    return this.turns.run(async () => {
      if (this.previous) this.answered += sizeOf(this.previous)
      this.previous = undefined
      const advice = 'This request was not run. Send it by itself.'
      checkLimit(this.limits, 'frameBytes', this.answered, 'The size of the earlier answers in this batch', advice)
      this.previous = await answer()
      return this.previous
    })
  }
}
