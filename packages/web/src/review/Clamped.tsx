import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { Button } from '../design/Button.tsx'

/** The top of something that may be many screens tall, with a button for the rest where there is more. */
export function Clamped({ children }: { children: ComponentChildren }): VNode {
  const content = useRef<HTMLDivElement>(null)
  const [tall, setTall] = useState(false)
  const [open, setOpen] = useState(false)
  useLayoutEffect(() => {
    const element = content.current
    if (!element) return
    const observer = new ResizeObserver(() =>
      setTall(element.offsetHeight > (element.parentElement?.offsetHeight ?? 0)),
    )
    observer.observe(element)
    return () => observer.disconnect()
  }, [])
  const cut = tall && !open
  return (
    <div>
      <div class={open ? undefined : cut ? 'clamped cut' : 'clamped'}>
        <div ref={content}>{children}</div>
      </div>
      {cut && (
        <Button look="quiet" class="few-more" compact once onClick={() => setOpen(true)}>
          Show all of it
        </Button>
      )}
    </div>
  )
}
