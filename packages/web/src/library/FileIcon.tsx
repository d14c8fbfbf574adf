import { isImagePath } from '@stockpot/core'
import { CookingPot, FileText, Image, Paperclip } from 'lucide-preact'
import type { VNode } from 'preact'
import { isRecipeAt } from '../connection/files.ts'
import type { FileRef } from './actions.tsx'

export function FileIcon({ file: { path, kind } }: { file: FileRef }): VNode {
  if (kind === 'attachment') return isImagePath(path) ? <Image /> : <Paperclip />
  return isRecipeAt(path) ? <CookingPot /> : <FileText />
}

export function Pending({ count }: { count: number | undefined }): VNode | null {
  if (!count) return null
  return (
    <span class="badge" title="Suggestions waiting">
      {count}
      <span class="visually-hidden"> waiting</span>
    </span>
  )
}
