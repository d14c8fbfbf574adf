// Finds a recipe's parts in what a page shows, for pages whose data for programs lacks them.
import { factsIn, factsInHeading, namesGroup, partNamed } from './headings.ts'
import type { Block, PageLine } from './html.ts'
import { shapeOf, stepNumber } from './line-shapes.ts'

const ingredientLabel = /ingredi|zutat|skladnik/i
const stepLabel = /instruction|direction|method|steps|prepar|zubereitung|przygotowanie/i
/** No list of ingredients or steps is longer, and a page may have any number of lines. */
const mostLines = 150
const mostCandidates = 60
const endOfRecipe =
  /^(?:comments?|\d+ comments?|reviews?|leave a |share\b|print\b|rate this|related|you (?:may|might) also|more recipes|did you (?:make|try)|tags?:|subscribe|©)/i

interface Run {
  from: number
  to: number
}

export function partsInText(lines: PageLine[]): { ingredients: string[]; steps: string[]; servings: string } {
  const page = new PageText(lines)
  const ingredients = page.ingredients()
  const steps = page.steps(ingredients)
  const textsOf = (run: Run | undefined): string[] =>
    page
      .within(run)
      .map(({ text, block }) => (isHeading(block) && !/[:.]$/.test(text) && !/^\d/.test(text) ? `${text}:` : text))
  const near = ingredients ? lines.slice(Math.max(0, ingredients.from - 15), ingredients.to) : []
  const facts = near.flatMap(({ text }) => (partNamed(text) ? factsInHeading(text) : factsIn(text)))
  return {
    servings: facts.findLast(([fact]) => fact === 'servings')?.[1] ?? '',
    ingredients: textsOf(ingredients).filter(
      (text) => /\p{L}/u.test(text) && factsIn(text.replace(/:$/, ': 1')).length === 0,
    ),
    steps: textsOf(steps).flatMap((text) => text.replace(stepNumber, '').replace(/^[\d:]*$/, '') || []),
  }
}

const isHeading = (block: Block): boolean => /^h[1-6]$/.test(block.tag)

class PageText {
  private readonly shapes = new Map<PageLine, ReturnType<typeof shapeOf>>()

  constructor(private readonly lines: PageLine[]) {}

  within(run: Run | undefined): PageLine[] {
    return run ? this.lines.slice(run.from, run.to).filter(({ text }) => !partNamed(text) || namesGroup(text)) : []
  }

  /** The run under a heading, or in a block named for it, that is most like a list of ingredients. */
  ingredients(): Run | undefined {
    const runs = [...this.under('ingredients', 'ingredient'), ...this.labelled(ingredientLabel)].map((run) =>
      this.list(run),
    )
    const score = (run: Run): number =>
      this.count(run, 'ingredient') - this.count(run, 'step') - (run.to - run.from) / 100
    return runs.filter((run) => this.count(run, 'ingredient') >= 2).sort((a, b) => score(b) - score(a))[0]
  }

  /** The first run of sentences under a heading, else in a block named for it, else after the ingredients. */
  steps(ingredients: Run | undefined): Run | undefined {
    const after = ingredients?.to ?? 0
    const fits = (run: Run): boolean =>
      this.count(run, 'step') > this.count(run, 'ingredient') &&
      !(ingredients && run.from < after && run.to > ingredients.from)
    const first = (runs: Run[]): Run | undefined => runs.find(({ from }) => from >= after) ?? runs.at(-1)
    const run =
      first(this.under('steps', 'step').filter(fits)) ??
      first(this.labelled(stepLabel).filter(fits)) ??
      (ingredients && [this.after(after - 1, 'step')].find(fits))
    if (!run) return undefined
    // Steps are all set in one way. What follows in another is the page's, not the recipe's.
    const sentences = this.within(run).filter((line) => this.shapeOf(line) === 'step')
    const like = (sentences.slice(0, 2).find(({ block }) => block.tag === 'li') ?? sentences[0])?.block
    const kindOf = (block: Block | undefined): string => `${block?.tag} ${block?.parent?.tag}`
    const isAlike = (line: PageLine): boolean => kindOf(line.block) === kindOf(like)
    const isMostly = sentences.filter(isAlike).length > 1
    return this.trimmed(
      run,
      (line) => (isAlike(line) || !isMostly) && (this.shapeOf(line) === 'step' || line.block.tag === 'li'),
    )
  }

