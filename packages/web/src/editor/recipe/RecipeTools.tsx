// Above a recipe's text: its title, servings, tags and picture, and the buttons that mark words.
import './recipe-tools.css'
import { type ComponentKind, type RecipeFields, readFields } from '@stockpot/cooklang'
import { isImagePath, nameOf, project, type RecipeSummary, recipeStemOf } from '@stockpot/core'
import { Carrot, ChevronDown, CookingPot, ImagePlus, type LucideIcon, Timer } from 'lucide-preact'
import type { VNode } from 'preact'
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { api, withQuery } from '../../connection/api.ts'
import { useChangesTo } from '../../connection/files.ts'
import { useAnswer } from '../../connection/useAnswer.ts'
import { Button } from '../../design/Button.tsx'
import { toast, toastFailure } from '../../design/toasts.tsx'
import { checkedPicture } from '../../library/pictures.ts'
import { useDroppedPicture } from '../../library/useDroppedPicture.ts'
import { choosePicture, setPicture } from '../../recipe/picture.ts'
import { usePicture } from '../../recipe/usePicture.ts'
import type { Editor } from '../Editor.ts'
import { markSelection, setField } from './commands.ts'
import { useFolding } from './useFolding.ts'

/** A field is written when it is left, or once typing has paused for this long. */
const PAUSE_MS = 800
/** Metadata past this is still in the text, and is not worth reading again after each pause in typing. */
const HEAD_CHARS = 20_000

const BUTTONS: [ComponentKind, string, LucideIcon][] = [
  ['ingredient', 'Ingredient', Carrot],
  ['timer', 'Timer', Timer],
  ['cookware', 'Cookware', CookingPot],
]

interface FieldProps {
  editor: Editor
  name: keyof RecipeFields
  label: string
  value: string
  placeholder?: string
}

function MetadataField({ editor, name, label, value, placeholder }: FieldProps): VNode {
  const [typed, setTyped] = useState<string>()
  const unwritten = useRef<{ text: string; timer: ReturnType<typeof setTimeout> }>(undefined)
  const write = (): void => {
    if (!unwritten.current) return
    const { text, timer } = unwritten.current
    unwritten.current = undefined
    clearTimeout(timer)
    setField(editor, name, text)
  }
  const onInput = (text: string): void => {
    setTyped(text)
    clearTimeout(unwritten.current?.timer)
    unwritten.current = { text, timer: setTimeout(write, PAUSE_MS) }
  }
  const input = useRef<HTMLInputElement>(null)
  // What was typed stays on show while the field has the focus, and until the text has been read again.
  useLayoutEffect(() => {
    if (document.activeElement !== input.current) setTyped(undefined)
  }, [value, editor.marked.value])
  useLayoutEffect(() => {
    addEventListener('pagehide', write)
    return () => {
      removeEventListener('pagehide', write)
      clearTimeout(unwritten.current?.timer)
    }
  }, [])
  return (
    <label class="recipe-field" data-name={name}>
      <span class="eyebrow">{label}</span>
      <input
        ref={input}
        class="input"
        autocomplete="off"
        value={typed ?? value}
        placeholder={placeholder}
        readOnly={editor.mode.value === 'reading'}
        onInput={(event) => onInput(event.currentTarget.value)}
        onBlur={() => (unwritten.current ? write() : setTyped(undefined))}
        onKeyDown={({ key }) => key === 'Enter' && write()}
      />
    </label>
  )
}

/** `suggested` is the name in a suggested `image:` line. */
function PictureField({ editor, suggested }: { editor: Editor; suggested: string | undefined }): VNode {
  const { id } = editor.live
  const changes = useChangesTo(({ path }) => isImagePath(path))
  const recipe = useAnswer(
    (signal) => api.get<RecipeSummary>(`/api/recipes/${id}`, {}, signal),
    [],
    [changes, suggested],
  )
  const image = recipe.value?.image ?? null
  const own = usePicture(image, 'small')
  const waiting = usePicture(suggested ? withQuery(`/api/recipes/${id}/suggested-picture`, { v: suggested }) : null)
  const picture = waiting ?? own
  const take = useCallback(
    async (file: File): Promise<void> => {
      if (editor.mode.peek() === 'editing') return setPicture({ id, path: editor.live.path, image }, file)
      await checkedPicture(file)
      setField(editor, 'image', (await api.put<{ name: string }>(`/api/recipes/${id}/suggested-picture`, file)).name)
      toast('Picture suggested. It becomes the recipe’s when someone accepts it.')
    },
    [image],
  )
  const reading = editor.mode.value === 'reading'
  useDroppedPicture(reading ? undefined : take)
  const label = picture ? 'Change the picture' : 'Add a picture'
  return (
    <button
      type="button"
      class={waiting ? 'recipe-picture-field suggested' : 'recipe-picture-field'}
      aria-label={label}
      title={waiting ? 'A suggested picture' : `${label}, or drop or paste one`}
      disabled={reading}
      onClick={() =>
        choosePicture()
          .then((file) => file && take(file))
          .catch(toastFailure)
      }
    >
      {picture ? <img alt="" {...picture} /> : <ImagePlus />}
    </button>
  )
}

export function RecipeTools({ editor }: { editor: Editor }): VNode {
  const [mode, marked] = [editor.mode.value, editor.marked.value]
  const base = project(marked, 'base').text.slice(0, HEAD_CHARS)
  const accepted = project(marked, 'accepted').text.slice(0, HEAD_CHARS)
  const [now, proposed] = useMemo(() => {
    const now = readFields(base)
    return [now, accepted === base ? now : readFields(accepted)] as const
  }, [base, accepted])
  const fields = mode === 'suggesting' ? proposed : now
  const fileName = nameOf(recipeStemOf(editor.live.path))
  const { root, short, open, setOpen } = useFolding(editor)
  return (
    <div ref={root} class={['recipe-tools screen-only', short && 'short', !open && 'folded'].filter(Boolean).join(' ')}>
      <button type="button" class="recipe-fold small" aria-expanded={open} onClick={() => setOpen(!open)}>
        <span class="clipped">Title, servings, tags and picture</span> <ChevronDown />
      </button>
      <div class="recipe-fields" onFocusIn={() => setOpen(true)}>
        <PictureField editor={editor} suggested={proposed.image === now.image ? undefined : proposed.image} />
        <MetadataField editor={editor} name="title" label="Title" value={fields.title} placeholder={fileName} />
        <MetadataField editor={editor} name="servings" label="Servings" value={fields.servings} />
        <MetadataField editor={editor} name="tags" label="Tags" value={fields.tags} placeholder="quick, vegan" />
      </div>
      {mode !== 'reading' && (
        <div class="recipe-buttons">
          {BUTTONS.map(([kind, label, icon]) => (
            <Button
              key={kind}
              icon={icon}
              compact
              once
              title="Select words in a step, then press this. Press it again to take the mark off."
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => markSelection(editor, kind)}
            >
              {label}
            </Button>
          ))}
          <span class="soft small clipped">One step to a paragraph. Select words to mark them.</span>
        </div>
      )}
    </div>
  )
}
