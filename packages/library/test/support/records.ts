import { Characters, RecordSet, readMarks } from '@stockpot/core'
import * as decoding from 'lib0/decoding'
import * as Y from 'yjs'
import { editor } from './editor.ts'

/** An editor that asks for records, as docs/websocket.md says. */
export async function reviewer({ url, token }, path) {
  const self = editor(url, path, token)
  const { provider, doc, contents } = self
  const [set, threads] = [new RecordSet(), new RecordSet()]
  /** The text after each message that left it with marks that no record describes, or the other way round. */
  const mismatches = []
  const compare = () => {
    const { marks } = readMarks({ id: 0, path }, new Characters(contents), set.records)
    if (marks.length !== set.records.length || !marks.every(({ recorded, state }) => recorded && state === 'intact'))
      mismatches.push(self.text())
  }
  provider.on('status', ({ status }) => {
    if (status !== 'connected') return
    provider.ws.send(Uint8Array.of(103))
    provider.ws.on('message', compare)
  })
  provider.messageHandlers[103] = (_reply, message) => {
    const changes = JSON.parse(decoding.readVarString(message))
    while (decoding.hasContent(message)) Y.applyUpdate(doc, decoding.readVarUint8Array(message), provider)
    set.apply(changes, changes.suggestions)
    threads.apply(changes, changes.threads ?? {})
  }
  await self.synced()
  return {
    ...self,
    mismatches,
    threads: () => threads.records,
    records: () => set.records,
    suggested: () => set.records.map((record) => record.new),
  }
}
