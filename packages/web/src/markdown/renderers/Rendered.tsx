// What needs a heavy renderer. Each shows its source until that is here, and wherever it cannot be drawn.
import { signal } from '@preact/signals'
import type { VNode } from 'preact'
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { appearance } from '../../design/appearance.ts'
import { type Drawing, drawDiagram } from './diagrams.ts'
import { useRenderer } from './useRenderer.ts'

export const loadColors = (): Promise<typeof import('./colors.ts')> => import('./colors.ts')
export const loadMaths = (): Promise<typeof import('./maths.ts')> => import('./maths.ts')

const darkQuery = matchMedia('(prefers-color-scheme: dark)')
const systemIsDark = signal(darkQuery.matches)
darkQuery.addEventListener('change', ({ matches }) => {
  systemIsDark.value = matches
})

export function Code({ code, language }: { code: string; language: string }): VNode {
  const { value: colors } = useRenderer(language ? loadColors : undefined)
  return <pre>{useMemo(() => colors?.colored(code, language) ?? code, [colors, code, language])}</pre>
}

export function Maths({ tex, display }: { tex: string; display: boolean }): VNode {
  const { value: maths } = useRenderer(loadMaths)
  const element = useRef<HTMLSpanElement>(null)
  useLayoutEffect(() => {
    if (element.current && maths) maths.drawMaths(element.current, tex, display)
    else element.current?.replaceChildren(tex)
  }, [maths, tex, display])
  return <span ref={element} class="maths" data-display={display || undefined} />
}

export function Diagram({ code }: { code: string }): VNode {
  const dark = appearance.value === 'system' ? systemIsDark.value : appearance.value === 'dark'
  const [drawing, setDrawing] = useState<Drawing>()
  useEffect(() => {
    const stop = new AbortController()
    void drawDiagram(code, dark, stop.signal).then((drawn) => stop.signal.aborted || setDrawing(drawn))
    return () => stop.abort()
  }, [code, dark])
  if (drawing && 'url' in drawing) return <img class="diagram" src={drawing.url} alt={`Diagram: ${code}`} />
  return (
    <div>
      <pre>{code}</pre>
      <p class="small soft">{drawing ? `This diagram cannot be drawn. ${drawing.problem}` : 'Drawing the diagram…'}</p>
    </div>
  )
}
