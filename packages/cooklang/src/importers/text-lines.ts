// Says what each line of a pasted recipe is.
import { headingIn } from './draft.ts'
import { type Fact, factsIn, factsInHeading, namesGroup, type Part, partNamed } from './headings.ts'
import { bullet, hasAmount, isShort, shapeOf, stepNumber } from './line-shapes.ts'

/** What a person can say that a line is. */
export const lineRoles = ['title', 'description', 'ingredient', 'step', 'note', 'omitted'] as const
export type LineRole = (typeof lineRoles)[number]

export interface TextLine {
  /** From 1. */
  number: number
  /** Without a chat's time and sender, quoting signs and emphasis. */
  text: string
  /** `group` heads some ingredients, and `section` some steps. `label` is read for its `facts`, if at all. */
  role: LineRole | 'group' | 'section' | 'label'
  facts?: [Fact | 'source', string][]
  /** It is the rest of the line before, which a page's or a mail's margin broke. */
  continues?: boolean
  doubt?: string
}

const chatPrefix = /^(?:\[[\d\s/.,:apm-]{5,30}\]|[\d/.]{6,10},? \d\d?:\d\d(?:\s?[ap]m)? -) [^:]{1,40}: /i
const roleIn = { ingredients: 'ingredient', steps: 'step', notes: 'note' } as const

