import { expect, onTestFinished } from 'vitest'
import WebSocket from 'ws'
import { WebsocketProvider } from 'y-websocket'
import * as Y from 'yjs'

// Each provider listens for the process's exit.
process.setMaxListeners(0)

/** A person in a stock y-websocket editor. It is closed when the test ends. */
export function editor(url: string, room: string, token: string | undefined, doc = new Y.Doc()) {
  const provider = new WebsocketProvider(`${url.replace(/^http/, 'ws')}/ws`, room, doc, {
    params: token === undefined ? {} : { token },
    WebSocketPolyfill: WebSocket,
    disableBc: true,
    maxBackoffTime: 200,
  })
  onTestFinished(() => {
    provider.destroy()
    provider.awareness.destroy()
  })
  const contents = doc.getText('contents')
  const closes = []
  provider.on('connection-close', (event) => event && closes.push(event.code))
  const answers = new Set()
  provider.messageHandlers[102] = (_encoder, decoder) => void answers.add(decoder.arr[1])
  let question = 0
  const offsetOf = (passage) => {
    expect(contents.toString()).toContain(passage)
    return contents.toString().indexOf(passage)
  }
  const self = {
    doc,
    provider,
    contents,
    /** The codes with which the server has closed its socket. */
    closes,
    text: () => contents.toString(),
    synced: async () => {
      await expect.poll(() => provider.synced).toBe(true)
      return self
    },
    sees: (text) => expect.poll(self.text).toBe(text),
    /** Resolves once the server has committed all that this editor has sent. */
    saved: async () => {
      const asked = ++question % 128
      answers.delete(asked)
      provider.ws.send(Uint8Array.of(102, asked))
      await expect.poll(() => answers.has(asked), { interval: 2 }).toBe(true)
    },
    type: (at, text) => {
      contents.insert(at, text)
      return self.saved()
    },
    typeBefore: (passage, text) => self.type(offsetOf(passage), text),
    append: (text) => self.type(contents.length, text),
    erase: (passage) => {
      contents.delete(offsetOf(passage), passage.length)
      return self.saved()
    },
  }
  return self
}
