import { Queue } from '@stockpot/core'

/** Look-ups that arrive while a query runs share the next one. None is answered by a query that began before it. */
export class BatchedLookup<Row> {
  private readonly queries = new Queue()
  private next: { keys: Set<string>; rows: Promise<Map<string, Row>> } | undefined

  constructor(
    private readonly column: keyof Row,
    private readonly query: (keys: string[]) => Promise<Row[]>,
  ) {}

  async get(wanted: readonly string[]): Promise<Row[]> {
    if (wanted.length === 0) return []
    this.next ??= this.enqueue(new Set())
    for (const key of wanted) this.next.keys.add(key)
    const rows = await this.next.rows
    return [...new Set(wanted)].flatMap((key) => rows.get(key) ?? [])
  }

  private enqueue(keys: Set<string>): NonNullable<typeof this.next> {
    const rows = this.queries.run(async () => {
      this.next = undefined
      return new Map((await this.query([...keys])).map((row) => [String(row[this.column]), row]))
    })
    return { keys, rows }
  }
}
