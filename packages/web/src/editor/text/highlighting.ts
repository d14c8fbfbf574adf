import type { Extension } from '@codemirror/state'
import { extensionOf } from '@stockpot/core'
import { isRecipeAt } from '../../connection/files.ts'
import { cooklangChips } from '../recipe/chips.ts'
import { markdown } from './markdown.ts'

export type Syntax = 'markdown' | 'cooklang' | 'plain'

export function syntaxOf(path: string): Syntax {
  const extension = extensionOf(path)
  if (isRecipeAt(path) || extension === '.menu') return 'cooklang'
  return extension === '.md' || extension === '.markdown' ? 'markdown' : 'plain'
}

export function highlighting(syntax: Syntax, length: number): Extension {
  if (syntax === 'cooklang') return cooklangChips()
  return syntax === 'markdown' ? markdown(length) : []
}
