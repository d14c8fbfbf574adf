// Stops sync where a folder has more likely been lost than tidied.
import { StockpotError } from '@stockpot/core'

/** What to do with the files that a stopped folder lacks: put them in the library's trash, or fetch them again. */
export type Missing = 'trash' | 'fetch'

const MANY = 5
const SEVERAL = 3

export function isMostlyEmpty(lost: number, all: number): boolean {
  return (lost >= MANY && lost > all / 2) || (lost >= SEVERAL && lost === all)
}

function command(folder: string, missing: Missing): string {
  return `\`stockpot sync ${/^[\w./-]+$/.test(folder) ? folder : JSON.stringify(folder)} --once --missing ${missing}\``
}

export function mostlyEmpty(folder: string, lost: number, all: number): StockpotError {
  return new StockpotError(
    'conflict',
    `${folder} is suddenly mostly empty: ${lost} of its ${all} files are missing or emptied. Sync has stopped, and ` +
      `nothing was deleted. Put them back, or run ${command(folder, 'fetch')} to fetch them again, or ` +
      `${command(folder, 'trash')} if you meant it.`,
    { stops: true },
  )
}

export function seemsUnmounted(folder: string): StockpotError {
  return new StockpotError(
    'conflict',
    `${folder} is empty, but held files when it was last synced. Is it unmounted? Sync has stopped, and nothing was ` +
      `deleted. Mount it, or run ${command(folder, 'fetch')} to fill it from the library.`,
    { stops: true },
  )
}
