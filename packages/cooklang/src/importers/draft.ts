import type { Span } from '../numbers.ts'

export interface DraftIngredient {
  name: string
  quantity?: Span
  unit?: string
  note?: string
  /** The heading above it in the list, such as `For the sauce`. */
  group?: string
  /** The index of the step that lists it, where the source says. */
  step?: number
  /** The line as the source wrote it. */
  line?: string
  /** Why a person should check how the line was read, as a sentence for a cook. */
  doubt?: string
}

/** Stands before a number in a step's text that grows with the servings. */
export const scalingMark = '\uFFF9'

export interface DraftStep {
  text: string
  /** Starts a section of this name. */
  section?: string
}

/** What every importer makes of a recipe, in plain text, before it is written as Cooklang. */
export interface Draft {
  title: string
  /** A language tag such as `de-AT`, where the source gives one. It is a hint: pages often give a wrong one. */
  language?: string
  /** Front matter, by Cooklang's usual keys. Empty values are left out. */
  metadata: Record<string, string>
  tags: string[]
  ingredients: DraftIngredient[]
  steps: DraftStep[]
  notes: string[]
  /** The bytes of the picture, if the file holds one. */
  picture?: Uint8Array
  /** What the source holds and a recipe file cannot, to tell the person about. */
  leftOut?: string[]
}

/** One step for each line, without its number. A short line that ends in a colon names a section. */
export function stepsIn(text: string, section?: string): DraftStep[] {
  const steps: DraftStep[] = section ? [{ text: '', section }] : []
  for (const written of text.split(/[\r\n]/)) {
    const line = written.trim().replace(/^(?:(?:step )?\d{1,3}[.):]|step \d{1,3}|[-*•])(?:\s+|$)/i, '')
    const heading = headingIn(line)
    if (line !== '') steps.push(heading ? { text: '', section: heading } : { text: line })
  }
  return steps
}

/** `Sauce:`, `**Sauce**` and `## Sauce`. */
export function headingIn(line: string): string | undefined {
  if (line.length > 40 || /[.,]|^\d/.test(line)) return undefined
  const name = /^(?:\*\*|#+ )?([^*:]+?)(?::\*\*|\*\*:?|:)$|^#+ (.+)$/.exec(line)
  return (name?.[1] ?? name?.[2])?.trim() || undefined
}

export function labelled(label: string, text: string): string {
  return label && text ? `${label}: ${text}` : text
}