function cleaned(line: string): string {
  return line
    .replace(/[\u200B\u200E\u200F\uFEFF]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(chatPrefix, '')
    .replace(/^(?:> ?)+/, '')
    .replace(
      /^(?:#{1,6} ([^#]+)#*|(\*{1,2}|_{1,2})([^*_\s][^*_]*)\2:?)$/,
      (_, hashed, __, starred) => `# ${hashed ?? starred}`,
    )
    .replace(/\*\*([^*]+)\*\*/g, '$1')
    .replace(/^[-*] \[[ x]\]/i, '-')
}

/** `chosen` overrules the guess for some lines, by their numbers. */
export function readLines(text: string, chosen: Record<number, LineRole> = {}): TextLine[] {
  const all = text.split(/\r\n|[\r\n\u2028]/).map(cleaned)
  const filled = all.flatMap((line, index) => (/[\p{L}\p{N}]/u.test(line) ? { line, number: index + 1 } : []))
  const headed = new Set(filled.map(({ line }) => labelIn(line)?.part))
  const reader = new LineReader(headed)
  return filled.map(({ line, number }, index) => {
    const following = filled.slice(index + 1, index + 3).map((each) => each.line)
    const guess = reader.read(line, { following, afterGap: all[number - 2] === '', beforeGap: all[number] === '' })
    const role = chosen[number]
    return role ? { number, text: guess.text, role } : { number, ...guess }
  })
}

/** A heading alone, or with what it heads on the same line: `Ingredients: 2 eggs, 100 g flour`. */
function labelIn(line: string): { part: Part; label: string; rest: string } | undefined {
  const [, label = line, rest = ''] = partNamed(line) ? [] : (/^([^:：]{1,60})[:：]\s*(.+)$/.exec(line) ?? [])
  const part = partNamed(label)
  return part && (rest === '' || factsIn(line).length === 0) ? { part, label, rest } : undefined
}

interface Surroundings {
  /** The next two lines that are not empty. */
  following: string[]
  afterGap: boolean
  beforeGap: boolean
}

const startsWithNumber = (line: string): boolean =>
  /^[(~]?\p{N}/u.test(line.replace(bullet, '')) && !stepNumber.test(line)

type Guess = Omit<TextLine, 'number'>

class LineReader {
  private part: Part | undefined
  /** Whether a heading, and not the look of its lines, began the part. */
  private isHeaded = false
  private hasTitle = false
  private hasIngredients = false
  private last: Guess | undefined
  private isInNumberedStep = false

  /** `headed` are the parts that have a heading somewhere in the text. */
  constructor(private readonly headed: ReadonlySet<Part | undefined>) {}

  read(line: string, around: Surroundings): Guess {
    if (around.afterGap) this.isInNumberedStep = false
    const guess = this.guess(line, around)
    if (!guess.continues) this.isInNumberedStep = guess.role === 'step' && stepNumber.test(line)
    this.hasIngredients ||= guess.role === 'ingredient'
    this.last = guess
    return guess
  }

  private guess(line: string, around: Surroundings): Guess {
    const { following, afterGap } = around
    const text = line.replace(/^# /, '')
    const label = labelIn(line)
    // One tip among the steps does not end them.
    if (label?.part === 'notes' && label.rest) return { text, role: 'note' }
    if (label) {
      this.part = label.part
      this.isHeaded = true
      if (namesGroup(line) && !label.rest) return { text: text.replace(/:$/, ''), role: 'group' }
      return {
        text: label.rest || text,
        role: label.rest ? roleIn[label.part] : 'label',
        facts: factsInHeading(label.label),
      }
    }
    if (/^(?:\p{L}{2,10}:? )?https?:\/\/\S+$/u.test(text))
      return { text, role: 'label', facts: [['source', text.slice(text.indexOf('http'))]] }
    if (/^sent from my \w+(?: \w+)?$/i.test(text)) return { text, role: 'omitted' }
    if (/^(?:#[\p{L}\p{N}_]+(?: |$)){2,}$/u.test(text)) return { text, role: 'note' }
    // What a page's buttons for scaling, and its steps' numbers, become when it is copied.
    const isStepNumber =
      /^\d{1,2}$/.test(text) &&
      (this.part === 'steps'
        ? this.isHeaded || shapeOf(following[0] ?? '') === 'step'
        : !this.headed.has('steps') &&
          shapeOf(following[0] ?? '') === 'step' &&
          shapeOf(this.last?.text ?? '') === 'ingredient')
    if (isStepNumber || /^(?:[\d./½]{1,3}[x×] ?){2,}$/i.test(text)) return { text, role: 'label' }
    if (!afterGap && this.last && this.continues(this.last, text))
      return { text, role: this.last.role, continues: true }
    const facts = factsIn(text.replace(bullet, ''))
    if (facts.length > 0) return { text, role: 'label', facts }
    if (this.part === 'notes') return { text, role: 'note' }
    const next = following[0] ?? ''
    const heading = headingIn(line) ?? (/^for the [^\d,.]{2,30}$/i.test(text) ? text : undefined)
    if (heading && (this.part || this.hasTitle) && !stepNumber.test(text)) {
      const isGroup = shapeOf(next) === 'ingredient' || (this.part !== 'steps' && shapeOf(next) === 'unclear')
      this.enter(isGroup ? 'ingredients' : 'steps')
      return { text: heading, role: isGroup ? 'group' : 'section' }
    }
    if (this.part === 'ingredients') return this.amongIngredients(text, around)
    return this.part === 'steps' ? this.amongSteps(text, next) : this.beforeParts(text, around)
  }

  private enter(part: Part): void {
    this.isHeaded &&= this.part === part
    this.part = part
  }

  private continues(last: Guess, text: string): boolean {
    if (stepNumber.test(text) || bullet.test(text)) return false
    if (last.role === 'ingredient')
      return (
        /(?:\([^)]*| and| or| into| for)$/.test(last.text) ||
        (last.text.endsWith(',') && /^\p{Ll}+(?:ed|ly)\b/u.test(text))
      )
    if (!['step', 'note', 'description'].includes(last.role)) return false
    if (last.role === 'step' && last.text.replace(stepNumber, '') === '') return true
    if (headingIn(text) || factsIn(text).length > 0) return false
    if (/[.!?:。！)]$/.test(last.text)) return this.isInNumberedStep && last.text.length >= 35
    return (
      (last.text.length >= 35 || (last.continues === true && /^\p{Ll}/u.test(text))) &&
      (/^[\p{Ll}\p{N}(]/u.test(text) || this.isInNumberedStep || /,$| (?:the|and|with|of|a|in|to)$/.test(last.text))
    )
  }

  private beforeParts(text: string, { following, afterGap, beforeGap }: Surroundings): Guess {
    const shape = shapeOf(text)
    const isFirst = !this.last
    const waits = this.headed.has('ingredients')
    const [next = '', afterNext = ''] = following
    // "One Pot Pasta", "3 Bean Chili" and "15 minute bread" are titles.
    const isNamed =
      beforeGap || !startsWithNumber(text) || /^\d+[ -]?(?:\p{Lu}\p{Ll}{2,} \p{Lu}|[Mm]in|[Hh]our|分)/u.test(text)
    const isTitled = isFirst && isNamed && !bullet.test(text)
    const startsList = shape === 'ingredient' || (startsWithNumber(text) && startsWithNumber(next))
    if (!waits && !isTitled && (startsList || (this.hasTitle && bullet.test(text) && shape !== 'step'))) {
      this.enter('ingredients')
      return { text, role: 'ingredient' }
    }
    const isGreeting = /^(?:hi|hey|hello|dear|here(?:'s|’s| is| you go)|ok|sure)\b|\?$/i.test(text)
    if (
      !this.hasTitle &&
      !isGreeting &&
      text.length <= 100 &&
      !stepNumber.test(text) &&
      (isShort(text) || (isFirst && beforeGap) || !/\.$/.test(text))
    ) {
      this.hasTitle = true
      return { text: text.replace(/^(?:title|recipe): |:$/gi, ''), role: 'title' }
    }
    if (waits) return { text, role: 'description' }
    if (shape === 'unclear' && !isGreeting && isShort(text) && (afterGap || shapeOf(next) !== 'step')) {
      this.enter('ingredients')
      return { text, role: 'ingredient', doubt: 'It was taken for an ingredient, but may describe the recipe.' }
    }
    const listFollows = [next, afterNext].some((line) => shapeOf(line) === 'ingredient' || factsIn(line).length > 0)
    if (!stepNumber.test(text) && (isGreeting || listFollows || !/[.!]$/.test(text) || this.headed.has('steps')))
      return { text, role: 'description' }
    this.enter('steps')
    return { text, role: 'step' }
  }

  private amongIngredients(text: string, { following, afterGap, beforeGap }: Surroundings): Guess {
    const shape = shapeOf(text)
    if (shape === 'ingredient') return { text, role: 'ingredient' }
    const listGoesOn = following.some((line) => shapeOf(line) === 'ingredient')
    const isListed = bullet.test(text) && bullet.test(this.last?.text ?? '') && !afterGap
    const [next = ''] = following
    // A sentence that the margin broke may also go on with a number.
    const isInList = /[.!]$/.test(text) ? listGoesOn : startsWithNumber(next) && isShort(next)
    const endsList = beforeGap && !afterGap && !/[.!]$/.test(text)
    if (shape === 'unclear' && (isShort(text) || isListed || endsList || listGoesOn || this.headed.has('steps'))) {
      const isLast = afterGap && !listGoesOn && !this.headed.has('steps')
      return {
        text,
        role: 'ingredient',
        ...(isLast && { doubt: 'It was taken for an ingredient, but may be a step.' }),
      }
    }
    if (this.headed.has('steps') || (!afterGap && !stepNumber.test(text) && isInList))
      return { text, role: 'ingredient', doubt: 'It stands among the ingredients, but reads like a step.' }
    this.enter('steps')
    return {
      text,
      role: 'step',
      ...(shape === 'unclear' && { doubt: 'It was taken for a step, but may be an ingredient.' }),
    }
  }

  private amongSteps(text: string, next: string): Guess {
    const isAmount = !stepNumber.test(text) && isShort(text) && /^\P{L}*\p{N}/u.test(text) && hasAmount(text)
    if (!isAmount) return { text, role: 'step' }
    if (!this.isHeaded && (!this.hasIngredients || shapeOf(next) === 'ingredient')) {
      this.enter('ingredients')
      return { text, role: 'ingredient' }
    }
    return { text, role: 'step', doubt: 'It stands among the steps, but reads like an ingredient.' }
  }
}
