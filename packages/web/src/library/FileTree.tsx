// Only the rows in view exist in the page, so a folder of ten thousand files opens as fast as one of ten.
import './file-tree.css'
import { folderOf, nameOf, pathKey } from '@stockpot/core'
import { ChevronRight } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { useFileField } from '../connection/files.ts'
import { storedSignal } from '../offline/stored-signal.ts'
import { address, folderHref, hrefOf, navigate } from '../shell/router.ts'
import { FileIcon, Pending } from './FileIcon.tsx'
import { tree } from './folders.ts'
import { ancestorsOf, displayName, type Row, visibleRows } from './tree.ts'

const OVERSCAN = 8
const openFolders = storedSignal<string[]>('open-folders', [])

function setOpen(folders: string[], open: boolean): void {
  const keys = folders.map(pathKey)
  const others = openFolders.value.filter((key) => !keys.includes(key))
  openFolders.value = open ? [...others, ...keys] : others
}

const pathOf = (row: Row): string => ('folder' in row ? row.folder.path : row.file.path)

function PendingIn({ id }: { id: number }): VNode {
  return <Pending count={useFileField(id, 'pending')} />
}

/** With `touch`, a tap on a folder only unfolds it: going to its page would close the drawer. */
export function FileTree({ touch }: { touch: boolean }): VNode | null {
  const rowHeight = touch ? 42 : 32
  const { pathname, searchParams } = address.value
  const shownPath = useFileField(Number(/^\/[dr]\/(\d+)/.exec(pathname)?.[1]), 'path')
  const current = pathname === '/files' ? (searchParams.get('folder') ?? undefined) : shownPath
  const open = useMemo(() => new Set(openFolders.value), [openFolders.value])
  const rows = useMemo(() => visibleRows(tree.value, open), [tree.value, open])
  const scroller = useRef<HTMLDivElement>(null)
  const [top, setTop] = useState(0)
  const [cursorPath, setCursorPath] = useState<string>()
  const found = useMemo(() => rows.findIndex((row) => pathOf(row) === cursorPath), [rows, cursorPath])
  const cursor = Math.max(0, found)

  useEffect(() => {
    if (!current) return
    setOpen(ancestorsOf(current), true)
    setCursorPath(current)
  }, [current])
  useLayoutEffect(() => {
    const view = scroller.current
    if (!view || found < 0) return
    const y = found * rowHeight
    const nearest = Math.min(y, Math.max(view.scrollTop, y + rowHeight - view.clientHeight))
    // An arrow key scrolls by a row. A jump lands in the middle, among the row's neighbours.
    view.scrollTop = Math.abs(nearest - view.scrollTop) > rowHeight ? y - view.clientHeight / 2 : nearest
  }, [cursorPath, found < 0])

  const isOpen = (row: Row): boolean => open.has(pathKey(pathOf(row)))
  const activate = (row: Row): void => {
    if ('file' in row) {
      if (row.file.kind === 'attachment') window.open(hrefOf(row.file), '_blank', 'noopener')
      else navigate(hrefOf(row.file))
      return
    }
    setOpen([row.folder.path], !isOpen(row) || (!touch && current !== row.folder.path))
    if (!touch) navigate(folderHref(row.folder.path))
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    const row = rows[cursor]
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return
    const goTo = (index: number): void => setCursorPath(pathOf(rows[index] ?? row))
    const folder = 'folder' in row
    const startsWithKey = (other: Row): boolean => nameOf(pathOf(other)).toLowerCase().startsWith(event.key)
    const byInitial = (): void => {
      const later = rows.findIndex((other, index) => index > cursor && startsWithKey(other))
      goTo(later < 0 ? rows.findIndex(startsWithKey) : later)
    }
    const actions: Record<string, () => void> = {
      ArrowDown: () => goTo(cursor + 1),
      ArrowUp: () => goTo(cursor - 1),
      Home: () => goTo(0),
      End: () => goTo(rows.length - 1),
      Enter: () => activate(row),
      ArrowRight: () => folder && (isOpen(row) ? goTo(cursor + 1) : setOpen([pathOf(row)], true)),
      ArrowLeft: () =>
        folder && isOpen(row) ? setOpen([pathOf(row)], false) : setCursorPath(folderOf(pathOf(row)) || pathOf(row)),
    }
    const action = actions[event.key] ?? (event.key.length === 1 ? byInitial : undefined)
    if (!action) return
    event.preventDefault()
    action()
  }
  const onRowClick = (event: MouseEvent, row: Row): void => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return
    event.preventDefault()
    scroller.current?.focus({ preventScroll: true })
    setCursorPath(pathOf(row))
    if ((event.target as Element).closest('.tree-fold')) setOpen([pathOf(row)], !isOpen(row))
    else activate(row)
  }

  if (rows.length === 0) return null
  const first = Math.max(0, Math.floor(top / rowHeight) - OVERSCAN)
  const last = Math.min(rows.length, Math.ceil((top + screen.height) / rowHeight) + OVERSCAN)
  const inView = Array.from({ length: Math.max(0, last - first) }, (_, offset) => first + offset)
  const indexes = cursor >= first && cursor < last ? inView : [...inView, cursor]
  return (
    <div
      ref={scroller}
      class="tree"
      role="tree"
      aria-label="Files"
      tabIndex={0}
      aria-activedescendant={`tree-row-${cursor}`}
      onKeyDown={onKeyDown}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
    >
      <div role="presentation" style={{ height: `${rows.length * rowHeight}px` }} />
      {indexes.map((index) => {
        const row = rows[index] as Row
        const path = pathOf(row)
        return (
          <a
            key={'file' in row ? row.file.id : path}
            id={`tree-row-${index}`}
            href={'file' in row ? hrefOf(row.file) : folderHref(path)}
            role="treeitem"
            tabIndex={-1}
            class={index === cursor ? 'tree-row cursor' : 'tree-row'}
            title={nameOf(path)}
            aria-level={row.depth + 1}
            aria-posinset={row.position}
            aria-setsize={row.siblings}
            aria-expanded={'folder' in row ? isOpen(row) : undefined}
            aria-selected={path === current}
            style={{ top: `${index * rowHeight}px`, height: `${rowHeight}px`, '--depth': Math.min(row.depth, 8) }}
            onClick={(event) => onRowClick(event, row)}
          >
            <span class={'folder' in row ? 'tree-icon tree-fold' : 'tree-icon'}>
              {'folder' in row ? <ChevronRight /> : <FileIcon file={row.file} />}
            </span>
            <span class="clipped">{'folder' in row ? nameOf(path) : displayName(path)}</span>
            {'file' in row && <PendingIn id={row.file.id} />}
          </a>
        )
      })}
    </div>
  )
}
