// Markdown becomes elements, never HTML text, and only the tags and attributes named here.
import './markdown.css'
import { fileRoute, isImagePath } from '@stockpot/core'
import { ImageOff } from 'lucide-preact'
import { type ComponentChild, type ComponentChildren, h, type VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { places } from '../connection/files.ts'
import { hrefOf } from '../shell/router.ts'
import { type Branch, outsideUrl, parseMarkdown } from './parse.ts'
import { linkedFile, type Target } from './targets.ts'

const PLAIN_TAGS = new Set(['p', 'blockquote', 'ul', 'em', 'strong', 's', 'thead', 'tbody', 'tr', 'hr'])

const withoutHeading = (target: string): string => target.split('#', 1)[0] as string
const wikiTarget = (written: string): Target => ({ kind: 'wiki', target: withoutHeading(written).trim() })

function markdownTarget(href: string): Target {
  try {
    return { kind: 'markdown', target: outsideUrl(href) ?? decodeURIComponent(withoutHeading(href)) }
  } catch {
    return { kind: 'markdown', target: href }
  }
}

function link({ kind, target }: Target, from: string, label: ComponentChildren): VNode {
  const outside = outsideUrl(target)
  if (outside) {
    return (
      <a href={outside} target="_blank" rel="noopener noreferrer">
        {label}
      </a>
    )
  }
  const file = linkedFile({ kind, target }, from)
  if (file)
    return (
      <a href={hrefOf(file)} target={file.kind === 'attachment' ? '_blank' : undefined}>
        {label}
      </a>
    )
  return (
    <span class="unresolved" title="Nothing in the library has this name">
      {label}
    </span>
  )
}

/** A picture from elsewhere would tell its host who is reading, so it becomes a link. */
function picture(to: Target, from: string, description: string): VNode {
  const file = outsideUrl(to.target) ? undefined : linkedFile(to, from)
  if (file && isImagePath(file.path)) return <img src={fileRoute(file.path)} alt={description} loading="lazy" />
  return link(to, from, [!file && <ImageOff key="icon" />, description || to.target])
}

function listItem({ children }: Branch, from: string): VNode {
  const first = children[0]?.children[0]?.children[0]?.token
  const box = first?.type === 'text' ? /^\[([ xX])\] /.exec(first.content) : null
  if (!first || !box) return <li>{render(children, from)}</li>
  first.content = first.content.slice(4)
  const done = box[1] !== ' '
  return (
    <li class="task">
      <input type="checkbox" checked={done} disabled aria-label={done ? 'Done' : 'To do'} />
      {render(children, from)}
    </li>
  )
}

function element(branch: Branch, from: string): ComponentChild {
  const { token } = branch
  const attribute = (name: string): string => String(token.attrGet(name) ?? '')
  const inner = (): ComponentChild[] => render(branch.children, from)
  switch (token.type) {
    case 'text':
    case 'text_special':
      return token.content
    case 'softbreak':
    case 'hardbreak':
      return <br />
    case 'code_inline':
      return <code>{token.content}</code>
    case 'fence':
    case 'code_block':
      return <pre>{token.content}</pre>
    case 'heading_open':
      return h(/^h[1-6]$/.test(token.tag) ? token.tag : 'p', null, inner())
    case 'ordered_list_open':
      return <ol start={Number(attribute('start') || 1)}>{inner()}</ol>
    case 'list_item_open':
      return listItem(branch, from)
    case 'table_open':
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, and keys must be able to scroll it
      return <table tabIndex={0}>{inner()}</table>
    case 'th_open':
    case 'td_open':
      return h(token.tag, { 'data-align': /center|right/.exec(attribute('style'))?.[0] }, inner())
    case 'link_open':
      return link(markdownTarget(attribute('href')), from, inner())
    case 'image':
      return picture(markdownTarget(attribute('src')), from, token.content)
    case 'wikilink':
      return link(wikiTarget(token.info), from, token.content || token.info)
    case 'wikiembed':
      // What follows the bar in an embed is often a width, which describes nothing.
      return picture(wikiTarget(token.info), from, /^[\dx]*$/.test(token.content) ? token.info : token.content)
    default:
      if (token.tag === 'hr') return <hr />
      return PLAIN_TAGS.has(token.tag) && !token.hidden ? h(token.tag, null, inner()) : inner()
  }
}

function render(branches: Branch[], from: string): ComponentChild[] {
  return branches.map((branch) => element(branch, from))
}

/** `path` is the document that holds the text, from which its links are followed. */
export function Markdown({ text, path = '' }: { text: string; path?: string }): VNode {
  const content = useMemo(() => render(parseMarkdown(text), path), [text, path, places.value])
  return <div class="markdown">{content}</div>
}
