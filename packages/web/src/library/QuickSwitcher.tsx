import './quick-switcher.css'
import { computed } from '@preact/signals'
import type { SearchHit } from '@stockpot/core'
import { folderOf, nameOf } from '@stockpot/core'
import { Search, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { files, places } from '../connection/files.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { IconButton } from '../design/Button.tsx'
import { Modal, openDialog } from '../design/Dialog.tsx'
import { MAC, useKeys } from '../design/keys.ts'
import { useSettled } from '../design/useSettled.ts'
import { hrefOf, navigate } from '../shell/router.ts'
import { FileIcon } from './FileIcon.tsx'
import { folded, matchNames } from './matching.ts'
import { Snippet, searchText } from './search.tsx'
import { displayName } from './tree.ts'

interface Choice {
  id: number
  path: string
  hit?: SearchHit
}

const MOST = 8

const documents = computed(() =>
  places.value.filter(({ kind }) => kind === 'document').map((place) => ({ ...place, key: folded(place.path) })),
)

function lastChanged(): Choice[] {
  const all = [...files.peek().values()].filter(({ kind }) => kind === 'document')
  return all.sort((a, b) => (a.updated_at < b.updated_at ? 1 : -1)).slice(0, MOST)
}

function QuickSwitcher({ onClose }: { onClose(): void }): VNode {
  const [typed, setTyped] = useState('')
  const [active, setActive] = useState(0)
  const query = typed.trim()
  const settled = useSettled(query)
  const found = useAnswer(
    async (signal) => ({ query: settled, hits: await searchText(settled, MOST, signal) }),
    [settled],
  )
  // Names are matched here, at once and offline. Hits in the text join below them, so the chosen row never moves.
  const named = useMemo(
    () => (query ? matchNames(documents.value, query, MOST) : lastChanged()),
    [query, documents.value],
  )
  const answered = found.value?.query === query
  const hits = (answered ? (found.value?.hits ?? []) : []).filter((hit) => !named.some(({ id }) => id === hit.id))
  const choices: Choice[] = [...named, ...hits.map((hit) => ({ ...hit, hit }))]

  useEffect(() => {
    document.getElementById(`choice-${active}`)?.scrollIntoView({ block: 'nearest' })
  }, [active])
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    const choice = choices[active]
    if (!choice || event.isComposing || (!step && event.key !== 'Enter')) return
    event.preventDefault()
    if (step) {
      setActive((active + step + choices.length) % choices.length)
    } else {
      onClose()
      navigate(hrefOf(choice))
    }
  }
  const nothing = query ? `Nothing matches “${query}”. Try fewer words.` : 'The library is empty so far.'
  return (
    <Modal label="Find" class="dialog switcher" onClose={onClose}>
      <div class="switcher-input">
        <Search />
        <input
          type="text"
          role="combobox"
          aria-label="Find a recipe or note"
          placeholder="Find a recipe or note"
          autocomplete="off"
          aria-expanded={choices.length > 0}
          aria-controls="choices"
          aria-activedescendant={choices[active] && `choice-${active}`}
          value={typed}
          onKeyDown={onKeyDown}
          onInput={(event) => {
            setTyped(event.currentTarget.value)
            setActive(0)
          }}
        />
        <IconButton icon={X} label="Close" compact onClick={onClose} />
      </div>
      {!query && choices.length > 0 && <p class="eyebrow">Changed lately</p>}
      <div id="choices" role="listbox" aria-label="Matches" hidden={choices.length === 0}>
        {choices.map((choice, index) => (
          <a
            key={choice.id}
            id={`choice-${index}`}
            href={hrefOf(choice)}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onPointerMove={() => setActive(index)}
            onClick={onClose}
          >
            <FileIcon file={choice} />
            <span class="listing-text">
              <strong class="clipped">{choice.hit?.title ?? displayName(choice.path)}</strong>
              {choice.hit && (
                <span class="clipped soft small">
                  <Snippet hit={choice.hit} lead={16} />
                </span>
              )}
            </span>
            <span class="clipped soft small">{nameOf(folderOf(choice.path))}</span>
          </a>
        ))}
      </div>
      {choices.length === 0 && (
        <p class="soft" role="status">
          {answered || found.error ? nothing : 'Searching…'}
        </p>
      )}
    </Modal>
  )
}

export function openSwitcher(): void {
  openDialog((close) => <QuickSwitcher onClose={close} />)
}

export const SWITCHER_KEYS = MAC ? '⌘K' : 'Ctrl K'

export function useSwitcherKeys(): void {
  useKeys((event) => {
    if (event.key !== 'k' || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return
    event.preventDefault()
    // The switcher would replace an open dialog, and with it whatever was typed there.
    if (!document.querySelector('dialog[open]')) openSwitcher()
  }, [])
}
