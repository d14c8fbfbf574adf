import { type EditorView, WidgetType } from '@codemirror/view'
import { render, type VNode } from 'preact'
import { fileAt, useFileField } from '../../connection/files.ts'
import { Markdown, type MarkdownProps } from '../../markdown/Markdown.tsx'
import { outermost } from '../../markdown/nesting.ts'
import { setBox } from '../text/tasks.ts'

/** Many of these may be on screen, so each may embed fewer notes than the preview. */
const MOST_EMBEDS = 10
const LINE_HEIGHT = 32

const observers = new WeakMap<HTMLElement, ResizeObserver>()

/** The offset in `source` of a click on its rendering: in the clicked words, or else after the last ones before them. */
function offsetOfClick(source: string, dom: HTMLElement, { target, clientX, clientY }: MouseEvent): number {
  const caret = document.caretPositionFromPoint?.(clientX, clientY)
  const clicked = caret && dom.contains(caret.offsetNode) ? caret.offsetNode : (target as Node)
  const texts = document.createTreeWalker(dom, NodeFilter.SHOW_TEXT)
  let end = 0
  while (texts.nextNode()) {
    const text = texts.currentNode as Text
    const follows = clicked.compareDocumentPosition(text) === Node.DOCUMENT_POSITION_FOLLOWING
    if (follows) break
    // A sign alone may be the renderer's own.
    const at = /[\p{L}\p{N}]/u.test(text.data) ? source.indexOf(text.data, end) : -1
    if (at !== -1 && text === clicked) return at + (caret?.offset ?? 0)
    if (at !== -1) end = at + text.length
  }
  return (source.indexOf('\n', end) + 1 || source.length + 1) - 1
}

/** The note may move while it is open. */
function PartOf({ id, ...props }: MarkdownProps & { id: number | undefined }): VNode | null {
  const path = useFileField(id, 'path')
  return path ? <Markdown {...props} path={path} nesting={outermost(path, MOST_EMBEDS)} /> : null
}

/** Some Markdown as the preview shows it: a block in the place of its lines, or an embedded note after its link. */
export class RenderedWidget extends WidgetType {
  constructor(
    private readonly text: string,
    private readonly path: () => string,
    private readonly kind: 'block' | 'embed',
  ) {
    super()
  }

  override get estimatedHeight(): number {
    return this.text.split('\n').length * LINE_HEIGHT
  }

  override eq(other: RenderedWidget): boolean {
    return other.text === this.text && other.kind === this.kind
  }

  override toDOM(view: EditorView): HTMLElement {
    const dom = Object.assign(document.createElement('div'), { className: `live-${this.kind}` })
    // Taking the focus would bring back the text at the caret, and move what is being clicked.
    dom.addEventListener('mousedown', (event) => event.preventDefault())
    // Diagrams, pictures and embedded notes come later, and callouts fold.
    const observer = new ResizeObserver(() => view.requestMeasure())
    observer.observe(dom)
    observers.set(dom, observer)
    // A view is made while the page around it renders, and one rendering cannot start inside another.
    if (view.dom.isConnected) this.draw(dom, view)
    else queueMicrotask(() => observers.has(dom) && this.draw(dom, view))
    return dom
  }

  override updateDOM(dom: HTMLElement, view: EditorView): boolean {
    const fits = dom.classList.contains(`live-${this.kind}`)
    if (fits) this.draw(dom, view)
    return fits
  }

  override destroy(dom: HTMLElement): void {
    observers.get(dom)?.disconnect()
    observers.delete(dom)
    render(null, dom)
  }

  private draw(dom: HTMLElement, view: EditorView): void {
    const { text, kind } = this
    const tick = (at: number, done: boolean): boolean => setBox(view, view.posAtDOM(dom) + at, done)
    dom.onclick = (event) => {
      if ((event.target as Element).closest('a, button, [role="button"], input, summary')) return
      const anchor = view.posAtDOM(dom) + (kind === 'block' ? offsetOfClick(text, dom, event) : 0)
      view.dispatch({ selection: { anchor }, userEvent: 'select' })
      view.focus()
    }
    render(<PartOf id={fileAt(this.path())?.id} text={text} onTick={tick} />, dom)
  }
}
