import {
  Bug,
  Check,
  CircleCheck,
  CircleHelp,
  ClipboardList,
  Flame,
  Info,
  List,
  type LucideIcon,
  Pencil,
  Quote,
  TriangleAlert,
  X,
  Zap,
} from 'lucide-preact'

/** Obsidian's types with their other names. */
const LOOKS: [types: string, icon: LucideIcon, tone: string][] = [
  ['abstract summary tldr', ClipboardList, 'blue'],
  ['info', Info, 'blue'],
  ['todo', CircleCheck, 'blue'],
  ['tip hint important', Flame, 'green'],
  ['success check done', Check, 'green'],
  ['question help faq', CircleHelp, 'amber'],
  ['warning caution attention', TriangleAlert, 'amber'],
  ['failure fail missing', X, 'red'],
  ['danger error', Zap, 'red'],
  ['bug', Bug, 'red'],
  ['example', List, 'violet'],
  ['quote cite', Quote, 'grey'],
]

/** Any other type looks like a note. */
export function calloutLook(type: string): { icon: LucideIcon; tone: string } {
  const [, icon = Pencil, tone = 'blue'] = LOOKS.find(([types]) => types.split(' ').includes(type)) ?? []
  return { icon, tone }
}
