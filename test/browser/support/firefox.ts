/** The executable of a stock Firefox, to run the browser tests in that in place of Chromium. */
export const FIREFOX = process.env.STOCKPOT_FIREFOX || undefined

export async function launchFirefox() {
  // The Playwright that drives Chromium starts with a command that Firefox 153 ESR does not know. This is an earlier one.
  const { firefox } = await import('playwright-for-firefox')
  return firefox.launch({
    // This channel speaks WebDriver BiDi. Without it, Playwright needs a patched build.
    channel: 'moz-firefox',
    executablePath: FIREFOX,
    // The tests use only 127.0.0.1, and Firefox should not call its makers.
    firefoxUserPrefs: { 'network.dns.disabled': true },
  })
}
