import type { Events } from '@stockpot/documents'
import type { Sockets } from '@stockpot/relay'
import type { Store } from '@stockpot/store'
import type { Health } from './health.ts'

/** What Prometheus scrapes. A name that ends in `_total` is a counter, and any other a gauge. */
export class Metrics {
  private edits = 0
  private editBytes = 0

  constructor(
    private readonly store: Store,
    events: Events,
    private readonly sockets: Sockets,
    private readonly health: Health,
  ) {
    events.on('commit', ({ updates }) => {
      this.edits += updates.length
      for (const { bytes } of updates) this.editBytes += bytes.length
    })
  }

  async text(): Promise<string> {
    const { store } = this
    const asked = performance.now()
    await store.library.read()
    const answerMs = performance.now() - asked
    const totals = await store.files.totals()
    const [documents, attachments] = ['document', 'attachment'].map((kind) => totals.find((row) => row.kind === kind))
    const healthy = await this.health.check().then(
      () => 1,
      () => 0,
    )
    const { user, system } = process.cpuUsage()
    const figures: [name: string, value: number, help: string][] = [
      ['stockpot_healthy', healthy, '1 while /healthz succeeds on this node.'],
      ['stockpot_sockets', this.sockets.count, 'Websockets open on this node.'],
      ['stockpot_rooms', this.sockets.rooms.count, 'Documents with a socket open on this node.'],
      ['stockpot_edits_total', this.edits, 'Updates that this node has committed.'],
      ['stockpot_edit_bytes_total', this.editBytes, 'The size of those updates.'],
      ['stockpot_store_answer_seconds', answerMs / 1000, 'How long the store took to answer one query, just now.'],
      ['stockpot_documents', documents?.files ?? 0, 'Documents in the library, outside the trash.'],
      ['stockpot_document_bytes', documents?.bytes ?? 0, 'The size of their text.'],
      ['stockpot_attachments', attachments?.files ?? 0, 'Attachments in the library, outside the trash.'],
      ['stockpot_attachment_bytes', attachments?.bytes ?? 0, 'Their size.'],
      ['stockpot_pending_suggestions', documents?.pending ?? 0, 'Suggestions that wait for a decision.'],
      [
        'stockpot_busy_seconds_total',
        performance.eventLoopUtilization().active / 1000,
        "Time that this node's event loop was busy.",
      ],
      ['process_cpu_seconds_total', (user + system) / 1e6, 'CPU time used.'],
      ['process_resident_memory_bytes', process.memoryUsage.rss(), 'Resident memory.'],
      ['process_start_time_seconds', Math.round(performance.timeOrigin / 1000), 'When the process started.'],
    ]
    const lines = figures.flatMap(([name, value, help]) => [
      `# HELP ${name} ${help}`,
      `# TYPE ${name} ${name.endsWith('_total') ? 'counter' : 'gauge'}`,
      `${name} ${value}`,
    ])
    return `${lines.join('\n')}\n`
  }
}
