import './head.css'
import type { FileEntry } from '@stockpot/core'
import { folderOf, nameOf, stemOf } from '@stockpot/core'
import type { ComponentChildren, VNode } from 'preact'
import { folderHref } from '../shell/router.ts'

interface DocumentHeadProps {
  file: Pick<FileEntry, 'path'>
  /** Goes before the file's name in the heading. */
  subject?: string
  /** Beside the folder. */
  status?: ComponentChildren
  children: ComponentChildren
}

export function DocumentHead({ file: { path }, subject, status, children }: DocumentHeadProps): VNode {
  const folder = folderOf(path)
  return (
    <header class="document-head">
      <div class="document-name">
        <h1 class="clipped" title={path}>
          {subject && `${subject} `}
          {stemOf(path)}
          <span class="soft">{nameOf(path).slice(stemOf(path).length)}</span>
        </h1>
        <div class="document-place">
          <a class="clipped" href={folderHref(folder)}>
            {folder.replaceAll('/', ' / ') || 'All files'}
          </a>
          {status}
        </div>
      </div>
      {children}
    </header>
  )
}
