import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

const browserTests = ['test/browser/**/*.test.ts']
// The text, the write path and sockets: in process, on SQLite.
const quickTests = ['packages/{core,cooklang,documents,relay,library,editor,web}/test/**/*.test.ts']
const slowLibraryTests = ['packages/library/test/{workers/*,simulation/*,files/capacity}.test.ts']

export default defineConfig({
  test: {
    // The default leaves one core idle, which on two cores is half.
    maxWorkers: availableParallelism(),
    setupFiles: ['test/support/seeds.ts'],
    // Tests wait for conditions. These bounds only end a hang, so they are generous enough for a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'quick',
          include: quickTests,
          exclude: ['**/node_modules/**', ...slowLibraryTests],
          // Loading the modules again for each file would take a third of the time. So no spy may outlive its test.
          isolate: false,
          restoreMocks: true,
        },
      },
      { extends: true, test: { name: 'slow', include: slowLibraryTests } },
      {
        extends: true,
        test: {
          name: 'node',
          include: ['packages/*/test/**/*.test.ts', 'test/**/*.test.ts'],
          exclude: ['**/node_modules/**', ...quickTests, ...browserTests],
        },
      },
      { extends: true, test: { name: 'browser', include: browserTests } },
    ],
  },
})
