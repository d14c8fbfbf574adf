import {
  BookOpen,
  CalendarDays,
  Inbox,
  type LucideIcon,
  MessageCircle,
  Search,
  Settings,
  ShoppingBasket,
  Trash2,
  X,
} from 'lucide-preact'
import type { VNode } from 'preact'
import { pendingCount } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { IconButton } from '../design/Button.tsx'
import icon from '../design/icon.svg'
import { NewMenu } from '../library/create.tsx'
import { FileTree } from '../library/FileTree.tsx'
import { openSwitcher, SWITCHER_KEYS } from '../library/QuickSwitcher.tsx'
import { holdsOnlyNotes } from '../notes/notes.ts'
import { unreadCount, useUnreadCount } from '../threads/unread.ts'
import { address } from './router.ts'

interface SectionProps {
  href: string
  icon: LucideIcon
  label: string
  badge?: number
}

function Section({ href, icon: Icon, label, badge = 0 }: SectionProps): VNode {
  const { pathname } = address.value
  const [path] = href.split('?')
  const current =
    pathname === path || pathname.startsWith(`${path}/`) || (path === '/shopping' && pathname === '/pantry')
  return (
    <a class="section" href={href} aria-current={current ? 'page' : undefined}>
      <Icon />
      <span class="clipped">{label}</span>
      {badge > 0 && <span class="badge">{badge > 999 ? '999+' : badge}</span>}
    </a>
  )
}

/** A part of its own, since it renders whenever any file changes, and the sections need not. */
function UnreadCounter(): null {
  useUnreadCount()
  return null
}

export function Sections(): VNode {
  const [pending, unread] = [pendingCount.value, unreadCount.value]
  return (
    <>
      <UnreadCounter />
      <Section href="/" icon={BookOpen} label={holdsOnlyNotes.value ? 'Notes' : 'Recipes'} />
      <Section
        href={unread > 0 && pending === 0 ? '/inbox?show=you' : '/inbox'}
        icon={Inbox}
        label="Inbox"
        badge={pending + unread}
      />
      <Section href="/plan" icon={CalendarDays} label="Plan" />
      <Section href="/shopping" icon={ShoppingBasket} label="Shopping" />
      <Section href="/chat" icon={MessageCircle} label="Assistant" />
    </>
  )
}

/** With `onClose` it is the phone's drawer, and leaves the sections to the tab bar. */
export function Sidebar({ onClose }: { onClose?: () => void }): VNode {
  return (
    <nav class="sidebar screen-only" aria-label="Stockpot">
      <div class="sidebar-head">
        <a class="brand" href="/">
          <img src={icon} alt="" width={30} height={30} />
          Stockpot
        </a>
        {onClose && <IconButton icon={X} label="Close" onClick={onClose} />}
      </div>
      <button type="button" class="input sidebar-search" onClick={openSwitcher}>
        <Search /> Find {!onClose && <kbd>{SWITCHER_KEYS}</kbd>}
      </button>
      {!onClose && (
        <div>
          <Sections />
        </div>
      )}
      <div class="sidebar-library">
        <header>
          <a class="eyebrow" href="/files">
            All files
          </a>
          <NewMenu quiet />
        </header>
        <FileTree touch={onClose !== undefined} />
      </div>
      <div class="sidebar-foot">
        {may('recipes:write') && <Section href="/trash" icon={Trash2} label="Trash" />}
        <Section href="/settings" icon={Settings} label="Settings" />
      </div>
    </nav>
  )
}