  private shapeOf(line: PageLine): ReturnType<typeof shapeOf> {
    const shape = this.shapes.get(line) ?? shapeOf(line.text)
    this.shapes.set(line, shape)
    return shape
  }

  private count(run: Run, shape: string): number {
    return this.within(run).filter((line) => this.shapeOf(line) === shape).length
  }

  private under(part: string, shape: string): Run[] {
    const headings = this.lines.flatMap(({ text }, index) => (partNamed(text) === part ? index : []))
    return headings.slice(0, mostCandidates).map((index) => this.after(index, shape))
  }

  /** What follows a line, as far as the smallest block that holds both it and the next line of this shape. */
  private after(index: number, shape: string): Run {
    const from = index + 1
    const distance = this.lines.slice(from, from + 12).findIndex((line) => this.shapeOf(line) === shape)
    let block = this.lines[index]?.block
    while (block?.parent && block.to <= from + distance) block = block.parent
    return this.cut({ from, to: distance < 0 ? from : (block?.to ?? from) })
  }

  private labelled(label: RegExp): Run[] {
    const blocks = new Set<Block>()
    const seen = new Set<Block>()
    for (const line of this.lines) {
      for (let block: Block | undefined = line.block; block && !seen.has(block); block = block.parent) {
        seen.add(block)
        if (label.test(block.label) && block.to - block.from > 1 && block.to - block.from <= mostLines)
          blocks.add(block)
      }
    }
    const runs = [...blocks].slice(0, mostCandidates).sort((a, b) => a.from - b.from || b.to - a.to)
    return runs.map(({ from, to }) => this.cut({ from: partNamed(this.lines[from]?.text ?? '') ? from + 1 : from, to }))
  }

  /** Ends a run at the next part of the recipe, or where the page goes on to other things. */
  private cut({ from, to }: Run): Run {
    const lines = this.lines.slice(from, Math.min(to, from + mostLines))
    const end = lines.findIndex(
      ({ text }, index) => index > 1 && ((partNamed(text) && !namesGroup(text)) || endOfRecipe.test(text)),
    )
    return { from, to: from + (end < 0 ? lines.length : end) }
  }

  /** Without the buttons before a list, and the prose after it. */
  private list(run: Run): Run {
    const lines = this.lines.slice(run.from, run.to)
    const first = lines.findIndex((line) => this.shapeOf(line) === 'ingredient')
    const like = lines[first]?.block
    const isProse = (line: PageLine | undefined): boolean => line !== undefined && this.shapeOf(line) === 'step'
    const end = lines.findIndex(
      (line, index) =>
        index > first &&
        isProse(line) &&
        (isProse(lines[index + 1]) || index === lines.length - 1) &&
        !(line.block.tag === 'li' && line.block.parent === like?.parent),
    )
    const isItem = (line: PageLine): boolean =>
      this.shapeOf(line) === 'ingredient' ||
      (line.block.tag === like?.tag && line.block.label === like.label && !isProse(line))
    const items = this.trimmed({ from: run.from, to: end < 0 ? run.to : run.from + end }, isItem)
    const start = lines.findIndex(isItem)
    const before = lines[start - 1]
    const isGroup = before && (isHeading(before.block) || before.text.endsWith(':'))
    return { from: run.from + Math.max(0, start - (isGroup ? 1 : 0)), to: items.to }
  }

  private trimmed({ from, to }: Run, belongs: (line: PageLine) => boolean): Run {
    return { from, to: from + this.lines.slice(from, to).findLastIndex(belongs) + 1 }
  }
}
