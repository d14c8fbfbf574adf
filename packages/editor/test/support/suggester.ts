import { deleteCharBackward, deleteCharForward } from '@codemirror/commands'
import { EditorState } from '@codemirror/state'
import { signal } from '@preact/signals-core'
import { contentsOf, joinRanges } from '@stockpot/core'
import * as Y from 'yjs'
import { allRecordsOf } from '../../../documents/src/records.ts'
import { LiveRecords } from '../../src/live/LiveRecords.ts'
import { marksField, setMarks } from '../../src/marks/field.ts'
import { explain, keepsMarks, markGuard } from '../../src/marks/guard.ts'
import { Binding } from '../../src/suggesting/Binding.ts'
import { readDocument } from '../../src/suggesting/drafts.ts'
import { Outbox } from '../../src/suggesting/Outbox.ts'
import { Typist } from '../../src/suggesting/Typist.ts'

/** The editor with Suggesting on, with no page and no socket. It hears and sends only when the test says so. */
export async function suggester({ library }, principal, id, path) {
  const doc = new Y.Doc()
  const contents = contentsOf(doc)
  const records = new LiveRecords()
  const read = () => readDocument({ id, path }, contents, records.of('suggestions').peek())
  const hear = async () => {
    await library.committer.settled()
    const changes = await allRecordsOf(library.store, id)
    Y.applyUpdate(doc, (await library.replicas.difference(id, Y.encodeStateVector(doc))).missing)
    records.receive(changes)
    outbox.catchUp()
    await Promise.resolve()
  }
  let inFlight = async () => {}
  const post = async (drafts) => {
    const { outcomes } = await library.suggesting.type(principal, id, structuredClone(drafts))
    await inFlight()
    return outcomes
  }
  const outbox = new Outbox({ id, read, isCurrent: () => true, committed: hear, post, keep() {}, forget() {} })
  // Closed, it sets no timers.
  outbox.close()
  await hear()

  const notices = []
  const extensions = [marksField.init(() => read().marked.marks), markGuard, keepsMarks.of(true)]
  const view = {
    compositionStarted: false,
    state: EditorState.create({ doc: contents.toString(), extensions }),
    dispatch(spec) {
      const transaction = spec.startState ? spec : view.state.update(spec)
      view.state = transaction.state
      for (const effect of transaction.effects) if (effect.is(explain)) notices.push(effect.value)
      binding.update({ transactions: [transaction] })
    },
  }
  const live = { id, path, doc, contents, records, outbox, read }
  const mode = signal('suggesting')
  const typist = new Typist(live, principal)
  const binding = new Binding(view, live, typist, mode, () => {})
  const reread = () => view.dispatch({ effects: setMarks.of(binding.marked().marks) })

  const self = {
    view,
    mode,
    outbox,
    notices,
    text: () => view.state.doc.toString(),
    /** The text with `|` at the caret. */
    shows: () =>
      `${self.text().slice(0, view.state.selection.main.head)}|${self.text().slice(view.state.selection.main.head)}`,
    stored: () => contents.toString(),
    select(anchor, head = anchor) {
      view.dispatch({ selection: { anchor, head } })
      return self
    },
    /** Where a caret can rest. */
    stops() {
      const hidden = view.state.field(marksField).flatMap(({ markup }) => joinRanges(markup))
      const offsets = [...Array(view.state.doc.length + 1).keys()]
      return offsets.filter((at) => !hidden.some(({ from, to }) => from < at && at < to))
    },
    selectText: (text) => self.select(self.text().indexOf(text), self.text().indexOf(text) + text.length),
    after: (text) => self.select(self.text().indexOf(text) + text.length),
    paste(text, userEvent = 'input.paste') {
      view.dispatch(view.state.update(view.state.replaceSelection(text), { userEvent }))
      reread()
      return self
    },
    type(text) {
      for (const key of text) self.paste(key, 'input.type')
      return self
    },
    erase(key, times = 1) {
      const command = key === 'delete' ? deleteCharForward : deleteCharBackward
      for (let count = 0; count < times; count++) {
        command(view)
        reread()
      }
      return self
    },
    /** As a pause in the typing does, this ends a step of undo. */
    pause() {
      typist.history.addedAt = -Infinity
      return self
    },
    travel(way) {
      binding.travel(way)
      return self
    },
    hear: () => hear().then(reread),
    /** One request. `meanwhile` runs once the server has it, and before the editor hears of that. */
    async send(meanwhile = async () => {}) {
      inFlight = meanwhile
      outbox.changedAt = -Infinity
      await outbox.send()
      reread()
    },
    async sendAll() {
      for (let round = 0; round < 5 && outbox.drafts.peek().size > 0; round++) await self.send()
      await self.hear()
    },
  }
  return self
}
