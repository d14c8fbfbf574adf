// Mermaid writes HTML and inline styles, which the app's policy forbids. So it draws in a sandboxed frame with a policy
// of its own, and the page shows the result as a picture, which can run and load nothing.
import frameUrl from 'virtual:diagram-frame'

export type Drawing = { url: string } | { problem: string }

const LONGEST = 10_000
const MOST_KEPT = 50
const DEADLINE_MS = 60_000

const kept = new Map<string, Drawing>()
let frame: { element: HTMLIFrameElement; loaded: Promise<unknown> } | undefined
let queue: Promise<unknown> = Promise.resolve()

function openFrame(): NonNullable<typeof frame> {
  const element = Object.assign(document.createElement('iframe'), { className: 'diagram-frame', inert: true })
  element.sandbox.add('allow-scripts')
  element.title = 'Draws diagrams'
  element.ariaHidden = 'true'
  element.src = frameUrl
  document.body.append(element)
  return { element, loaded: new Promise((resolve) => element.addEventListener('load', resolve)) }
}

/** Undefined if the frame did not answer. It is then dropped, with whatever it was doing. */
function ask(code: string, dark: boolean): Promise<Drawing | undefined> {
  frame ??= openFrame()
  const { element, loaded } = frame
  return new Promise((resolve) => {
    const deadline = setTimeout(() => {
      element.remove()
      frame = undefined
      resolve(undefined)
    }, DEADLINE_MS)
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = ({ data: { svg, problem } }) => {
      clearTimeout(deadline)
      port1.close()
      // A data: URL has no origin even when it is opened in a tab of its own. A blob: URL would have ours.
      const url = typeof svg === 'string' && `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`
      resolve(url ? { url } : { problem: String(problem).slice(0, 300) })
    }
    void loaded.then(() => element.contentWindow?.postMessage({ code, dark }, '*', [port2]))
  })
}

/** One at a time. What is no longer wanted when its turn comes is skipped. */
export async function drawDiagram(code: string, dark: boolean, signal: AbortSignal): Promise<Drawing | undefined> {
  if (code.length > LONGEST) return { problem: 'It is too long.' }
  const key = `${dark} ${code}`
  const turn = queue.then(async () => {
    if (signal.aborted) return undefined
    const drawing = kept.get(key) ?? (await ask(code, dark))
    if (!drawing) return { problem: 'It took too long, or Stockpot cannot be reached.' }
    kept.set(key, drawing)
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value as string)
    return drawing
  })
  queue = turn
  return turn
}
