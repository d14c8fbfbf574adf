import type { Diagnostic } from '@codemirror/lint'
import type { Cooklang } from '@stockpot/cooklang'
import { project } from '@stockpot/core'
import { useEffect, useState } from 'preact/hooks'
import { isRecipeAt } from '../../connection/files.ts'
import { type Answer, useAnswer } from '../../connection/useAnswer.ts'
import type { Editor } from '../Editor.ts'

export interface RecipeCheck {
  parser: Answer<Cooklang | undefined>
  /** In offsets of the stored text. */
  problems: Diagnostic[]
}

/** Underlines the problems of a recipe's base view after each reading of the text. */
export function useRecipeCheck({ live, marked, view }: Editor): RecipeCheck {
  const parser = useAnswer(
    async () => (isRecipeAt(live.path) ? (await import('./parser.ts')).loadCooklang() : undefined),
    [],
  )
  const underlines = useAnswer(async () => (isRecipeAt(live.path) ? import('./underlines.ts') : undefined), []).value
  const [problems, setProblems] = useState<Diagnostic[]>([])
  const cooklang = parser.value
  useEffect(() => {
    if (!cooklang || !underlines) return undefined
    let shown = 0
    return marked.subscribe((reading) => {
      // The first reading may be a keystroke old by the time the parser is here. The next is on its way.
      if (reading.text !== view.state.doc.toString()) return
      const base = project(reading, 'base')
      // An empty recipe is no mistake while it is being written, or is only suggested so far.
      const found = base.text.trim() === '' ? [] : cooklang.parse(base.text).problems
      const diagnostics = found.map(({ severity, message, ...range }) => {
        const spans = base.toStored(range)
        const from = spans[0]?.from ?? base.after(range.from)
        return { severity, message, from, to: spans.at(-1)?.to ?? from }
      })
      if (shown + diagnostics.length === 0) return
      shown = diagnostics.length
      view.dispatch(underlines.setDiagnostics(view.state, diagnostics))
      setProblems(diagnostics)
    })
  }, [cooklang, underlines, view])
  return { parser, problems }
}
