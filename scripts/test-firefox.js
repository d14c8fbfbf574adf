// Runs the browser tests' main stories in a stock Firefox. Its driver cannot read the clipboard or a request's body.
import { run } from './workspace.js'

const STORIES = [
  'an invitation signs in one browser',
  'cooking mode goes step by step',
  'two people type in one document',
  'signs are hidden away from the caret',
  'an agent’s edit appears for both',
  'a writer’s switch stays as they left it',
  'a change set is decided as one',
  'a person and an outside agent talk a change over',
  'a page on another origin edits',
  'edits outlast the token',
]

await import('./build.js')
process.env.STOCKPOT_FIREFOX ||= '/usr/bin/firefox-esr'
run('vitest', ['run', 'test/browser', '-t', STORIES.join('|'), ...process.argv.slice(2)])
