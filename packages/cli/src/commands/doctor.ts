import { count } from '@stockpot/core'
import type { Diagnosis } from '@stockpot/library'
import { Command } from 'commander'
import { refuseMissingStore } from '../local/missing-store.ts'
import { addTargetOptions, examples, type TargetOptions } from '../options.ts'
import { withTarget } from '../target.ts'
import { oneLine, printJson } from '../terminal/text.ts'

export function doctorCommand(): Command {
  return addTargetOptions(new Command('doctor'))
    .description('check the store, and rebuild what is derived from the documents')
    .option('--json', 'print the findings as JSON')
    .addHelpText('after', examples('stockpot doctor'))
    .action(async (options: TargetOptions & { json?: boolean }) => {
      await refuseMissingStore(options)
      const diagnosis = await withTarget(options, (target) => target.call<Diagnosis>('POST', '/api/doctor'))
      if (options.json) printJson(diagnosis)
      else console.log(describe(diagnosis))
      if (isDamaged(diagnosis)) process.exitCode = 1
    })
}

function isDamaged({ findings }: Diagnosis): boolean {
  return findings.some(({ state }) => state === 'damaged')
}

function describe(diagnosis: Diagnosis): string {
  const { documents, attachments, findings } = diagnosis
  const lines = findings.map(({ state, path, message }) => oneLine(`${state}: ${path ? `${path}: ` : ''}${message}`))
  const verdict = isDamaged(diagnosis)
    ? 'There is damage that cannot be mended here. Export what can be read, and restore a backup into a new store.'
    : 'The store is sound.'
  return [...lines, `Checked ${count(documents, 'document')} and ${count(attachments, 'attachment')}. ${verdict}`].join(
    '\n',
  )
}
