import type { LucideIcon } from 'lucide-preact'
import type { ComponentProps, VNode } from 'preact'

interface Look {
  look?: 'plain' | 'primary' | 'quiet' | 'accept' | 'danger'
  icon?: LucideIcon
  compact?: boolean
}

export interface ButtonProps extends Look, ComponentProps<'button'> {
  /** Ignores the second click of a double click, which would act twice, or on the row that has moved up. */
  once?: boolean
}

function classOf(look: Look['look'], compact: boolean | undefined, more: unknown): string {
  return ['button', look, compact && 'compact', more].filter(Boolean).join(' ')
}

export function Button({
  look,
  icon: Icon,
  compact,
  once,
  onClick,
  children,
  class: more,
  ...rest
}: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={classOf(look, compact, more)}
      onClick={(event) => (once && event.detail > 1) || onClick?.(event)}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  )
}

/** A button that shows only its icon. The label is its tooltip and its name for screen readers. */
export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }): VNode {
  return <Button look="quiet" aria-label={label} title={label} {...rest} class={`icon-only ${rest.class ?? ''}`} />
}

export function LinkButton(props: Look & ComponentProps<'a'> & { href: string }): VNode {
  const { look, icon: Icon, compact, children, class: more, ...rest } = props
  return (
    <a class={classOf(look, compact, more)} {...rest}>
      {Icon && <Icon />}
      {children}
    </a>
  )
}
