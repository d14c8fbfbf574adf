import { isRefusal, messageOf } from '@stockpot/core'
import { CircleAlert, CloudOff, Info, LoaderCircle, type LucideIcon } from 'lucide-preact'
import type { ComponentChildren, VNode } from 'preact'
import { Button } from './Button.tsx'

interface EmptyProps {
  icon: LucideIcon
  title: string
  /** What to do next. */
  children: ComponentChildren
  actions?: ComponentChildren
}

export function Empty({ icon: Icon, title, children, actions }: EmptyProps): VNode {
  return (
    <div class="state">
      <span class="state-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      <p>{children}</p>
      {actions && <div class="row">{actions}</div>}
    </div>
  )
}

export function Loading({ label = 'Loading…' }: { label?: string }): VNode {
  return (
    <div class="state loading" role="status">
      <LoaderCircle class="spinner" />
      {label}
    </div>
  )
}

export function Failed({ error, retry }: { error: unknown; retry?: () => void }): VNode {
  const unreachable = isRefusal(error, 'unavailable')
  return (
    <div role="alert">
      <Empty
        icon={unreachable ? CloudOff : CircleAlert}
        title={unreachable ? 'No connection' : 'This could not be loaded'}
        actions={retry && <Button onClick={retry}>Try again</Button>}
      >
        {messageOf(error)}
      </Empty>
    </div>
  )
}

export function Notice({ failure, children }: { failure?: boolean; children: ComponentChildren }): VNode {
  return (
    <div class={failure ? 'notice failure' : 'notice'} role={failure ? 'alert' : undefined}>
      {failure ? <CircleAlert /> : <Info />}
      <div>{children}</div>
    </div>
  )
}
