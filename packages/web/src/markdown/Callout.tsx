import { ChevronRight } from 'lucide-preact'
import type { ComponentChild, VNode } from 'preact'
import { capitalized } from '../design/wording.ts'
import { calloutLook } from './callouts.ts'

interface CalloutProps {
  type: string
  open: boolean | undefined
  title: ComponentChild[]
  children: ComponentChild[]
}

export function Callout({ type, open, title, children }: CalloutProps): VNode {
  const { icon: Icon, tone } = calloutLook(type)
  const [Box, Title] = open === undefined ? (['div', 'div'] as const) : (['details', 'summary'] as const)
  return (
    <Box class="callout" data-tone={tone} {...(open && { open })}>
      <Title class="callout-title">
        <Icon />
        <span>{title.length > 0 ? title : capitalized(type)}</span>
        {open !== undefined && <ChevronRight class="callout-fold" />}
      </Title>
      {children}
    </Box>
  )
}
